"""A batch under a seeded run of faults. `make chaos` runs it at full size."""

import contextlib
import os
import random
import signal
import time
from collections import Counter
from types import SimpleNamespace

import psutil
from celery import chord
from celery_site import Site
from chains import check_chains
from project import until
from simulated import Response, error, two_sums

from reactq.worker.broker import agent_queue

JOBS = int(os.environ.get("CHAOS_JOBS", 400))
FAULTS = int(os.environ.get("CHAOS_FAULTS", 10))
SEED = int(os.environ.get("CHAOS_SEED", 1))
LEASE = 3
IN_TRANSIT = 0.1  # seconds. A call is also in flight on its way to the server, and until its reply is committed


class Chaos:
    def __init__(self, project):
        self.project, self.random = project, random.Random(SEED)
        self.in_flight, self.served = set(), []
        self.spans, self.losses_at = [], []
        self.faults_done = 0
        self.spoil = None
        project.model.respond = self.respond
        project.configure(provider="timeout = 4")
        project.env["REACTQ_LEASE_SECONDS"] = str(LEASE)
        self.urls = project.json("services", "start")
        self.site = Site(project, self.urls["redis_url"])
        self.redis = self.site.redis
        self.asked = []
        self.workers = [self.start_worker() for _ in range(3)]

    def start_worker(self):
        return self.project.start("worker", "--processes", 1, "--concurrency", 16)

    def respond(self, request):
        if self.spoil and random.random() < 0.6:
            return self.spoil(request)
        self.in_flight.add(id(request))
        ahead = len(self.served) > 3 * JOBS * (self.faults_done + 1) / (FAULTS + 1)
        time.sleep(1.5 if ahead else 0.1)  # so that every fault falls within the batch
        self.served.append(request.raw)
        self.spans.append((request.at - IN_TRANSIT, time.monotonic() + IN_TRANSIT))
        self.in_flight.discard(id(request))
        return two_sums(request)

    def run(self):
        kinds = [getattr(self, name) for name in dir(self) if name.startswith("fault_")]
        plan = (kinds * FAULTS)[:FAULTS]
        self.random.shuffle(plan)
        for fault in plan:
            before = len(self.served)
            until(lambda before=before: len(self.served) > before + 5 and self.in_flight)
            fault()
            self.faults_done += 1

    def may_lose_calls_in_flight(self):
        self.losses_at.append(time.monotonic())

    @property
    def allowed_repeats(self):
        return sum(begin <= moment <= end for moment in self.losses_at for begin, end in self.spans)

    def fault_kill_a_worker(self):
        self.may_lose_calls_in_flight()
        self.workers.pop(self.random.randrange(3)).crash()
        self.workers.append(self.start_worker())

    def fault_freeze_a_worker_past_its_lease(self):
        self.may_lose_calls_in_flight()
        self.freeze([self.random.choice(self.workers).signal_group], 2.5 * LEASE)

    def fault_sleep_like_a_laptop(self):
        self.may_lose_calls_in_flight()  # their deadlines pass
        servers = [each.send_signal for each in (*self.server("postgres"), *self.server("valkey"))]
        self.freeze([*(worker.signal_group for worker in self.workers), *servers], 1.5 * LEASE)

    def freeze(self, senders, seconds):
        for number in (signal.SIGSTOP, signal.SIGCONT):
            for send in senders:
                with contextlib.suppress(psutil.NoSuchProcess):
                    send(number)
            time.sleep(seconds if number == signal.SIGSTOP else 0)

    def server(self, name):
        """The processes of this test's own server, by the pid that it reports."""
        if name == "valkey":
            return [psutil.Process(self.redis.info()["process_id"])]
        main = psutil.Process(
            int((self.project.folder / "home/servers/postgres/postmaster.pid").read_text().split()[0])
        )
        return [main, *main.children()]

    def leave_callbacks_pending(self):
        """A chain and a chord. No one takes their callbacks until the end, so each later loss of Redis takes them."""
        numbers = [JOBS + len(self.asked) + each for each in range(3)]
        self.asked += numbers
        alone, *parts = [self.site.ask(f"q{number}") for number in numbers]
        alone.apply_async(link=self.site.note("chain"))
        chord(parts, self.site.note("chord"), app=self.site.caller).delay()
        until(lambda: all(self.site.jobs_of(f"q{number}") for number in numbers))

    def fault_empty_redis(self):
        self.leave_callbacks_pending()
        self.redis.flushall()

    def fault_kill_redis(self):
        self.leave_callbacks_pending()
        self.server("valkey")[0].kill()
        self.project("services", "start")

    def fault_kill_postgres(self):
        self.server("postgres")[0].kill()
        self.project("services", "start")

    def fault_duplicate_messages(self):
        [batch] = self.project.sql("SELECT queue, project::json, snapshot FROM batches WHERE id = 1")
        for _ in range(60):
            self.site.operator.send_task("reactq.work", [1], queue=agent_queue(SimpleNamespace(**batch)))

    def storm(self, spoil):
        self.spoil = spoil
        time.sleep(1.5)
        self.spoil = None

    def fault_server_errors(self):
        self.storm(lambda request: error(random.choice([500, 502, 503])))

    def fault_cut_replies(self):
        self.storm(lambda request: Response(two_sums(request), cut=True))

    def fault_dripping_replies(self):
        self.storm(lambda request: Response(drip=True))


def check_callbacks(site, asked):
    def answers():
        jobs = site.noted("chain") + [job for parts in site.noted("chord") for job in parts]
        return {job["answer"] for job in jobs}

    site.start_other_worker()
    until(lambda: answers() == {str(2 * number + 1) for number in asked})
    assert until(lambda: site.noted("batch"))[0]["counts"]["answered"] == JOBS
    site.close()


def test_nothing_is_lost_or_finished_twice(private_project):
    project = private_project
    chaos = Chaos(project)
    project("submit", project.questions(JOBS))
    chaos.site.wait("b1").apply_async(link=chaos.site.note("batch"))
    until(lambda: project.sql("SELECT 1 FROM outbox"))
    chaos.run()
    until(lambda: project.count("answered") + project.count("failed") == JOBS + len(chaos.asked), seconds=600)

    project("export", "b1", "-o", "out.csv")
    assert [row["agent_answer"] for row in project.results()] == [str(2 * n + 1) for n in range(JOBS)]
    check_chains(project)
    repeats = sum(count - 1 for count in Counter(chaos.served).values())
    print(
        f"{JOBS} jobs, {chaos.faults_done} faults: {repeats} repeats, {chaos.allowed_repeats} calls in flight at them"
    )
    assert repeats <= chaos.allowed_repeats
    check_callbacks(chaos.site, chaos.asked)
    assert not [command.messages for command in project.started if "Traceback" in command.messages]
