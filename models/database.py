"""Connecting to Postgres, and bringing its schema up to date."""

import contextlib
import logging
import os
import re
from enum import IntEnum
from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, create_engine, event, func, select, text
from sqlalchemy.exc import DataError

from ..errors import InputError, ReactqError
from .processes import known_dead

REVISION = "0008"  # the newest migration; a test holds it to that
OLDEST_POSTGRES = 15
_LOCK_SPACE = 0x72716C6B  # "rqlk" in ASCII, which keeps reactq's advisory locks apart from another application's
# With no handler, the pool prints a traceback for a Ctrl-C that lands within it, besides raising it.
_QUIET = logging.NullHandler()
# These SQLSTATEs blame a statement's own rows: bad data, a constraint, a size limit, a trigger, a damaged page.
_REFUSALS = ("22", "23", "54", "P0", "XX")
# A server that has vanished is noticed within about half a minute. The last is in milliseconds, the others in seconds.
_TIMEOUTS = {"connect_timeout": 10, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}


class WrongSchema(ReactqError):
    """The database is not of this version of reactq."""

    code = "wrong_schema"


class Lock(IntEnum):
    """The work that only one transaction may do at a time."""

    MIGRATE = 1
    SUBMIT = 2
    SWEEP = 3
    SEAL = 4
    SIDE_EFFECTS = 5


def lock(connection: Connection, which: Lock, subject: str = "") -> None:
    """Wait for the lock, and hold it until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(_LOCK_SPACE + which, func.hashtext(subject))))


def try_lock(connection: Connection, which: Lock) -> bool:
    return bool(connection.scalar(select(func.pg_try_advisory_xact_lock(_LOCK_SPACE + which, 0))))


def is_refusal(error: Exception) -> bool:
    """Whether Postgres objects to these very rows, so that sending them again is vain."""
    sqlstate = getattr(getattr(error, "orig", None), "sqlstate", None) or ""
    # The driver raises a DataError without a code for text that it cannot send.
    return isinstance(error, DataError) or sqlstate.startswith(_REFUSALS)


def is_read_only(connection: Connection) -> bool:
    """Whether it is a replica, or this role has only SELECT."""
    question = "SELECT current_setting('transaction_read_only')::bool OR NOT has_table_privilege('steps', 'INSERT')"
    return bool(connection.scalar(text(question)))


def end_if_silent(connection: Connection, seconds: float) -> None:
    """A worker that freezes or is cut off within a transaction must not keep its locks from all the others."""
    connection.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = {round(seconds * 1000)}")


def engine_arguments(url: str) -> dict[str, Any]:
    """For create_engine and create_async_engine. libpq reads the URL, so all its options work."""
    defaults = {"application_name": os.environ.get("PGAPPNAME", "reactq"), **_TIMEOUTS}
    # No prepared statements: PgBouncer may not keep them, and their plans would date from when the tables were empty.
    fixed = {"client_encoding": "utf8", "prepare_threshold": None}
    return {
        "url": "postgresql+psycopg://",
        "connect_args": defaults | _read_url(url) | fixed,
        "hide_parameters": True,
        "use_native_hstore": False,  # No column has that type, and looking it up costs each new engine a query.
    }


def _read_url(url: str) -> dict[str, Any]:
    """The error never quotes the URL, which holds a password."""
    without_driver = re.sub(r"^postgres(ql)?\+\w+://", "postgresql://", url)
    with contextlib.suppress(psycopg.Error):
        given = conninfo_to_dict(without_driver)
        # An @ within the host is the tail of a password, and would be shown in the next error.
        host_is_sound = "@" not in str(given.get("host", ""))[1:]
        port_is_sound = re.fullmatch(r"[\d,]*", str(given.get("port", "")))
        if host_is_sound and port_is_sound:
            return given
    raise InputError(
        "The database URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME. "
        "Percent-encode any of @ / : % in the password."
    )


def connect(url: str) -> Engine:
    engine = create_engine(**engine_arguments(url), pool_pre_ping=True)
    logging.getLogger("sqlalchemy.pool").addHandler(_QUIET)

    @event.listens_for(engine, "connect")
    def notice_if_cut_off(connection: psycopg.Connection, _: object) -> None:
        """A command may wait for a person within a transaction. If its machine vanishes, its locks must not last."""
        connection.execute(
            "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4"
        )
        connection.commit()

    return engine


def current_revision(connection: Connection) -> str | None:
    # Not to_regclass, which answers from a cache that waiting for the lock does not refresh.
    has_version_table = text("SELECT 1 FROM pg_class WHERE relname = 'reactq_version' AND pg_table_is_visible(oid)")
    if not connection.scalar(has_version_table):
        return None
    return connection.scalar(text("SELECT version_num FROM reactq_version"))


def check_schema(connection: Connection) -> None:
    if (found := current_revision(connection)) != REVISION:
        raise _wrong_schema(found)


def _wrong_schema(found: str | None) -> WrongSchema:
    if found and found > REVISION:
        return WrongSchema(f"The database is from a newer reactq (schema {found}). Upgrade reactq to open it.")
    return WrongSchema(
        f"The database has schema {found or 'none'}, and this reactq needs {REVISION}. Older versions cannot open it "
        "afterwards, so stop their workers, and then run `reactq migrate`."
    )


def _check_no_workers(connection: Connection) -> None:
    """It reads only columns that every schema has. The lock keeps a worker from joining meanwhile."""
    connection.execute(text("LOCK TABLE workers IN EXCLUSIVE MODE"))
    leases = connection.execute(text("SELECT host, pid, pid_space FROM workers WHERE lease_until > now() ORDER BY id"))
    if alive := [worker for worker in leases if not known_dead(worker)]:
        raise WrongSchema(
            f"The database needs migrating, but {len(alive)} worker process(es) of an older reactq are using it, such "
            f"as process {alive[0].pid} on {alive[0].host}. Stop them or let them finish, and run `reactq migrate`."
        )


def _check_server(connection: Connection) -> None:
    major_version = int(connection.scalar(text("SHOW server_version_num"))) // 10_000  # 15.4 is 150004.
    if major_version < OLDEST_POSTGRES:
        raise ReactqError(f"reactq needs Postgres {OLDEST_POSTGRES} or later.")
    if connection.scalar(text("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
        raise ReactqError("reactq needs a database that was created with ENCODING 'UTF8'.")


def migrate(engine: Engine, *, only_if_empty: bool = False) -> bool:
    """Bring the schema up to date, once, however many commands try at a time. Returns whether this one did."""
    with engine.begin() as connection:
        if current_revision(connection) == REVISION:
            return False
    with engine.begin() as connection:
        _check_server(connection)
        lock(connection, Lock.MIGRATE)
        found = current_revision(connection)
        if found == REVISION:  # Another command has migrated while this one waited for the lock.
            return False
        if found and (found > REVISION or only_if_empty):
            raise _wrong_schema(found)
        if found:
            _check_no_workers(connection)
        _run_migrations(connection)
        return True


def _run_migrations(connection: Connection) -> None:
    from alembic import command, config  # It is slow to import, and seldom needed.

    folder = str(Path(__file__).parents[1] / "migrations")
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", folder.replace("%", "%%"))  # Alembic would interpolate a bare %.
    command.upgrade(settings, "head")
