"""How workers share work, and how they end."""

import os
import signal
import time

import pytest
from celery_site import Script, Site
from project import PATIENCE, until


@pytest.fixture
def site(project, model, servers):
    site = Site(project, servers.redis_url)
    site.script = model.respond = Script()
    yield site
    project.close()
    site.close()


def test_a_warm_shutdown_records_the_call_in_flight_and_hands_the_job_back(site, project, model):
    worker = site.start_worker()
    with site.script.holding("q0"):
        project("submit", project.questions(1))
        until(lambda: model.requests)
        worker.send_signal(signal.SIGTERM)
        until(lambda: "Warm shutdown" in worker.messages)
    worker.finish()
    assert project.kinds() == ["question", "thought", "action"]
    assert project.count("queued") == 1
    assert project.sql("SELECT lease_until FROM workers") == [{"lease_until": None}]


@pytest.mark.parametrize("signals", [[signal.SIGQUIT], [signal.SIGINT, signal.SIGINT]], ids=["QUIT", "Ctrl-C twice"])
def test_a_cold_shutdown_waits_for_no_call(site, project, model, signals):
    worker = site.start_worker()
    with site.script.holding("q0"):
        project("submit", project.questions(1))
        until(lambda: model.requests)
        for number in signals:
            worker.send_signal(number)
            until(lambda: "shutdown" in worker.messages or worker.poll() is not None)
        worker.finish(code=1)
    assert "critical" not in worker.messages


def test_a_worker_that_holds_a_message_outlives_redis(private_project, model):
    project = private_project
    site = Site(project, project.json("services", "start")["redis_url"])
    worker = site.start_worker()
    site.ask("q1").apply_async(countdown=PATIENCE, ignore_result=True)
    until(lambda: site.redis.hlen("reactq:unacked"))
    os.kill(site.redis.info()["process_id"], signal.SIGKILL)
    project("submit", project.questions(1))  # which starts the private Redis again
    until(lambda: project.count("answered") or worker.poll() is not None)
    assert worker.poll() is None, worker.messages


def test_control_shutdown_ends_reactq_worker_and_no_process_is_replaced(site, project):
    fleet = project.start_worker()
    until(lambda: site.operator.control.ping(timeout=0.2, limit=1))
    site.operator.control.shutdown()
    fleet.finish()
    assert fleet.messages.count("worker started") == 1


def test_a_full_worker_leaves_the_next_task_in_the_shared_queue(site, project, model):
    def waiting_in_redis():
        return sum(site.redis.llen(key) for key in site.redis.scan_iter("reactq.work.reactq.*"))

    site.start_worker("--concurrency", 1)
    with site.script.holding("q0"):
        project("submit", project.questions(2))
        until(lambda: model.requests)
        until(waiting_in_redis)
        time.sleep(0.5)  # several of its reads would have come and gone
        assert waiting_in_redis() > 0
    until(lambda: project.count("answered") == 2)


def test_a_queue_keeps_a_batch_on_its_own_workers(site, project):
    usual = project.start_worker()
    gpu = site.start_worker("-Q", "gpu")
    site.redis.lpush("gpu", "another app's message")
    project("run", project.questions(5), "--queue", "gpu", "-o", "out.csv")
    project("run", project.questions(range(5, 10), "more.csv"), "--fleet")
    served = project.sql("SELECT DISTINCT batch_id, queues FROM jobs JOIN workers w ON w.id = worker_id ORDER BY 1")
    assert served == [{"batch_id": 1, "queues": ["gpu"]}, {"batch_id": 2, "queues": ["reactq"]}]
    assert site.redis.llen("gpu") == 1
    assert usual.poll() is gpu.poll() is None


def test_a_worker_whose_consumer_has_gone_deaf_says_so_and_exits(site, project):
    project.write(
        "sitecustomize.py",
        """
        import kombu.transport.redis, reactq.tasks.work_queues as queues
        kombu.transport.redis.MultiChannelPoller._register_BRPOP = lambda *_: None
        queues.UNHEARD_SECONDS, queues.DEAF_SECONDS = 0.5, 1.5
        """,
    )
    project("submit", project.questions(1))
    worker = site.celery("worker", env={"PYTHONPATH": str(project.folder)})
    assert worker.wait(PATIENCE) == os.EX_UNAVAILABLE
    assert "Celery delivers none" in worker.messages


def test_bad_settings_are_one_line_and_no_traceback(site, project):
    project.configure(agent="tools = ['absent.py:f']")
    worker = site.celery("worker")
    worker.finish(code=1)
    assert "absent.py" in worker.messages.splitlines()[-1]
