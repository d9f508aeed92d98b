"""A user's folder, in which tests run `reactq` commands. There are three ways, of which the first is the quickest.

- `project(...)` runs a command, and any jobs that it starts, in the test's own process.
- `project.start(...)` forks a real process with real Celery workers. So does `project(...)` in a test that is marked
  `real_processes`, as one about crashes, signals, streams or the environment must be.
- With `installed=True`, or with a PYTHONPATH of its own, either starts the installed program from scratch.
"""

import contextlib
import csv
import json
import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from pathlib import Path

import psutil
import psycopg
from engines import KeptEngines
from forked import Fork, run_forked
from in_process import run_in_process
from psycopg.rows import dict_row

from reactq.local.servers import PrivateServers

REACTQ = str(Path(sys.executable).with_name("reactq"))
INHERITED_PATH = os.environ.get("PYTHONPATH")
CONNECTION_OPTIONS = {"autocommit": True, "row_factory": dict_row, "prepare_threshold": None}
PATIENCE = int(os.environ.get("TEST_PATIENCE", 120))


def clean_environment():
    """No test may reach a real provider, or a real database."""
    unwanted = ("_API_KEY", "_PROXY", "DONTWRITEBYTECODE")  # the last would have each command compile reactq anew
    return {k: v for k, v in os.environ.items() if not k.startswith("REACTQ_") and not k.upper().endswith(unwanted)}


def until(condition, seconds=PATIENCE):
    """Looks less often as time passes, since a look may be a connection to Postgres."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "it never happened"
        time.sleep(min(0.01 + waited / 10, 0.1))
    return result


class Background:
    """A command in a process group of its own, as a shell starts it. Its standard error goes to `log`."""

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


class Running(Background, subprocess.Popen):
    """Any program, started from scratch."""

    def __init__(self, arguments, folder, env, log):
        self.log = log
        with open(log, "w") as errors, open(log.with_suffix(".out"), "w") as out:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": errors}
            super().__init__(arguments, cwd=folder, env=env, start_new_session=True, **streams)


class RunningFork(Background, Fork):
    def __init__(self, arguments, folder, env, log):
        self.log = log
        super().__init__(arguments, folder, env, [os.devnull, log.with_suffix(".out"), log])


def _changes_imports(env):
    return env.get("PYTHONPATH") != INHERITED_PATH


class Project:
    def __init__(self, folder, model, env, in_process=False):
        self.folder = folder
        self.model = model
        self.env = env
        self.in_process = in_process
        self.started = []
        self._engines = KeptEngines()
        self._connections = {}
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

    def __call__(self, *arguments, code=0, env=None, stdin="", installed=False):
        arguments = list(map(str, arguments))
        env = self.env | (env or {})
        if installed or _changes_imports(env):
            options = {"capture_output": True, "text": True, "timeout": PATIENCE, "input": stdin}
            done = subprocess.run([REACTQ, *arguments], cwd=self.folder, env=env, **options)
        elif self._can_work_here():
            with self._engines.in_use():
                done = run_in_process(arguments, self.folder, env, stdin, PATIENCE)
        else:
            done = run_forked(arguments, self.folder, env, stdin, PATIENCE)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def start(self, *arguments, env=None, installed=False):
        arguments = list(map(str, arguments))
        env = self.env | (env or {})
        log = self.folder / f"command-{len(self.started)}.log"
        if installed or _changes_imports(env):
            command = Running([REACTQ, *arguments], self.folder, env, log)
        else:
            command = RunningFork(arguments, self.folder, env, log)
        self.started.append(command)
        return command

    def start_worker(self, *arguments, env=None):
        worker = self.start("worker", "--processes", 1, *arguments, env=env)
        until(lambda: "worker started" in worker.messages)
        return worker

    def sql(self, query, *values):
        with self._connection() as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    @contextlib.contextmanager
    def _connection(self):
        """A test's own thread keeps one connection, since connecting costs more than most queries do."""
        url = self.env.get("REACTQ_DATABASE_URL") or PrivateServers(Path(self.env["REACTQ_HOME"])).database_url
        if not self._can_work_here():
            with psycopg.connect(url, **CONNECTION_OPTIONS) as connection:
                yield connection
            return
        if url not in self._connections:
            self._connections[url] = psycopg.connect(url, **CONNECTION_OPTIONS)
        try:
            yield self._connections[url]
        finally:
            self._connections[url].execute("RESET ALL")

    def _can_work_here(self):
        return self.in_process and threading.current_thread() is threading.main_thread()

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
        self._engines.close()
        for connection in self._connections.values():
            connection.close()
