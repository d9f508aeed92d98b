"""`reactq replay`."""

import click

from ..errors import ReactqError
from . import exit_codes
from .common import bundles, completion, options
from .common.connecting import open_client
from .views import replays


@click.command()
@click.argument("target", metavar="BATCH | JOB | FILE", shell_complete=completion.files)
@click.argument("job", required=False)
@options.as_json
def replay(target: str, job: str | None, as_json: bool) -> None:
    """Derive every decision again from the record, at no cost.

    FILE is a bundle, and one of its jobs may follow.
    """
    from_bundle = bool(job) or bundles.names_a_bundle(target)
    if job:
        found = bundles.open_bundle(target).replay(job)
    elif from_bundle:
        found = bundles.open_bundle(target).replay()
    else:
        found = open_client().replay(target)
    if as_json:
        replays.print_replay_json(found)
    else:
        replays.print_replay(found, from_bundle=from_bundle)
    if found.erased and found.erased == found.jobs:
        raise ReactqError("Nothing could be replayed.")
    if found.differences:
        click.get_current_context().exit(exit_codes.VERIFICATION_FAILED)
