"""What every benchmark stands on: private servers, the simulated provider, and a folder to run `reactq` in."""

import contextlib
import csv
import os
import subprocess
import sys
import tempfile
import threading
import uuid
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil
import psycopg
import redis
from replies import answer, question

from reactq.local.servers import PrivateServers

HERE = Path(__file__).parent
REACTQ = str(Path(sys.executable).with_name("reactq"))

# A process's peak memory starts at its parent's, so the parent must be a small one.
TIMER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(f"\\n{time.perf_counter() - began} {megabytes}", file=sys.stderr)
sys.exit(status != 0)
"""


class Measure(NamedTuple):
    seconds: float  # start-up included
    megabytes: float  # at the peak of its largest process
    printed: str


class Rig:
    def __init__(self, folder, servers, provider_url):
        self.folder, self.servers = folder, servers
        self.provider_url = provider_url
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("REACTQ_") and "proxy" not in k.lower()}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
        self.env["REACTQ_HOME"] = str(folder / "client")
        self.database_url = ""

    def reset(self, settings="", agent="", **rules):
        """A new database, an empty Redis, and a provider with these rules that has seen nothing."""
        name = f"bench_{uuid.uuid4().hex}"
        with psycopg.connect(self.servers.database_url, autocommit=True) as connection:
            if self.database_url:
                connection.execute(
                    f"DROP DATABASE {psycopg.conninfo.conninfo_to_dict(self.database_url)['dbname']} (FORCE)"
                )
            connection.execute(f"CREATE DATABASE {name}")
            connection.execute("CHECKPOINT")
        self.database_url = self.servers.database_url.replace("/reactq?", f"/{name}?")
        redis.Redis.from_url(self.servers.redis_url).flushall()
        self.env |= {"REACTQ_DATABASE_URL": self.database_url, "REACTQ_REDIS_URL": self.servers.redis_url}
        self.env["PROVIDER_URL"] = self.provider_url
        provider = f'[providers.lab]\nbase_url = "{self.provider_url}/v1"\n{settings}'
        (self.folder / "reactq.toml").write_text(f'{provider}\n[agents.default]\nmodel = "lab:simulated"\n{agent}')
        self.control(reset=True, **rules)

    def control(self, **rules):
        httpx.post(f"{self.provider_url}/control", json=rules, trust_env=False)

    def record(self):
        return httpx.get(f"{self.provider_url}/record", trust_env=False, timeout=60).json()

    def questions(self, count):
        with open(self.folder / "questions.csv", "w") as file:
            file.write("question\n")
            file.writelines(f"{question(number)}\n" for number in range(count))
        return "questions.csv"

    def start(self, *arguments, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        return subprocess.Popen([REACTQ, *map(str, arguments)], cwd=self.folder, env=self.env, **options)

    def reactq(self, *arguments):
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        output, messages = process.communicate()
        assert process.returncode == 0, messages
        return output

    def measure(self, *command):
        timed = [sys.executable, "-S", "-c", TIMER, *map(str, command)]
        done = subprocess.run(timed, cwd=self.folder, env=self.env, input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return Measure(*map(float, done.stderr.split()[-2:]), done.stdout)

    def measure_python(self, code):
        """`code` has a `client`."""
        return self.measure(sys.executable, "-c", f"from reactq.client import *\nclient = Client()\n{code}")

    @contextlib.contextmanager
    def workers(self, *options):
        """A fleet that is ready to work."""
        with self.start("worker", *options, stderr=subprocess.PIPE) as fleet:
            try:
                next(line for line in fleet.stderr if b"worker started" in line)
                threading.Thread(target=fleet.stderr.read, daemon=True).start()
                yield fleet
            finally:
                fleet.terminate()

    def check_results(self, count):
        with open(self.folder / "results.csv", newline="") as file:
            assert [row["agent_answer"] for row in csv.DictReader(file)] == [answer(number) for number in range(count)]
        (self.folder / "results.csv").unlink()

    def sql(self, query):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else None

    def stored_bytes(self):
        """Tables and indexes as they stand, with no vacuum."""
        tables = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        return int(self.sql(tables)[0][0] or 0)

    def questions_per_second(self, count, calls=3):
        """Timed at the provider, from its first request to its last reply. A run with repeated calls is void."""
        record = self.record()
        assert (len(record["accepted"]), record["repeats"]) == (calls * count, 0), "calls were missed or repeated"
        return count / (record["replied"][-1] - record["accepted"][0][0])


def memory_of(command):
    """Megabytes, with its worker processes. Pages that they share are counted for each."""
    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(command.pid)
        return sum(each.memory_info().rss for each in (parent, *parent.children())) / 2**20
    return 0


@contextlib.contextmanager
def open_rig(address="127.0.0.1"):
    with tempfile.TemporaryDirectory(prefix="reactq-bench-") as name:
        servers = PrivateServers(Path(name, "home"))
        servers.start()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        try:
            with subprocess.Popen([sys.executable, HERE / "provider.py", address], **pipes) as provider:
                yield Rig(Path(name), servers, f"http://{address}:{int(provider.stdout.readline())}")
        finally:
            servers.stop()
