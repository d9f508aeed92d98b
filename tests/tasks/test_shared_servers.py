"""Servers as a fleet meets them: behind PgBouncer, under many forms of URL, and shared with a silent peer."""

import asyncio
import shutil
import ssl
import subprocess

import kombu
import psycopg
import pytest
from chains import check_chains
from project import until
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy.exc import DBAPIError

from reactq.local.unprivileged import choose_identity
from reactq.models import database
from reactq.trail.redaction import Redactor
from reactq.worker.broker import celery_url
from reactq.worker.store import Store


@pytest.fixture
def bouncer_url(database_url, tmp_path_factory):
    """In transaction mode, with fewer server connections than the workers open, and none kept for one client."""
    folder, server = tmp_path_factory.mktemp("b"), conninfo_to_dict(database_url)
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\npooled = host={server['host']} dbname={server['dbname']} user={server['user']}\n"
        f"[pgbouncer]\nunix_socket_dir = {folder}\nauth_type = any\npool_mode = transaction\n"
        "default_pool_size = 5\nserver_round_robin = 1\n"
    )
    with subprocess.Popen([*choose_identity().wrapper, "pgbouncer", "-q", folder / "pgbouncer.ini"]) as bouncer:
        until((folder / ".s.PGSQL.6432").exists)
        yield make_conninfo(host=str(folder), port=6432, dbname="pooled", user="anyone")
        bouncer.kill()


@pytest.mark.skipif(not shutil.which("pgbouncer"), reason="pgbouncer is not on PATH")
@pytest.mark.blank_database
@pytest.mark.real_processes
def test_everything_works_behind_pgbouncer(project, model, bouncer_url):
    project.env["REACTQ_DATABASE_URL"] = bouncer_url
    project("run", project.questions(200), "-o", "out.csv", "--processes", 2, "--token-budget", 10**8)
    assert [row["agent_answer"] for row in project.results()] == [str(2 * n + 1) for n in range(200)]
    assert len(model.requests) == 600
    check_chains(project)
    project("search", "--index", "build")
    assert [match["job"] for match in project.json("search", "q199")] == [200]
    project("erase", 1, "--yes")
    project("export", "b1", "--bundle", "-o", "b1.bundle")
    assert project.json("verify", "b1.bundle", "--key", project("key").stdout.strip())["erased_jobs"] == 1
    project("prune", "b1", "--yes")
    assert project.count("answered") == 0


def test_a_worker_that_falls_silent_in_a_transaction_loses_its_locks(database_url):
    def others_can_sweep():
        with engine.begin() as connection:
            return database.try_lock(connection, database.Lock.SWEEP)

    def freeze_with_the_lock(connection):
        assert database.try_lock(connection, database.Lock.SWEEP)
        assert not others_can_sweep()
        until(others_can_sweep, seconds=30)

    engine = database.connect(database_url)
    assert others_can_sweep()
    with pytest.raises(DBAPIError) as raised:
        asyncio.run(Store(database_url, 2, Redactor({})).transaction(freeze_with_the_lock))
    assert isinstance(raised.value.orig, psycopg.errors.IdleInTransactionSessionTimeout | psycopg.OperationalError)
    engine.dispose()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("redis://h", {"hostname": "h", "virtual_host": "0", "password": None}),
        ("redis://h:1?db=3&socket_timeout=3", {"hostname": "h", "port": 1, "virtual_host": "3"}),
        ("redis://u:p%40%2F@[::1]:1/2", {"hostname": "::1", "userid": "u", "password": "p@/", "virtual_host": "2"}),
        ("rediss://:p@h", {"password": "p", "ssl": {"ssl_cert_reqs": ssl.CERT_REQUIRED}}),
        ("rediss://h?ssl_ca_certs=/ca", {"ssl": {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_ca_certs": "/ca"}}),
        ("unix:///r.sock?db=1&password=p", {"hostname": "socket://:p@/r.sock?virtual_host=1"}),
    ],
)
def test_celery_reads_a_redis_url_as_the_limiter_does(url, expected):
    connection = kombu.Connection(celery_url(url))
    assert {name: getattr(connection, name) for name in expected} == expected
