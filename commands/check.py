"""`reactq check`."""

import click

from .common import bundles, completion, options
from .common.connecting import open_client
from .views import findings, output


@click.command()
@click.argument("batch", shell_complete=completion.files)
@click.option(
    "--kind",
    multiple=True,
    metavar="KIND",
    shell_complete=completion.one_of(completion.FINDINGS),
    help="Only such findings, as in loop. May be repeated.",
)
@options.limit
@options.as_json
def check(batch: str, kind: tuple[str, ...], limit: int | None, as_json: bool) -> None:
    """List unsupported answers, invented observations and loops.

    No model is called. A finding is a reason to read the step, not proof of a wrong answer. BATCH may be a bundle's
    file.
    """
    if bundles.names_a_bundle(batch):
        found = list(bundles.open_bundle(batch).check(kind=kind))
    else:
        found = list(open_client().check(batch, kind=kind))
    if as_json:
        output.print_json_list(found[:limit])
    else:
        findings.print_findings(found, limit)
