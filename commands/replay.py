"""`reactq replay`."""

import dataclasses

import click

from ..errors import ReactqError
from .common import bundles, completion, options
from .common.options import VERIFICATION_FAILED, open_client
from .views import output
from .views.output import count, safe


@click.command()
@click.argument("target", metavar="BATCH | JOB | FILE", shell_complete=completion.files)
@click.argument("job", required=False)
@options.as_json
def replay(target: str, job: str | None, as_json: bool) -> None:
    """Derive every decision again from the record, at no cost.

    FILE is a bundle, and one of its jobs may follow.
    """
    if from_bundle := bool(job) or bundles.names_a_bundle(target):
        found = bundles.open_bundle(target).replay(*filter(None, [job]))
    else:
        found = open_client().replay(target)
    if as_json:
        report = dataclasses.asdict(found)
        if not found.superseded:
            del report["superseded"]
        output.print_json(report)
    else:
        for each in found.differences:
            output.show(safe(f"Job {each.job}, step {each.seq}: {each.text}"))
        for each in found.superseded:
            output.show(safe(f"Job {each.job}, step {each.seq}, decided by an earlier reactq's rules: {each.text}"))
        erased = f" {count(found.erased, 'erased job')} could not be replayed." if found.erased else ""
        if found.erased and from_bundle:
            erased = f" {count(found.erased, 'job')} could not be replayed: erased, or continuing one outside it."
        size = f"{count(found.steps, 'step')} of {count(found.jobs - found.erased, 'job')}"
        output.show_beside("", f"Replayed {size}: {count(len(found.differences), 'difference')}.{erased}")
    if found.erased and found.erased == found.jobs:
        raise ReactqError("Nothing could be replayed.")
    click.get_current_context().exit(VERIFICATION_FAILED if found.differences else 0)
