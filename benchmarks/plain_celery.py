"""The baseline: Celery on gevent, a task a question, httpx, and an ORM commit a step. It cannot resume a job.

Its lean form uses urllib3, and commits only replies and observations.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import urllib3
from celery import Celery
from replies import answer, question
from sqlalchemy import JSON, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column
from workload import TOOLS, calculate, first_messages

from reactq.worker.broker import celery_url

CONCURRENCY = int(os.environ.get("CONCURRENCY", 32))  # a process; the best of 20, 32 and 50 here
LEAN = bool(os.environ.get("LEAN"))


class Base(DeclarativeBase):
    pass


class Step(Base):
    __tablename__ = "plain_steps"
    id: Mapped[int] = mapped_column(primary_key=True)
    job: Mapped[int] = mapped_column(index=True)
    kind: Mapped[str]
    data: Mapped[dict] = mapped_column(JSON)


def connect(env):
    app = Celery("plain", broker=celery_url(env["REACTQ_REDIS_URL"]))
    app.conf.update(task_ignore_result=True, task_acks_late=True)
    app.conf.broker_transport_options = {"max_connections": 1000}  # or acknowledgements fail, and tasks run twice
    return app, create_engine(env["REACTQ_DATABASE_URL"].replace("://", "+psycopg://", 1), pool_size=20, max_overflow=0)


if "PROVIDER_URL" in os.environ:  # in a worker
    app, engine = connect(os.environ)
    limits = httpx.Limits(max_connections=CONCURRENCY, max_keepalive_connections=CONCURRENCY)
    http = urllib3.PoolManager(maxsize=CONCURRENCY) if LEAN else httpx.Client(limits=limits)

    def record(job, kind, data):
        with Session(engine) as session, session.begin():
            session.add(Step(job=job, kind=kind, data=data))

    @app.task(name="answer")
    def answer_question(job, text):
        messages = first_messages(text)
        while True:
            body = {"model": "simulated", "messages": messages, "tools": TOOLS}
            reply = http.request("POST", f"{os.environ['PROVIDER_URL']}/v1/chat/completions", json=body).json()
            messages.append(message := reply["choices"][0]["message"])
            if not LEAN or message.get("tool_calls"):
                record(job, "thought", message)
            if not message.get("tool_calls"):
                return record(job, "answer", message)
            for call in message["tool_calls"]:
                if not LEAN:
                    record(job, "action", call)
                result = calculate(**json.loads(call["function"]["arguments"]))
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
                record(job, "observation", messages[-1])


def run(rig, count, **env):
    app, engine = connect(rig.env)
    Base.metadata.create_all(engine)
    for number in range(count):
        app.send_task("answer", [number, question(number)], ignore_result=True)
    command = [sys.executable, "-m", "celery", "-A", "plain_celery", "worker", "-P", "gevent", "-c", str(CONCURRENCY)]
    command += ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": Path(__file__).parent}
    workers = [subprocess.Popen([*command, "-n", f"plain{number}"], env=rig.env | env, **quiet) for number in range(2)]
    try:
        while rig.sql("SELECT count(*) FROM plain_steps WHERE kind = 'answer'")[0][0] < count:
            assert all(worker.poll() is None for worker in workers)
            time.sleep(2)
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
        engine.dispose()
    answers = rig.sql("SELECT data->>'content' FROM plain_steps WHERE kind = 'answer' ORDER BY job")
    assert [row[0] for row in answers] == [answer(number) for number in range(count)]
