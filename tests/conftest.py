"""Real Postgres and Redis for the whole run, and a database, a folder and a simulated model for each test."""

import os
import signal
import uuid

import psycopg
import pytest
from project import Project, clean_environment
from psycopg.conninfo import make_conninfo
from simulated import Model, Service

from reactq.client import Client, load_settings
from reactq.local.servers import PrivateServers
from reactq.models import database

pytest_plugins = ["audited_batches", "sealed_world", "tool_services"]
pytest.register_assert_rewrite("chains", "sample_replies")
# A script that runs the tests in the background has Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def servers_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def servers(servers_home):
    private = PrivateServers(servers_home)
    private.start()
    yield private
    private.stop()


@pytest.fixture
def programs(servers, servers_home):
    """Where psql and pg_dump are."""
    return servers_home / "servers/programs/bin"


@pytest.fixture(scope="session")
def migrated(servers):
    """The name of a database to copy, which is much quicker than migrating one for each test."""
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE migrated")
    engine = database.connect(make_conninfo(servers.database_url, dbname="migrated"))
    database.migrate(engine)
    engine.dispose()
    return "migrated"


@pytest.fixture
def database_url(servers, migrated, request):
    name = f"test_{uuid.uuid4().hex}"
    template = "template1" if request.node.get_closest_marker("blank_database") else migrated
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield make_conninfo(servers.database_url, dbname=name)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def serve():
    """Starts simulated services, and fails the test if one of them was sent something unacceptable."""
    started = []

    def start(respond=None, kind=Service):
        started.append(kind(respond))
        return started[-1]

    yield start
    for service in started:
        service.close()
    assert not [error for service in started for error in service.errors]


@pytest.fixture
def model(serve):
    return serve(kind=Model)


@pytest.fixture
def project(tmp_path, model, servers, database_url):
    urls = {"REACTQ_DATABASE_URL": database_url, "REACTQ_REDIS_URL": servers.redis_url}
    made = Project(tmp_path, model, clean_environment() | urls | {"REACTQ_HOME": str(tmp_path / "home")})
    yield made
    made.close()


@pytest.fixture
def private_project(tmp_path, model):
    """A project with servers of its own, which the test may break."""
    made = Project(tmp_path, model, clean_environment() | {"REACTQ_HOME": str(tmp_path / "home")})
    yield made
    made.close()
    PrivateServers(tmp_path / "home").stop()


@pytest.fixture
def client(project, monkeypatch):
    """Opens a Client on the project's settings as they are at that moment."""
    monkeypatch.chdir(project.folder)
    for name in os.environ.keys() - project.env.keys():
        monkeypatch.delenv(name)
    for name, value in project.env.items():
        monkeypatch.setenv(name, value)
    opened = []

    def open_client(**options):
        opened.append(Client(load_settings(), **options))
        return opened[-1]

    yield open_client
    for each in opened:
        each.close()
