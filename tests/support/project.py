"""A user's folder, in which tests run the installed `reactq` command."""

import contextlib
import csv
import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import psycopg
from forked import run_forked
from psycopg.rows import dict_row

from reactq.local.servers import PrivateServers

REACTQ = str(Path(sys.executable).with_name("reactq"))
INHERITED_PATH = os.environ.get("PYTHONPATH")
PATIENCE = int(os.environ.get("TEST_PATIENCE", 120))


def clean_environment():
    """No test may reach a real provider, or a real database."""
    unwanted = ("_API_KEY", "_PROXY", "DONTWRITEBYTECODE")  # the last would have each command compile reactq anew
    return {k: v for k, v in os.environ.items() if not k.startswith("REACTQ_") and not k.upper().endswith(unwanted)}


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Running(subprocess.Popen):
    """A command in a process group of its own, as a shell starts it."""

    def __init__(self, arguments, folder, env, log):
        self.log = log
        with open(log, "w") as errors, open(log.with_suffix(".out"), "w") as out:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": errors}
            super().__init__(arguments, cwd=folder, env=env, start_new_session=True, **streams)

    @property
    def messages(self):
        return self.log.read_text()

    def signal_group(self, number):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def freeze(self):
        """Returns once it has happened: on a busy machine, a process runs on for a moment after the signal."""
        self.signal_group(signal.SIGSTOP)
        command = psutil.Process(self.pid)
        until(lambda: all(each.status() == psutil.STATUS_STOPPED for each in [command, *command.children()]))

    def crash(self):
        self.signal_group(signal.SIGKILL)
        self.wait()

    def finish(self, code=0):
        assert self.wait(PATIENCE) == code, self.messages
        assert "Traceback" not in self.messages, self.messages


class Project:
    def __init__(self, folder, model, env):
        self.folder, self.model, self.env = folder, model, env
        self.started = []
        self.configure()

    def configure(self, agent="", provider="", more="", top=""):
        parts = [top, f'[providers.lab]\nbase_url = "{self.model.url}/v1"', provider]
        parts += ['[agents.default]\nmodel = "lab:m"', agent, more]
        self.write("reactq.toml", "\n".join(map(textwrap.dedent, parts)))

    def write(self, name, text):
        (self.folder / name).write_text(textwrap.dedent(text), encoding="utf-8")

    def read(self, name):
        path = self.folder / name
        return path.read_text(encoding="utf-8-sig") if path.exists() else ""

    def questions(self, numbers, name="q.csv"):
        numbers = range(numbers) if isinstance(numbers, int) else numbers
        self.write(name, "id,question\n" + "".join(f"{n:05},q{n}\n" for n in numbers))
        return name

    def results(self, name="out.csv"):
        with open(self.folder / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def __call__(self, *arguments, code=0, env=None, stdin=""):
        arguments, env = list(map(str, arguments)), self.env | (env or {})
        if env.get("PYTHONPATH") == INHERITED_PATH:
            done = run_forked(arguments, self.folder, env, stdin, PATIENCE)
        else:  # the test is about what gets imported
            options = {"capture_output": True, "text": True, "timeout": PATIENCE, "input": stdin}
            done = subprocess.run([REACTQ, *arguments], cwd=self.folder, env=env, **options)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def start(self, *arguments, env=None):
        log = self.folder / f"command-{len(self.started)}.log"
        self.started.append(Running([REACTQ, *map(str, arguments)], self.folder, self.env | (env or {}), log))
        return self.started[-1]

    def start_worker(self, *arguments, env=None):
        worker = self.start("worker", "--processes", 1, *arguments, env=env)
        until(lambda: "worker started" in worker.messages)
        return worker

    def sql(self, query, *values):
        url = self.env.get("REACTQ_DATABASE_URL") or PrivateServers(Path(self.env["REACTQ_HOME"])).database_url
        with psycopg.connect(url, autocommit=True, row_factory=dict_row) as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def count(self, status):
        with contextlib.suppress(psycopg.errors.UndefinedTable):
            return self.sql("SELECT count(*) FROM jobs WHERE status = %s AND position IS NOT NULL", status)[0]["count"]
        return 0

    def trail(self, job=1):
        rows = self.sql("SELECT * FROM steps WHERE job = %s ORDER BY seq", job)
        return [row | json.loads(row["payload"]) for row in rows]

    def kinds(self, job=1):
        return [step["kind"] for step in self.trail(job)]

    def texts(self, kind, job=1):
        return [step["text"] for step in self.trail(job) if step["kind"] == kind]

    def close(self):
        for command in self.started:
            command.crash()
