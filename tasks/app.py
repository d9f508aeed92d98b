"""The Celery app. Each worker process has its own queue. The one message, `work(batch)`, is a turn to claim jobs."""

import contextlib
from collections.abc import Iterable
from urllib.parse import parse_qs, unquote, urlsplit

from celery import Celery
from kombu.entity import Exchange, Queue
from kombu.exceptions import OperationalError
from redis import RedisError

WORK = "reactq.work"


def broker_url(redis_url: str) -> str:
    """A redis-py URL as kombu spells it."""
    url = urlsplit(redis_url)
    if url.scheme == "unix":
        credentials = url.netloc and f"{url.netloc.rstrip('@')}@"
        return f"redis+socket://{credentials}{unquote(url.path)}?virtual_host={parse_qs(url.query).get('db', ['0'])[0]}"
    if url.scheme == "rediss" and "ssl_cert_reqs" not in url.query:  # without it, kombu checks no certificate
        return f"{redis_url}{'&' if url.query else '?'}ssl_cert_reqs=required"
    return redis_url


def make_app(redis_url: str) -> Celery:
    app = Celery("reactq", set_as_current=False, fixups=[])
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
