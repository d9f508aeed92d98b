"""`reactq report`."""

import click

from .common import bundles, completion, options
from .common.options import open_client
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
    from ..client import report_bundle

    if bundles.names_a_file(batch) or bundles.names_a_bundle(batch):
        path = report_bundle(batch, destination, *keys)
    elif keys:
        raise click.UsageError("--key is for a bundle. For batches, list keys under trusted_keys in the settings.")
    else:
        path = open_client().report(batch, destination)
    if path and as_json:
        output.print_json({"path": str(path)})
    elif path:
        output.say(f"Wrote {path}.")
