"""`reactq run`."""

import contextlib
from typing import TYPE_CHECKING, Any

import click

from ..errors import ReactqError
from . import deferred
from .common import completion, options
from .common.connecting import open_client
from .views import estimates, output, progress

if TYPE_CHECKING:
    from ..client import Client

WORKER_OPTIONS = ("processes", "concurrency", "fleet")


@click.command()
@click.argument("file", shell_complete=completion.files)
@options.destination("Where to write the results. Default: standard output.")
@options.agent
@options.question_file
@options.limits
@options.pool
@options.fleet
@options.as_json
def run(file: str, destination: str | None, dry_run: bool, yes: bool, as_json: bool, **given: Any) -> None:
    """Answer a file of questions, and write the results.

    Ctrl-C loses nothing: the same command again, without any --fresh, carries on. FILE may be - for standard input.
    """
    client = open_client(starts_workers=not (given["fleet"] or dry_run))
    if dry_run:
        for_preview = {name: value for name, value in given.items() if name not in WORKER_OPTIONS}
        estimates.dry_run(client, file, as_json, for_preview)
        return
    if as_json and destination == "-":
        raise click.UsageError("--json and -o - would both write to standard output.")
    if not destination:
        destination = None if as_json else "-"
    confirm = estimates.confirmation(client, yes)
    try:
        batch = client.run(file, destination, on_progress=progress.Progress(), confirm=confirm, **given)
    except KeyboardInterrupt as interrupt:
        _say_stopped(client, interrupt)
        raise
    progress.finish(batch, as_json)


def _say_stopped(client: "Client", interrupt: KeyboardInterrupt) -> None:
    kept = "What was stored is kept" if deferred.is_abandonment(interrupt) else "Nothing is lost"
    message = f"Stopped. {kept}: {progress.same_command()} carries on."
    with contextlib.suppress(ReactqError):  # The database may be what the user was waiting for.
        if any(each.only_batch is None and each.project == client.settings.project for each in client.live_workers()):
            message += " Workers that were started with `reactq worker` go on with it, unless you `reactq pause` it."
    output.say(message)
