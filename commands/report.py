"""`reactq report`."""

import click

from . import deferred
from .common import bundles, completion, options
from .common.connecting import open_client
from .views import output


@click.command()
@click.argument("batch", shell_complete=completion.files)
@options.destination("Default: report.html.", default="report.html")
@options.trusted_keys
@options.as_json
def report(batch: str, destination: str, keys: tuple[str, ...], as_json: bool) -> None:
    """Write a batch as one HTML file that works offline.

    BATCH may be a bundle's file. The page says whether the record verifies, and the exit code is 5 if not.
    """
    if bundles.may_be_a_bundle(batch):
        path = deferred.report_bundle(batch, destination, keys)
    elif keys:
        raise click.UsageError("--key is for a bundle. For batches, list keys under trusted_keys in the settings.")
    else:
        path = open_client().report(batch, destination)
    output.say_written(path, as_json)
