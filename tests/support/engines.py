"""Spares the commands in one process what each would otherwise do anew: compiling its SQL, and connecting."""

from unittest import mock

from sqlalchemy import Engine, event

from reactq.models import database


class _SharedStatements(dict):
    """SQLAlchemy's cache keys begin with an engine's own dialect object, and these begin with its class."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((type(key[0]), *key[1:]), statement)


def share_compiled_statements():
    statements = _SharedStatements()

    @event.listens_for(Engine, "engine_connect")
    def use_shared_cache(connection):
        connection.execution_options(compiled_cache=statements)


class KeptEngines:
    """Keeps one test's connections open from one command to the next."""

    def __init__(self):
        self._connect = database.connect
        self._engines = {}

    def in_use(self):
        return mock.patch.object(database, "connect", self._engine_for)

    def close(self):
        for engine in self._engines.values():
            Engine.dispose(engine)

    def _engine_for(self, url):
        if url not in self._engines:
            engine = self._engines[url] = self._connect(url)
            engine.dispose = lambda: None
        return self._engines[url]
