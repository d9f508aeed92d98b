"""`reactq show`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError
from . import exit_codes
from .common import bundles, completion, options
from .common.connecting import open_client
from .views import output, replays, trail

if TYPE_CHECKING:
    from ..client import Client, Job

Steps = Iterable[dict[str, Any]]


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
    from_bundle = bool(job) or bundles.may_be_a_bundle(target)
    if request is not None:
        _show_request(target, job, request, from_bundle)
    elif from_bundle:
        _show_bundle(target, job, full, as_json)
    elif not target.isdigit():
        _show_acts(open_client(), target, follow, full, as_json)
    elif follow:
        _follow_job(open_client(), target, full, as_json)
    else:
        _show_job(open_client(), target, full, as_json)


def _show_request(target: str, job: str | None, number: int, from_bundle: bool) -> None:
    if not from_bundle:
        request = open_client().request(target, number)
    elif job:
        request = bundles.open_bundle(target).request(job, number)
    else:
        raise click.UsageError("--request is for one job: reactq show FILE JOB --request N")
    replays.print_request(request)
    if not request.matches:
        click.get_current_context().exit(exit_codes.VERIFICATION_FAILED)


def _show_acts(client: "Client", batch: str, follow: bool, full: bool, as_json: bool) -> None:
    acts = client.acts(batch)
    if as_json and not follow:
        output.print_json_list(acts)
    else:
        _print_each(acts, full, as_json)


def _show_job(client: "Client", job_id: str, full: bool, as_json: bool) -> None:
    job = client.job(job_id)
    steps = client.steps(job)
    if as_json:
        output.print_json_list(steps)
        return
    trail.print_heading(job)
    output.show("")
    # A job that has not started has no steps yet, not even its question.
    question = {"seq": 1, "kind": "question", "text": job.question}
    _print_with_children(client, steps or [question], full)


def _print_with_children(client: "Client", steps: Steps, full: bool, depth: int = 0) -> None:
    for step in trail.with_rejected_replies(steps):
        trail.print_step(step, full=full, depth=depth)
        if step["kind"] == "delegated":
            _print_with_children(client, client.steps(step["child"]), full, depth + 1)


def _follow_job(client: "Client", job_id: str, full: bool, as_json: bool) -> None:
    job = client.job(job_id)
    _print_each(client.follow(job), full, as_json)
    if not as_json:
        output.show("")
        trail.print_heading(client.job(job))


def _print_each(steps: Steps, full: bool, as_json: bool) -> None:
    if as_json:
        for step in steps:
            output.print_json(step)
    else:
        for step in trail.with_rejected_replies(steps):
            trail.print_step(step, full=full)


def _show_bundle(path: str, target: str | None, full: bool, as_json: bool) -> None:
    """Show one job's trail, or the batch's acts, or without a target every trail."""
    bundle = bundles.open_bundle(path)
    trails: Iterable[tuple[Job | None, Steps]]
    if not target:
        trails = bundle.trails()
    elif target in (bundle.batch.id, bundle.batch.name):
        trails = [(None, bundle.acts())]
    else:
        trails = [(job, steps) for job, steps in bundle.trails() if str(job.id) == target]
        if not trails:
            raise InputError(f"{path} has no job {target}.")
    with bundle.reading():
        if as_json:
            output.print_json_list(step for _, steps in trails for step in steps)
            return
        for job, steps in trails:
            if job:
                trail.print_heading(job)
                output.show("")
            _print_each(steps, full, as_json=False)
            output.show("")
