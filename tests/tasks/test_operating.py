"""Celery's own commands, and Flower, on a worker that `celery -A reactq.tasks worker` started."""

import json
import socket

import httpx
import pytest
from celery_site import KEY, shared_site
from project import PATIENCE, until

NODE = f"celery@{socket.gethostname()}"


@pytest.fixture(scope="module")
def site(tmp_path_factory, servers, migrated):
    with shared_site(tmp_path_factory.mktemp("site"), servers, migrated) as site:
        site.start_worker()
        yield site


def test_a_task_lasts_as_long_as_its_jobs(site):
    with site.script.holding("q1"):
        batch = site.project.json("submit", site.project.questions([1]))["id"]
        until(lambda: site.project.count("running"))
        assert [int(batch[1:])] in [task["args"] for task in site.inspect().active()[NODE]]
    until(lambda: site.inspect().active()[NODE] == [])
    assert site.jobs_of("q1")[0]["status"] == "answered"


def test_the_command_line_shows_the_batches_that_are_served(site):
    with site.script.holding("q2"):
        batch = site.project.json("submit", site.project.questions([2]))["id"]
        until(
            lambda: (
                site.operator.control.broadcast("batches", reply=True, limit=1, timeout=PATIENCE)[0][NODE]
                .get(batch, {})
                .get("jobs")
            )
        )
        command = site.celery("inspect", "batches", "--json", "--destination", NODE, "--timeout", PATIENCE)
        command.finish()
    assert json.loads(command.log.with_suffix(".out").read_text())[NODE][batch]["jobs"] == 1


def test_it_answers_ping_and_stats(site):
    assert site.inspect().ping() == {NODE: {"ok": "pong"}}
    assert site.inspect().stats()[NODE]["pool"]["max-concurrency"] == 512


def test_flower_shows_the_worker_and_its_tasks(site):
    def from_flower(path):
        try:
            return httpx.get(f"http://127.0.0.1:{port}/api/{path}", trust_env=False, timeout=PATIENCE).json()
        except httpx.ConnectError:
            return {}

    def states():
        return {(task["name"], task["state"]) for task in from_flower("tasks").values()}

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flower = site.celery("flower", "--address=127.0.0.1", f"--port={port}", env={"FLOWER_UNAUTHENTICATED_API": "1"})
    until(lambda: NODE in from_flower("workers?refresh=1"))
    until(lambda: from_flower("workers?status=1") == {NODE: True})  # its events are coming through
    site.ask("q3", row={"key": KEY}).delay().get(timeout=PATIENCE)
    until(lambda: {("reactq.ask", "SUCCESS"), ("reactq.work", "SUCCESS")} <= states())
    assert KEY not in json.dumps(from_flower("tasks"))
    assert from_flower("workers?status=1") == {NODE: True}
    flower.crash()
