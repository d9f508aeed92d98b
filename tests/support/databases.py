"""Real Postgres and Redis for each process that runs tests, and a database for each test."""

import contextlib
import os
import uuid
from unittest import mock

import psycopg
import pytest
from project import until
from psycopg.conninfo import make_conninfo

from reactq.local import postgres
from reactq.local.folders import Folders
from reactq.local.programs import ensure_programs
from reactq.local.servers import PrivateServers
from reactq.models import database

# A test's database is tiny and lasts for a second, so Postgres's helper processes have nothing to do.
LIGHT_SETTINGS = {"shared_buffers": "32MB", "full_page_writes": "off", "autovacuum": "off", "io_method": "sync"}


@pytest.fixture(scope="session")
def fetched_programs(tmp_path_factory):
    """Postgres and Redis are fetched once for all the processes of a run."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "programs"
    ensure_programs(folder, print)
    return folder


@pytest.fixture(scope="session")
def programs(fetched_programs):
    """Where psql and pg_dump are."""
    return fetched_programs / "bin"


def lend_programs(fetched_programs, home):
    """Makes it look as if this home had fetched them itself."""
    folders = Folders(home)
    folders.create()
    folders.programs.mkdir()
    (folders.programs / "bin").symlink_to(fetched_programs / "bin")
    (folders.programs / "installed").write_bytes(bytes(folders.programs))


@pytest.fixture(scope="session")
def servers(fetched_programs, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    lend_programs(fetched_programs, home)
    private = PrivateServers(home)
    with mock.patch.dict(postgres.SETTINGS, LIGHT_SETTINGS):
        del postgres.SETTINGS["fsync"]  # A setting on the command line could not be changed.
        private.start()
    _set_fsync(private, "off")  # No test kills these servers. A test of crashes has its own, with the usual settings.
    yield private
    private.stop()


@pytest.fixture
def durable_postgres(servers):
    """`doctor` objects to a Postgres that does not wait for its disk."""
    _set_fsync(servers, "on")
    yield
    _set_fsync(servers, "off")


def _set_fsync(servers, value):
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        connection.execute(f"ALTER SYSTEM SET fsync = {value}")
        connection.execute("SELECT pg_reload_conf()")
        until(lambda: connection.execute("SHOW fsync").fetchone() == (value,))


@contextlib.contextmanager
def new_database(servers, template="template1"):
    """Gives its name."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        yield name
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def migrated(servers):
    """The name of a database to copy, which is much quicker than migrating one for each test."""
    with new_database(servers) as name:
        engine = database.connect(make_conninfo(servers.database_url, dbname=name))
        database.migrate(engine)
        engine.dispose()
        yield name


@pytest.fixture
def database_url(servers, migrated, request):
    template = "template1" if request.node.get_closest_marker("blank_database") else migrated
    with new_database(servers, template) as name:
        yield make_conninfo(servers.database_url, dbname=name)
