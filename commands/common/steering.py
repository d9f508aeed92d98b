"""What pause, resume, cancel, retry, approve and deny share: their arguments, and how they report."""

from typing import TYPE_CHECKING

import click

from ...errors import InputError
from ..views import output
from ..views.numbers import count
from . import bundles, options

if TYPE_CHECKING:
    from ...client import Client


def arguments(*own_options: options.Decorator) -> options.Decorator:
    """The targets, a reason, the filters and the command's own options. --yes is accepted, though nothing is asked."""
    return options.together(
        click.argument("targets", nargs=-1, required=True, metavar="BATCH... | JOB...", callback=bundles.refuse),
        click.option("--reason", metavar="TEXT", help="Why. It is recorded with your name and the time."),
        options.filters,
        *own_options,
        options.yes,
        options.as_json,
    )


def report(
    client: "Client",
    targets: tuple[str, ...],
    changed: int,
    as_json: bool,
    *,
    done: str,
    suits: str,
    step: int | None = None,
    say_if_none: bool = True,
) -> None:
    """Say how many jobs were changed. If jobs were named by id and none was changed, that is an error.

    `done` is what happened to them, as in "Paused". `suits` is the jobs that the command is for, as in "unfinished".
    """
    rule = f"`{click.get_current_context().command.name}` is for jobs that are {suits}."
    if not changed and all(target.isdigit() for target in targets):
        raise _why_unchanged(client, targets[0], rule, step)
    if as_json:
        output.print_json({"jobs": changed})
    if changed:
        output.say(f"{done} {count(changed, 'job')}.")
    elif say_if_none:
        output.say(f"{done} 0 jobs. {rule}")


def _why_unchanged(client: "Client", job_id: str, rule: str, step: int | None) -> InputError:
    job = client.job(job_id)
    if step and job.status == "waiting":
        last_step = client.steps(job)[-1]["seq"]
        return InputError(f"Job {job.id} waits at step {last_step}, not {step}. See `reactq show {job.id}`.")
    return InputError(f"Job {job.id} is {job.status}, and {rule}")


def say_if_no_worker(client: "Client", *, has_new_budget: bool = False) -> None:
    """Tell the user if the jobs that have just been queued have nobody to run them."""
    if client.live_workers():
        return
    # The old command's budget would replace the new one, and pause the batch again.
    how = " with the new limit" if has_new_budget else ""
    output.say(f"No worker is running. Run the batch's command again{how} (not --fresh), or start `reactq worker`.")
