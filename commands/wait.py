"""`reactq wait`."""

import click

from .common import bundles, options
from .common.connecting import open_client
from .views import progress


@click.command()
@click.argument("batch", callback=bundles.refuse)
@click.option("--timeout", type=click.FloatRange(0), metavar="SECONDS", help="Give up after this long (exit 1).")
@options.as_json
def wait(batch: str, timeout: float | None, as_json: bool) -> None:
    """Wait until a batch finishes or needs a person."""
    settled = open_client().wait(batch, timeout, progress.Progress())
    progress.finish(settled, as_json)
