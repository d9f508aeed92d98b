"""The Celery app. Each worker process has its own queue. The one message, `work(batch)`, is a turn to claim jobs."""

import contextlib
from collections.abc import Iterable
from urllib.parse import quote, urlencode, urlsplit

from celery import Celery
from celery.loaders.app import AppLoader
from kombu.entity import Exchange, Queue
from kombu.exceptions import OperationalError
from redis import RedisError
from redis.connection import parse_url

WORK = "reactq.work"


def broker_url(redis_url: str) -> str:
    """A redis-py URL as kombu spells it."""
    given = parse_url(redis_url)
    user, password = (quote(given.get(name, ""), safe="") for name in ("username", "password"))
    credentials, db = f"{user}:{password}@" if user or password else "", given.get("db", 0)
    if "path" in given:
        return f"redis+socket://{credentials}{given['path']}?virtual_host={db}"
    url = urlsplit(redis_url)
    options = {}  # kombu fails on those of redis-py that are not about TLS
    if url.scheme == "rediss":  # without the first, kombu checks no certificate
        options = {"ssl_cert_reqs": "required"} | {name: given[name] for name in given if name.startswith("ssl_")}
    return f"{url.scheme}://{credentials}{url.netloc.rpartition('@')[2]}/{db}?{urlencode(options)}".removesuffix("?")


def make_app(redis_url: str) -> Celery:
    # Finding a loader by name, Celery edits sys.path, and another thread's import may then skip a folder.
    app = Celery("reactq", loader=AppLoader, set_as_current=False, fixups=[])
    app.conf.update(
        # These two outrank CELERY_BROKER_URL, which may be set for another application.
        broker_read_url=broker_url(redis_url),
        broker_write_url=broker_url(redis_url),
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,
        broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 5, "global_keyprefix": "reactq:"},
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    return app


def worker_queue(name: str) -> Queue:
    return Queue(name, Exchange("work"), name, expires=3600)  # so that Redis forgets workers that have ended


def send_turns(app: Celery, batch: int, queues: Iterable[str]) -> None:
    """A turn that is not delivered costs a second: workers look for work in Postgres too."""
    with contextlib.suppress(OperationalError, RedisError, OSError):
        for queue in queues:
            app.send_task(WORK, [batch], queue=worker_queue(queue), ignore_result=True)
