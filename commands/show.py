"""`reactq show`."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError
from .common import bundles, completion, options
from .common.options import VERIFICATION_FAILED, open_client
from .views import output, trail
from .views.output import safe

if TYPE_CHECKING:
    from ..audit.replay import Request
    from ..client import Client


@click.command()
@click.argument("target", metavar="BATCH | JOB | FILE", shell_complete=completion.files)
@click.argument("job", required=False)
@click.option("--follow", "-f", is_flag=True, help="Keep printing steps until the job ends. With --json, one a line.")
@click.option("--full", is_flag=True, help="Do not shorten long steps.")
@click.option("--request", type=int, metavar="N", help="Print exactly what the model was sent at its Nth call.")
@options.as_json
def show(target: str, job: str | None, follow: bool, full: bool, request: int | None, as_json: bool) -> None:
    """Print a job's trail, or what was done to a batch.

    FILE is a bundle, and one of its jobs may follow.
    """
    if job or bundles.names_a_file(target) or bundles.names_a_bundle(target):
        if request is None:
            return show_bundle(target, job, full, as_json)
        if not job:
            raise click.UsageError("--request is for one job: reactq show FILE JOB --request N")
        return _print_request(bundles.open_bundle(target).request(job, request))
    client = open_client()
    if request is not None:
        return _print_request(client.request(target, request))
    found = client.job(target) if target.isdigit() else None
    steps = client.acts(target) if not found else client.follow(found) if follow else client.steps(found)
    if as_json and not follow:
        return output.print_json_list(steps)
    if found and not as_json and not follow:
        trail.print_heading(found)
        output.show("")
    steps = steps or [{"seq": 1, "kind": "question", "text": found and found.question}]
    for step in steps if as_json else trail.with_rejected_replies(steps):
        output.print_json(step) if as_json else _print_with_children(client, step, full, deep=not follow)
    if found and follow and not as_json:
        output.show("")
        trail.print_heading(client.job(found))


def _print_request(request: "Request") -> None:
    if sys.stdout.isatty():
        output.show(safe(json.dumps(json.loads(request.body), indent=2, ensure_ascii=False)))
    else:  # byte for byte, so that it can be hashed or sent again
        click.echo(request.body, nl=False)
    output.say(f"It {'matches' if request.matches else 'DOES NOT match'} the hash recorded in step {request.seq}.")
    click.get_current_context().exit(0 if request.matches else VERIFICATION_FAILED)


def _print_with_children(client: "Client", step: dict[str, Any], full: bool, deep: bool, depth: int = 0) -> None:
    trail.print_step(step, full=full, depth=depth)
    if deep and step["kind"] == "delegated":
        for own in trail.with_rejected_replies(client.steps(step["child"])):
            _print_with_children(client, own, full, deep, depth + 1)


def show_bundle(path: str, target: str | None, full: bool, as_json: bool) -> None:
    """`show`, from a bundle: one job's trail, the batch's acts, or without a target every trail."""
    bundle = bundles.open_bundle(path)
    batch = bundle.batch
    if target in (batch.id, batch.name) and target:
        trails: Iterable[tuple[Any, list[dict[str, Any]]]] = [(None, bundle.acts())]
    elif target:
        if not (trails := [each for each in bundle.trails() if str(each[0].id) == target]):
            raise InputError(f"{path} has no job {target}.")
    else:
        trails = bundle.trails()
    with bundle.reading():
        if as_json:
            return output.print_json_list(step for _, steps in trails for step in steps)
        for job, steps in trails:
            if job:
                trail.print_heading(job)
                output.show("")
            for step in trail.with_rejected_replies(steps):
                trail.print_step(step, full=full)
            output.show("")
