"""`reactq ask`."""

from typing import Any

import click

from .common import following, options
from .common.connecting import open_client
from .views import batch_status, output, progress


@click.command()
@click.argument("question")
@options.one_question
def ask(question: str, quiet: bool, as_json: bool, **given: Any) -> None:
    """Answer one question, showing each step as it comes."""
    client = open_client(starts_workers=not given["fleet"])
    with client.asking(question, stream=following.is_watched(quiet, as_json), **given) as job:
        job = following.follow(client, job, quiet, as_json)
    batch = client.batch(job.batch)
    if not (quiet or as_json):
        output.say(f"\nJob {job.id}: {batch_status.spent(batch)}.")
    click.get_current_context().exit(progress.exit_code(batch))
