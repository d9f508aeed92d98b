"""`reactq feedback`."""

from typing import Any

import click

from .common.connecting import open_client
from .views import output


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
