"""`reactq worker`."""

import contextlib
import time

import click

from ..errors import ReactqError
from .common import options
from .common.connecting import open_client

SECONDS_BETWEEN_CHECKS = 0.5


@click.command()
@options.pool
@click.option("--queue", multiple=True, metavar="NAME", help="Serve only this queue's batches. May be repeated.")
def worker(processes: int | None, concurrency: int | None, queue: tuple[str, ...]) -> None:
    """Work on every batch, until stopped.

    Each process is a Celery worker, and is replaced if it dies. Ctrl-C or TERM lets calls in flight finish and hands
    the rest back. Logs are JSON lines on standard error.
    """
    client = open_client()
    with (
        contextlib.suppress(KeyboardInterrupt),
        client.workers(processes=processes, concurrency=concurrency, queue=queue) as workers,
    ):
        while not workers.have_ended:
            time.sleep(SECONDS_BETWEEN_CHECKS)
            with contextlib.suppress(ReactqError):  # The workers log that a server is away.
                client.servers.revive()
        workers.check()
