"""A project with Celery's own commands, and another app that calls it."""

import contextlib
import gc
import json
import sys
import threading
import uuid
from pathlib import Path

import other_app
import psycopg
import redis
from celery import Celery
from project import Project, Running, clean_environment, until
from psycopg.conninfo import make_conninfo
from simulated import Model, calls, says, two_sums

from reactq.worker.broker import celery_url, connection_settings

CELERY = str(Path(sys.executable).with_name("celery"))
KEY = "sk-4f9b2c7d1e8a6035bd47c9e1"
REFUND = """
    from reactq.tools import tool

    @tool(from_row="customer", approval=True)
    def refund(customer: str):
        return f"refunded {customer}"
"""
SUPPORT = """
    [agents.support]
    model = "lab:m"
    tools = ["shop.py:refund"]
"""


class Site:
    def __init__(self, project, redis_url):
        self.project = project
        self.url = celery_url(redis_url)
        self.redis = redis.Redis.from_url(redis_url)
        self.caller = other_app.make_app(self.url)
        self.operator = Celery(set_as_current=False)
        self.operator.conf.update(connection_settings(redis_url))

    def celery(self, *arguments, app="reactq.tasks", env=None):
        project = self.project
        log = project.folder / f"celery-{len(project.started)}.log"
        command = [CELERY, "-A", app, *map(str, arguments)]
        project.started.append(Running(command, project.folder, project.env | (env or {}), log))
        return project.started[-1]

    def start_worker(self, *flags):
        worker = self.celery("worker", *flags)
        until(lambda: "worker started" in worker.messages or worker.poll() is not None)
        assert worker.poll() is None, worker.messages
        return worker

    def start_other_worker(self):
        env = {"SHOP_BROKER": self.url, "PYTHONPATH": str(Path(__file__).parent)}
        flags = ["--pool", "solo", "-n", "shop@here", "--without-mingle", "--without-gossip", "-l", "info"]
        worker = self.celery("worker", *flags, app="other_app", env=env)
        until(lambda: "ready." in worker.messages)
        return worker

    def inspect(self, workers=1):
        return self.operator.control.inspect(timeout=30, limit=workers)

    def ask(self, question, **options):
        return self.caller.signature("reactq.ask", [question], options, queue="reactq")

    def wait(self, batch):
        return self.caller.signature("reactq.wait", [batch], queue="reactq")

    def note(self, label):
        return self.caller.signature("shop.note", [label])

    def noted(self, label):
        lines = self.project.read("notes.jsonl").splitlines(keepends=True)
        notes = [json.loads(line) for line in lines if line.endswith("\n")]
        return [note["value"] for note in notes if note["label"] == label]

    def jobs_of(self, question):
        return self.project.sql("SELECT id, status FROM jobs WHERE question = %s", json.dumps(question))

    def close(self):
        gc.collect()  # a result unsubscribes as it goes, which needs Redis
        self.caller.close()
        self.operator.close()
        self.redis.flushall()


class Script:
    """The model's replies. It holds back those to any question in `held`."""

    def __init__(self):
        self.held = {}

    @contextlib.contextmanager
    def holding(self, *questions):
        release = threading.Event()
        self.held |= dict.fromkeys(questions, release)
        try:
            yield
        finally:
            release.set()

    def __call__(self, request):
        if request.question in self.held:
            self.held[request.question].wait()
        if request.question.startswith("refund"):
            return says(request.last) if request.turn else calls(("refund", {}))
        if request.question.startswith("fail"):
            return says("", finish_reason="content_filter")
        return two_sums(request)


@contextlib.contextmanager
def shared_site(folder, servers, template):
    """For a module whose tests share their workers, which take a second each to start."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    urls = {
        "REACTQ_DATABASE_URL": make_conninfo(servers.database_url, dbname=name),
        "REACTQ_REDIS_URL": servers.redis_url,
        "OPENAI_API_KEY": KEY,
        "REACTQ_HOME": str(folder / "home"),
    }
    model = Model(Script())
    project = Project(folder, model, clean_environment() | urls)
    project.write("shop.py", REFUND)
    project.configure(more=SUPPORT)
    site = Site(project, servers.redis_url)
    site.script = model.respond
    yield site
    project.close()
    site.close()
    model.close()
    assert not model.errors
    assert not [command.messages for command in project.started if "Traceback" in command.messages]
