"""The private Postgres and Redis, for real: fetched, started, killed and started again."""

import fcntl
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import time
from pathlib import Path

import psutil
import psycopg
import pytest
import redis
from simulated import Response

from reactq.errors import ReactqError
from reactq.local import cluster, lifecycle, processes, unprivileged
from reactq.local.folders import Folders
from reactq.local.postgres import Postgres
from reactq.local.servers import PrivateServers
from reactq.local.valkey import Valkey

BOTH_UP = {"postgres": True, "redis": True}
BOTH_DOWN = {"postgres": False, "redis": False}
START = "import sys, pathlib, reactq.local.servers as s; s.PrivateServers(pathlib.Path(sys.argv[1]), print).start()"
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root needs another identity")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Too long for a socket, and awkward to quote."""
    home = tmp_path_factory.mktemp("home") / ("my 数据, " + "long " * 15 + "home")
    home.mkdir()
    home.chmod(0o755)
    yield home
    PrivateServers(home).stop()
    shutil.rmtree(Folders(home).sockets)
    shutil.rmtree(home)


@pytest.fixture
def servers(home):
    servers = PrivateServers(home)
    servers.start()
    return servers


@pytest.fixture
def new_home(tmp_path):
    yield tmp_path
    shutil.rmtree(Folders(tmp_path).sockets, ignore_errors=True)


def sql(servers, statement):
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def main_process(daemon):
    (pid,) = processes.find(daemon.is_main)
    return psutil.Process(pid)


def kill(process):
    process.kill()
    while processes.is_alive(process.pid):
        time.sleep(0.01)


def test_commands_that_start_at_once_share_one_pair_of_servers(home):
    PrivateServers(home).stop()
    shutil.rmtree(Folders(home).data)
    commands = [subprocess.Popen([sys.executable, "-c", START, home], stdout=subprocess.PIPE) for _ in range(3)]
    # Reading to the end also shows that no server holds on to a command's pipe.
    said = b"".join(command.communicate(timeout=600)[0] for command in commands).decode()
    assert [command.returncode for command in commands] == [0, 0, 0]
    assert (said.count("Fetching Postgres and Redis"), said.count("Creating a private database")) == (1, 1)
    assert PrivateServers(home).running() == BOTH_UP
    assert Postgres(Folders(home)).log.read_text().count("starting PostgreSQL") == 1


def test_postgres_is_durable_and_reads_unicode(servers, monkeypatch):
    monkeypatch.setenv("PGPORT", "1")
    expected = {"fsync": "on", "synchronous_commit": "on", "server_encoding": "UTF8", "max_connections": "200"}
    assert {name: sql(servers, f"SHOW {name}") for name in expected} == expected
    assert sql(servers, "SELECT current_database() || lower('É')") == "reactqé"


def test_redis_neither_saves_nor_evicts(servers):
    with redis.from_url(servers.redis_url) as client:
        settings = client.config_get("save", "appendonly", "maxmemory-policy")
    assert settings == {"save": "", "appendonly": "no", "maxmemory-policy": "noeviction"}


def test_only_this_user_can_reach_the_servers(servers, home):
    folders = Folders(home)
    modes = [stat.S_IMODE(folder.stat().st_mode) for folder in (home, folders.data, folders.sockets)]
    assert modes == [0o755, 0o700, 0o700]
    assert sql(servers, "SHOW listen_addresses") == ""
    assert main_process(Valkey(folders)).net_connections("inet") == []


def test_servers_are_detached_and_get_no_keys(servers, home, monkeypatch):
    servers.stop()
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    servers.start("redis")
    assert servers.running() == {"postgres": False, "redis": True}
    server = main_process(Valkey(Folders(home)))
    assert "PATH" in server.environ()
    assert "OPENAI_API_KEY" not in server.environ()
    assert os.getsid(server.pid) != os.getsid(0)
    assert server.cwd() == str(Folders(home).data)
    assert {Path(file.path).name for file in server.open_files()} == {"redis.log"}


def test_checking_on_running_servers_imports_nothing_heavy(servers, home):
    code = START + "; print({'rattler', 'psycopg', 'redis'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code, home], text=True) == "set()\n"


def test_revive_respects_a_deliberate_stop(servers, home):
    PrivateServers(home).stop()
    servers.revive()
    assert servers.running() == BOTH_DOWN
    PrivateServers(home).start("redis")
    servers.revive()
    assert servers.running() == BOTH_UP


def test_both_come_back_after_kill_9_even_with_a_busy_backend_left_over(servers, home):
    sql(servers, "CREATE TABLE survivor AS SELECT 42 AS answer")
    with psycopg.connect(servers.database_url, autocommit=True) as busy:
        orphan = busy.info.backend_pid
        os.kill(orphan, signal.SIGSTOP)  # like a backend deep in a query, it will not notice its parent's death
        kill(main_process(Postgres(Folders(home))))
        kill(main_process(Valkey(Folders(home))))
        assert servers.running() == BOTH_DOWN
        servers.revive()
    assert not processes.is_alive(orphan)
    assert sql(servers, "SELECT answer FROM survivor") == 42
    assert servers.running() == BOTH_UP


def test_a_stranger_with_the_old_pid_is_left_alone(servers, home):
    postgres = Postgres(Folders(home))
    kill(main_process(postgres))
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, cwd=postgres.cluster) as stranger:
        for path in (postgres.cluster / "postmaster.pid", Path(f"{postgres.socket}.lock")):
            path.write_bytes(b"%d\n" % stranger.pid + path.read_bytes().partition(b"\n")[2])
        servers.stop()
        servers.start()
        assert sql(servers, "SELECT 1") == 1
        assert stranger.poll() is None


def test_they_come_back_after_their_sockets_are_cleaned_away(servers, home):
    shutil.rmtree(Folders(home).sockets)
    servers.revive()
    assert servers.running() == BOTH_UP


def test_a_server_running_out_of_sight_is_not_started_twice(servers, home, monkeypatch):
    servers.stop()
    monkeypatch.setattr(lifecycle, "EXIT_SECONDS", 0.1)
    with Postgres(Folders(home)).log.open("ab") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        with pytest.raises(ReactqError, match="another machine or in another container"):
            servers.start("postgres")


def test_a_failed_start_shows_the_log(servers, home):
    servers.stop()
    settings = Postgres(Folders(home)).cluster / "postgresql.auto.conf"
    settings.write_text("work_mem = plenty\n")
    try:
        with pytest.raises(ReactqError, match=r"(?s)Postgres did not start.*work_mem"):
            servers.start()
    finally:
        settings.write_text("")


def test_an_interrupted_setup_does_not_count_as_done(servers, home, monkeypatch):
    servers.stop()
    postgres = Postgres(Folders(home))
    shutil.rmtree(postgres.cluster)
    run = cluster._run

    def run_and_interrupt(command):
        run(command)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(cluster, "_run", run_and_interrupt)
        servers.start()
    servers.start()
    assert sql(servers, "SELECT current_database()") == "reactq"
    assert list(Folders(home).data.glob("unfinished-*")) == []


def test_a_failed_fetch_names_the_alternative_and_is_tried_again(new_home, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("REACTQ_CONDA_CHANNEL", f"http://127.0.0.1:{unused.getsockname()[1]}/mirror")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        # What a fetch that was cut short leaves behind.
        Folders(new_home).create()
        (Folders(new_home).programs / "bin").mkdir(parents=True)
        (Folders(new_home).programs / "bin" / "valkey-server").touch()
        with pytest.raises(
            ReactqError, match=r"(?s)Could not fetch.*/mirror.*REACTQ_DATABASE_URL and REACTQ_REDIS_URL"
        ):
            PrivateServers(new_home).start("redis")


def test_a_folder_that_others_can_enter_is_refused_and_left_as_it_is(new_home):
    folder = new_home / "servers"
    folder.mkdir()
    folder.chmod(0o755)
    with pytest.raises(ReactqError, match="nobody else can enter"):
        PrivateServers(new_home).start()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o755


def test_asking_for_the_status_creates_nothing(new_home):
    assert PrivateServers(new_home).running() == BOTH_DOWN
    assert list(new_home.iterdir()) == []


@needs_root
def test_root_without_user_namespaces_runs_postgres_as_nobody(servers, home, monkeypatch):
    sql(servers, "CREATE TABLE handed_over AS SELECT 7 AS number")
    servers.stop()
    monkeypatch.setattr(unprivileged, "IN_NAMESPACE", unprivileged.RunAs(["false"], 0))
    servers.start()
    assert main_process(Postgres(Folders(home))).uids().effective == processes.NOBODY
    assert sql(servers, "SELECT number FROM handed_over") == 7
    assert Folders(home).data.stat().st_uid == 0
    servers.stop()
    assert servers.running() == BOTH_DOWN


@needs_root
def test_root_with_no_way_to_run_postgres_is_told_what_to_do(new_home, monkeypatch):
    monkeypatch.setenv("PATH", str(new_home))
    with pytest.raises(ReactqError, match="ordinary user, or set REACTQ_DATABASE_URL"):
        PrivateServers(new_home).start()


def test_the_download_uses_the_mirror_that_dotenv_names(private_project, serve):
    (Folders(private_project.folder / "home").programs / "installed").unlink()  # The fixture has lent it the programs.
    mirror = serve(lambda request: Response("", 404))
    private_project.write(".env", f"REACTQ_CONDA_CHANNEL={mirror.url}/forge")
    assert "Could not fetch" in private_project("batches", code=1).stderr
    assert mirror.requests
