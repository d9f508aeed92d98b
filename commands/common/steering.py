"""What pause, resume, cancel, retry, approve and deny share."""

from typing import Any

import click

from ...errors import InputError
from ..views import output
from . import bundles, options
from .options import Decorator, open_client


def command(name: str, done: str, suits: str, help: str, *more: Decorator) -> click.Command:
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
        if not moved and any(
            given.get(limit) is not None for limit in ("max_cost", "token_budget", "priority", "queue")
        ):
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
