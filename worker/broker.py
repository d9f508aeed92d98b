"""How reactq shares a Redis with Celery: its queues' names, and the settings that keep it clear of other apps."""

import contextlib
import hashlib
from typing import Any, Protocol
from urllib.parse import quote, urlencode, urlsplit

from kombu.exceptions import OperationalError
from redis import RedisError
from redis.connection import parse_url

from ..models.records import Row
from ..trail.encoding import encode

LOOK_FOR_WORK = "look_for_work"  # a control command
REDIS_ERRORS = (OperationalError, RedisError, OSError)
SOCKET_SECONDS = 5
# A worker learns of a queue that it has joined, or that it is to stop, only once its blocking read has ended.
BLOCKING_READ_SECONDS = 0.1
# A public task is acknowledged once it is in Postgres. If its worker dies before that, another gets it after this long.
REDELIVERY_SECONDS = 60


class Broker(Protocol):
    """What the dispatcher needs of Celery. `tasks/work_queues.py` has it. No method may block."""

    def join(self, queues: set[str]) -> None:
        """Take tasks from these queues, and from no others."""

    def take_tasks(self, has_room: bool) -> None:
        """Say whether the process can use another task. One that cannot leaves it to other workers."""

    def publish(self, batch: int, queue: str) -> None:
        """Send a `work(batch)` task. It may be lost."""


def agent_queue(batch: Row) -> str:
    """The queue that the fleet's workers share, if they can serve this batch's agent."""
    return f"reactq.work.{batch.queue}.{_short_digest(batch.project, batch.snapshot)}"


def batch_queue(batch: Row) -> str:
    """The queue of the workers that were started for this batch alone."""
    # The time tells it from the batch of the same number in another database that uses this Redis.
    return f"reactq.work.b{batch.id}.{_short_digest(batch.created_at)}"


def _short_digest(*values: object) -> str:
    return hashlib.sha256(encode(values)).hexdigest()[:12]


def celery_url(redis_url: str) -> str:
    """A redis-py URL as Celery spells it."""
    given = parse_url(redis_url)
    user = quote(given.get("username", ""), safe="")
    password = quote(given.get("password", ""), safe="")
    credentials = f"{user}:{password}@" if user or password else ""
    number = given.get("db", 0)
    if "path" in given:
        return f"redis+socket://{credentials}{given['path']}?virtual_host={number}"
    url = urlsplit(redis_url)
    host_and_port = url.netloc.rpartition("@")[2]
    address = f"{url.scheme}://{credentials}{host_and_port}/{number}"
    if url.scheme != "rediss":
        return address
    # Celery fails on redis-py's other options, and checks no certificate unless it is told to.
    tls_options = {name: value for name, value in given.items() if name.startswith("ssl_")}
    return f"{address}?{urlencode({'ssl_cert_reqs': 'required'} | tls_options)}"


def connection_settings(redis_url: str) -> dict[str, Any]:
    """Celery's settings for anyone who sends to reactq's workers, or is one."""
    return {
        # These two outrank CELERY_BROKER_URL, which may be set for another app.
        "broker_read_url": celery_url(redis_url),
        "broker_write_url": celery_url(redis_url),
        # With exchanges of its own, reactq's `control shutdown` stops no other app's workers, nor theirs reactq's.
        "control_exchange": "reactq",
        "event_exchange": "reactq.events",
        "event_queue_prefix": "reactq.events",
        "broker_transport_options": {
            "socket_timeout": SOCKET_SECONDS,
            "socket_connect_timeout": SOCKET_SECONDS,
            "polling_interval": BLOCKING_READ_SECONDS,
            "visibility_timeout": REDELIVERY_SECONDS,
            "unacked_restore_throttle": 1,
            # Under the usual keys, reactq would redeliver another app's long tasks by its own short timeout.
            "unacked_key": "reactq:unacked",
            "unacked_index_key": "reactq:unacked_index",
            "unacked_mutex_key": "reactq:unacked_mutex",
        },
    }


def wake_workers(redis_url: str) -> None:
    """Have the workers look for new work now. If this is lost, they find it at their next heartbeat."""
    # Celery is slow to import, and most commands wake no one.
    from celery import Celery
    from celery.loaders.app import AppLoader

    # To find a loader by its name, Celery edits sys.path, and another thread's import may then skip a folder.
    with Celery("reactq", loader=AppLoader, set_as_current=False, fixups=[]) as app:
        app.conf.update(connection_settings(redis_url))
        with contextlib.suppress(*REDIS_ERRORS), app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.control.broadcast(LOOK_FOR_WORK, connection=connection)
