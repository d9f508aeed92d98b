"""Each test gets a folder, a database on real Postgres, and a simulated model. support/project.py runs commands."""

import contextlib
import gc
import math
import os
import signal
import sys

import psutil
import pytest

pytest_plugins = ["audited_batches", "databases", "sealed_world", "tool_services"]
pytest.register_assert_rewrite("chains", "project", "sample_replies", "thread_workers", *pytest_plugins)

from databases import lend_programs  # noqa: E402
from engines import share_compiled_statements  # noqa: E402
from project import Project, clean_environment  # noqa: E402
from simulated import Model, Service  # noqa: E402
from thread_workers import workers_on_threads  # noqa: E402

from reactq.client import Client, load_settings  # noqa: E402
from reactq.local.servers import PrivateServers  # noqa: E402
from reactq.tools.builtin.documents import reading  # noqa: E402
from reactq.upstream.retries import blame, caller  # noqa: E402

# A script that runs the tests in the background has Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.dont_write_bytecode = False  # Otherwise each process would compile reactq and the tests anew.
share_compiled_statements()

GC_THRESHOLDS = (20_000, 20, 20)  # Tests make many short-lived objects and few cycles, as a worker's jobs do.
# These files wait longest for leases, back-offs and real programs, so they start while the others can fill the gaps.
SLOWEST_FILES = (
    "test_chaos.py",
    "test_retries.py",
    "test_private_servers.py",
    "test_embedded_model.py",
    "test_recovery.py",
    "test_docs.py",
    "test_probes.py",
    "test_side_effects.py",
    "test_mcp.py",
    "test_worker_life.py",
    "test_steering.py",
)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """All that collection imports stays for the whole run, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(*GC_THRESHOLDS)
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one process, and the slowest go first."""
    for item in items:
        group = "world" if "world" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
    places = {name: place for place, name in enumerate(SLOWEST_FILES)}
    items.sort(key=lambda item: places.get(item.path.name, len(places)))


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
def project(tmp_path, model, servers, database_url, request):
    """Its commands and jobs run in the test's own process, unless the test is marked `real_processes`."""
    urls = {"REACTQ_DATABASE_URL": database_url, "REACTQ_REDIS_URL": servers.redis_url}
    env = clean_environment() | urls | {"REACTQ_HOME": str(tmp_path / "home")}
    in_process = not request.node.get_closest_marker("real_processes")
    made = Project(tmp_path, model, env, in_process=in_process)
    with workers_on_threads() if in_process else contextlib.nullcontext():
        yield made
    made.close()


@pytest.fixture
def private_project(tmp_path, model, fetched_programs):
    """A project with real processes and servers of its own, which the test may break."""
    lend_programs(fetched_programs, tmp_path / "home")
    made = Project(tmp_path, model, clean_environment() | {"REACTQ_HOME": str(tmp_path / "home")})
    yield made
    made.close()
    PrivateServers(tmp_path / "home").stop()


@pytest.fixture
def short_waits(monkeypatch):
    """Workers in the test's own process back off, and give up on a service that never served, five times sooner."""
    for name in ("FIRST_BACKOFF", "LONGEST_BACKOFF"):
        monkeypatch.setattr(caller, name, getattr(caller, name) / 5)
    for name in ("NOTHING_LISTENS_SECONDS", "REFUSING_FROM_THE_START_SECONDS"):
        monkeypatch.setattr(blame, name, getattr(blame, name) / 5)


@pytest.fixture
def room_to_read(monkeypatch):
    """Reading a document caps its process's memory, of which a process that has run many tests has used too much."""
    used = math.ceil(psutil.Process().memory_info().vms / 2**30)
    monkeypatch.setattr(reading, "MOST_MEMORY_GB", used + reading.MOST_MEMORY_GB)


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
