"""Reaches Postgres and Redis: the user's own, or the private ones, which are started when first needed."""

import contextlib
import os
import sys
import time
import weakref
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Concatenate, ParamSpec, TypeVar

import psycopg
import redis
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from ..config.settings import Settings
from ..errors import InputError, ReactqError
from ..local.servers import Name, PrivateServers
from ..models import database
from ..trail.redaction import Redactor

P = ParamSpec("P")
T = TypeVar("T")

# After each deadlock, a transaction waits this many seconds. Workers' statements are short, so two seconds are plenty.
DEADLOCK_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)
REDIS_TIMEOUT_SECONDS = 5  # A Redis that is slower than this could not run the limiter anyway.
_WRITE_PROBE = "return redis.call('SET', KEYS[1], '', 'EX', 1)"  # It is a script because the limiter needs scripts.


class DatabaseAway(ReactqError):
    """Postgres did not answer. It may be back soon."""

    code = "unavailable"


def _interrupt_behind(error: BaseException | None, already_raised: BaseException | None) -> KeyboardInterrupt | None:
    """A Ctrl-C can cut a statement short. The rollback then fails, and that error hides it."""
    while error is not None and error is not already_raised:
        if isinstance(error, KeyboardInterrupt):
            return error
        error = error.__context__
    return None


def _close_in_owner(connections: contextlib.ExitStack, owner: int) -> None:
    """A forked child that closed them would end its parent's sessions."""
    if os.getpid() == owner:
        connections.close()


class Servers:
    def __init__(self, settings: Settings, redactor: Redactor, say: Callable[[str], None]) -> None:
        self._settings = settings
        self._redactor = redactor
        self._say = say
        given: dict[Name, str | None] = {"postgres": settings.database_url, "redis": settings.redis_url}
        self.private_names: list[Name] = [name for name, url in given.items() if not url]
        self.migrated = False
        self._may_upgrade = not settings.database_url  # Others may rely on the schema of a shared database.
        self._started: list[Name] = []
        # A script need not close its client: the connections end with it, or with the program.
        self._connections = contextlib.ExitStack()
        weakref.finalize(self, _close_in_owner, self._connections, os.getpid())

    @cached_property
    def private(self) -> PrivateServers:
        return PrivateServers(self._settings.home, self._say)

    @property
    def database_url(self) -> str:
        return self._settings.database_url or self.private.database_url

    @property
    def redis_url(self) -> str:
        """Asking for it starts the private Redis, which a command that only reads Postgres never does."""
        if "redis" not in self._started:
            self._start("redis")
        return self.redis_address

    @property
    def redis_address(self) -> str:
        """This is `redis_url`, but it starts nothing."""
        return self._settings.redis_url or self.private.redis_url

    def _start(self, name: Name) -> None:
        if name in self.private_names:
            with self._settings.environment_applied():  # The environment may name a proxy for the download.
                self.private.start(name)
            if name not in self._started:
                self._started.append(name)

    @cached_property
    def _engine(self) -> Engine:
        self._start("postgres")
        engine = database.connect(self.database_url)
        self._connections.callback(engine.dispose)
        self.migrated = database.migrate(engine, only_if_empty=not self._may_upgrade)
        return engine

    def migrate(self) -> str | None:
        """Brings even a shared database up to date. Returns its revision."""
        self._may_upgrade = True
        return self.revision()

    def revive(self) -> None:
        """Restarts a private server that is in use, if it has crashed."""
        if not self._started:
            return
        try:
            self.private.revive(*self._started)
        except (ReactqError, OSError) as error:  # It ran before, so the trouble may pass, as a full disk does.
            raise DatabaseAway(f"{str(error).rstrip('.')}.") from None

    @contextlib.contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Turns the driver's errors into reactq's own."""
        already_raised = sys.exception()
        try:
            engine = self._engine
            self.revive()
            with engine.begin() as connection:
                yield connection
        except Exception as error:
            if interrupt := _interrupt_behind(error, already_raised):
                raise interrupt from None
            if not isinstance(error, DBAPIError | psycopg.Error):
                raise
            cause = getattr(error, "orig", error)
            raise self._explain(cause) from cause

    def _explain(self, error: BaseException) -> ReactqError:
        first_line = str(error).split("\n")[0]
        words = self._redactor.text(" ".join(first_line.split()))
        message = f"Cannot use Postgres: {words.rstrip('.')}. {self._advice(error)}."
        if isinstance(error, psycopg.OperationalError | psycopg.InterfaceError):
            return DatabaseAway(message)
        return ReactqError(message)

    def _advice(self, error: BaseException) -> str:
        if isinstance(error, psycopg.errors.DiskFull):
            return "Free some space on its disk"
        if isinstance(error, psycopg.errors.InsufficientPrivilege | psycopg.errors.ReadOnlySqlTransaction):
            return "This needs a REACTQ_DATABASE_URL with the right to do that"
        return "Check REACTQ_DATABASE_URL" if self._settings.database_url else "See `reactq services status`"

    def run(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `work` in one transaction, and again if it loses a deadlock with workers that write the same jobs."""
        for pause in DEADLOCK_PAUSES:
            try:
                with self.transaction() as connection:
                    return work(connection, *args, **kwargs)
            except DatabaseAway as error:
                if not isinstance(error.__cause__, psycopg.errors.DeadlockDetected):
                    raise
                time.sleep(pause)
        raise ReactqError("Postgres is too busy with these jobs to change them. Pause the batch, and try again.")

    def check_redis(self, *, for_writing: bool = False) -> str:
        """Raises unless Redis can be used. Returns its version."""
        self._start("redis")
        try:
            with redis.Redis.from_url(
                self.redis_url, socket_connect_timeout=REDIS_TIMEOUT_SECONDS, socket_timeout=REDIS_TIMEOUT_SECONDS
            ) as client:
                info: dict[str, str] = client.info("server")  # pyright: ignore[reportAssignmentType]
                if for_writing:  # A replica, or a server that is out of memory, still answers reads.
                    client.eval(_WRITE_PROBE, 1, "reactq:probe")
        except (ValueError, TypeError):
            raise InputError(
                "The Redis URL is not of the form redis://:PASSWORD@HOST:PORT/0 or unix:///PATH."
            ) from None
        except (redis.RedisError, OSError) as error:
            advice = "Check REACTQ_REDIS_URL" if self._settings.redis_url else "See `reactq services status`"
            raise ReactqError(f"Cannot use Redis: {self._redactor.text(str(error)).rstrip('.')}. {advice}.") from None
        return str(info.get("valkey_version") or info.get("redis_version"))

    def revision(self) -> str | None:
        return self.run(database.current_revision)

    def describe(self) -> dict[str, str]:
        """Returns each server's state and URL, without starting it. A server of the user's own is `external`."""
        states: dict[str, str] = {}
        for name, is_running in self.private.running().items():
            if name in self.private_names:
                states[name] = "running" if is_running else "stopped"
            else:
                states[name] = "external"
        return states | self._redactor.value({"database_url": self.database_url, "redis_url": self.redis_address})

    def close(self) -> None:
        self._connections.close()
        vars(self).pop("_engine", None)  # This forgets the cached engine, so that later use connects again.
