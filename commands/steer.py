"""Commands that act on a batch or on jobs: pause, resume, cancel, retry, approve, deny, feedback."""

from typing import Any

import click

from ..errors import InputError
from . import bundles, options
from .options import Decorator, open_client
from .views import output


def _command(name: str, done: str, suits: str, help: str, *more: Decorator) -> click.Command:
    @click.command(name, help=help)
    @click.argument("targets", nargs=-1, required=True, metavar="BATCH | JOB...", callback=bundles.refuse)
    @click.option("--reason", metavar="TEXT", help="Why. It is recorded with your name and the time.")
    @options.together(options.filters, *more, options.yes, options.as_json)
    def command(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
        client = open_client()
        moved = getattr(client, name)(*targets, **options.without_empty_filters(given))
        if not moved and all(target.isdigit() for target in targets):
            job = client.job(targets[0])
            if given.get("step") and job.status == "waiting":
                now = client.steps(job)[-1]["seq"]
                raise InputError(f"Job {job.id} waits at step {now}, not {given['step']}. See `reactq show {job.id}`.")
            raise InputError(f"Job {job.id} is {job.status}, and `{name}` is for jobs that are {suits}.")
        if as_json:
            output.print_json({"jobs": moved})
        if not moved and any(given.get(limit) is not None for limit in ("max_cost", "token_budget", "priority")):
            return  # the new limits are the news
        output.say(f"{done} {output.count(moved, 'job')}.{'' if moved else f' `{name}` is for jobs that are {suits}.'}")
        if not moved and name == "retry" and not given["status"]:
            output.say("A batch's cancelled jobs are retried only with --status cancelled.")
        if moved and name not in ("pause", "cancel") and not client.live_workers():
            # The old command's limit would replace the new one, and pause the batch again.
            limit = " with the new limit" if given.get("max_cost") or given.get("token_budget") else ""
            output.say(
                f"No worker is running. Run the batch's command again{limit} (not --fresh), or start `reactq worker`."
            )

    return command


@click.command()
@click.argument("job")
@click.option("--good", "rating", flag_value="good", help="The answer is right.")
@click.option("--bad", "rating", flag_value="bad", help="The answer is wrong.")
@click.option("--correct", "correction", metavar="ANSWER", help="The answer that it should have given.")
@click.option("--reason", metavar="TEXT", help="Why. An agent that learns is shown it.")
def feedback(job: str, **given: Any) -> None:
    """Rate or correct an answer."""
    open_client().feedback(job, **given)
    output.say(f"Recorded in job {job}'s trail.")


_step = click.option("--step", type=int, metavar="N", help="Only if this Waiting step is still the job's last.")
COMMANDS = [
    _command("pause", "Paused", "queued or running", "Stop starting calls. Those in flight finish."),
    _command("resume", "Resumed", "paused", "Carry on where it paused, with new limits if given.", options.limits),
    _command("cancel", "Cancelled", "unfinished", "End jobs without an answer. Their trails stay."),
    _command("retry", "Queued again", "failed or cancelled, and not yet retried", "Continue failed jobs as new jobs."),
    _command("approve", "Approved", "waiting", "Let a waiting job run its call with side effects.", _step),
    _command("deny", "Denied", "waiting", "Let a waiting job go on without that call.", _step),
    feedback,
]
