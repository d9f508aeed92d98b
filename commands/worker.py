"""`reactq worker`."""

import contextlib
import time

import click

from ..errors import ReactqError
from .common import options
from .common.options import open_client


@click.command()
@options.pool
def worker(processes: int | None, concurrency: int | None) -> None:
    """Work on every batch, until stopped.

    Ctrl-C or TERM lets calls in flight finish and hands the rest back. Logs are JSON lines on standard error.
    """
    client = open_client()
    with (
        contextlib.suppress(KeyboardInterrupt),
        client.workers(processes=processes, concurrency=concurrency) as workers,
    ):
        while True:
            workers.check()
            time.sleep(0.5)
            with contextlib.suppress(ReactqError):  # the workers log that it is away
                client.servers.revive()
