"""The Celery app. It reads the project's settings when Celery first needs them, as the `reactq` command would."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import click
from celery import Celery
from celery.loaders.app import AppLoader
from kombu.entity import Exchange, Queue

from ..config.loading import load_settings
from ..config.settings import Settings
from ..errors import ReactqError
from ..local.servers import PrivateServers
from ..models.records import DEFAULT_QUEUE
from ..worker import broker
from ..worker.assignment import DEFAULT_CONCURRENCY

ASK = "reactq.ask"
WAIT = "reactq.wait"
WORK = "reactq.work"


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """The `celery` command prints click's errors as a line, and any other as a traceback."""
    try:
        yield
    except ReactqError as error:
        raise click.ClickException(str(error)) from None


class App(Celery):
    steps: Any

    @cached_property
    def settings(self) -> Settings:
        """A supervised worker puts its parent's here instead."""
        with plain_errors():
            return load_settings()

    @property
    def redis_url(self) -> str:
        return self.settings.redis_url or PrivateServers(self.settings.home).redis_url

    def _get_backend(self) -> Any:
        # This outranks CELERY_RESULT_BACKEND, which may be set for another app.
        self.backend_cls = self.conf["result_backend"]
        return super()._get_backend()


def _celery_settings() -> dict[str, Any]:
    return broker.connection_settings(app.redis_url) | {
        "broker_connection_max_retries": None,
        "broker_connection_retry_on_startup": True,
        "broker_channel_error_retry": True,
        "result_backend": app.settings.result_backend or broker.celery_url(app.redis_url),
        "result_backend_thread_safe": True,
        "redis_socket_timeout": broker.SOCKET_SECONDS,
        # The default queue stays Celery's own, where the next task of a caller's chain belongs. It is not read here.
        "task_queues": [Queue(DEFAULT_QUEUE, Exchange(DEFAULT_QUEUE), DEFAULT_QUEUE)],
        "task_routes": {ASK: {"queue": DEFAULT_QUEUE}, WAIT: {"queue": DEFAULT_QUEUE}},
        "worker_cancel_long_running_tasks_on_connection_loss": False,
        "worker_concurrency": DEFAULT_CONCURRENCY,
        "worker_consumer": "reactq.tasks.consumer:Consumer",
        "worker_enable_prefetch_count_reduction": False,
        "worker_pool": "reactq.tasks.consumer:Pool",
        "worker_redirect_stdouts": False,
        "worker_send_task_events": True,
    }


# To find a loader by its name, Celery edits sys.path, and another thread's import may then skip a folder.
app = App("reactq", loader=AppLoader, set_as_current=False, fixups=[])
app.add_defaults(_celery_settings)
