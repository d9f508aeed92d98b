"""`doctor` fails whenever jobs could not run."""

import subprocess
import sys

import pytest
import redis
from project import PATIENCE, until
from simulated import error

from reactq.operations.doctor import diagnose

pytestmark = pytest.mark.usefixtures("durable_postgres")


def failures(client):
    return {check.name: check.detail for check in diagnose(client.context) if not check.ok}


def test_a_redis_that_is_out_of_memory(client, servers):
    with redis.Redis.from_url(servers.redis_url) as store:
        store.config_set("maxmemory", 1)
        try:
            assert "maxmemory" in failures(client())["redis"]
        finally:
            store.config_set("maxmemory", 0)


def test_a_database_that_is_read_only(project, client):
    [database] = project.sql("SELECT current_database() AS name")
    project.sql(f"ALTER DATABASE {database['name']} SET default_transaction_read_only = on")
    assert "read-only" in failures(client())["postgres"]


@pytest.mark.parametrize("listing", [{"data": [{"id": "m"}]}, error(404)], ids=["open list", "no list"])
@pytest.mark.parametrize("key", ["sk-good-0123456789", "sk-dead-0123456789"])
def test_a_dead_key_that_the_list_of_models_does_not_show(project, client, serve, listing, key):
    def respond(request):
        if request.path.endswith("/models"):
            return listing
        assert request.messages == []
        return error(400) if "good" in request.headers["authorization"] else error(401, "No such key")

    project.model = serve(respond)
    project.write(".env", f"LAB_API_KEY={key}")
    project.configure(provider='api_key_env = "LAB_API_KEY"')
    found = failures(client())
    assert ("No such key" in found["agent default"]) if "dead" in key else not found


def test_jobs_that_no_worker_can_serve(project, client):
    project.write("t.py", "from reactq.tools import tool\n@tool\ndef odd() -> str: ...")
    reactq = client()
    reactq.submit(["q1", "q2"], tools=["t.py:odd"])
    assert "no worker can serve its 2 unfinished" in failures(reactq)["batch b1"]
    project.start_worker()
    until(lambda: "it has no tool odd" in failures(reactq).get("batch b1", ""))

    project.configure(top='project = "other"')
    assert not failures(client())
    project("doctor", "--worker", code=1)


def test_a_script_that_never_closes_its_client_ends_without_warnings(project):
    script = "from reactq.client import Client; client = Client(); print(client.ask('q1').answer); Client().batches()"
    options = {"cwd": project.folder, "env": project.env, "capture_output": True, "text": True, "timeout": PATIENCE}
    done = subprocess.run([sys.executable, "-X", "dev", "-c", script], **options)
    assert (done.stdout, done.stderr) == ("3\n", "")
