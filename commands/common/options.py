"""Options that several commands share. Each is a decorator, for one option or for a group of them."""

from collections.abc import Callable
from typing import Any

import click

from ..views.listings import DEFAULT_LIMIT
from . import completion
from .parameter_types import POSITIVE, Count, parse_list, parse_pairs, parse_time

Decorator = Callable[[Any], Any]

# The flag refuses more than this as a usage error. It is within `limits.TOKEN_BOUND`, which guards the column.
MAX_TOKEN_BUDGET = 10**17
MAX_PROCESSES = 256  # A larger number is surely meant for --concurrency.


def together(*decorators: Decorator) -> Decorator:
    """Join several options into one decorator. The help lists them in this order."""

    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def destination(help: str, **more: Any) -> Decorator:
    names = "--output", "-o", "destination"
    return click.option(*names, metavar="FILE", shell_complete=completion.files, help=help, **more)


def without_empty_filters(given: dict[str, Any]) -> dict[str, Any]:
    """Drop the filters that were not used. click gives them as empty, and an act refuses an empty filter."""
    return {name: value for name, value in given.items() if value or name not in ("status", "where")}


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes = click.option("--yes", "-y", is_flag=True, help="Answer yes to any question.")
since = click.option("--since", metavar="TIME", callback=parse_time, help="Only since a time, or an age such as 2h.")
until = click.option("--until", metavar="TIME", callback=parse_time, help="Only before a time, or an age.")
fleet = click.option("--fleet", is_flag=True, help="Start no workers; leave the jobs to those that are running.")
row = click.option(
    "--row", multiple=True, metavar="COLUMN=VALUE", callback=parse_pairs, help="A value for tools to read."
)
trusted_keys = click.option(
    "--key",
    "keys",
    multiple=True,
    metavar="PUBLIC_KEY",
    shell_complete=completion.files,
    help="A key to trust for a bundle, or a file with one.",
)
status = click.option(
    "--status",
    multiple=True,
    metavar="STATUS",
    shell_complete=completion.one_of(completion.STATUSES),
    help=f"Only jobs with this status: {', '.join(completion.STATUSES)}. May be repeated.",
)
filters = together(
    status,
    click.option(
        "--where", multiple=True, metavar="COLUMN=VALUE", callback=parse_pairs, help="Only rows with this value."
    ),
    since,
)
agent = together(
    click.option("--model", "-m", metavar="PROVIDER:MODEL", help="The model, in place of the agent's."),
    click.option(
        "--agent",
        "-a",
        default="default",
        metavar="NAME",
        shell_complete=completion.agents,
        help="Which [agents.NAME] in reactq.toml to use.",
    ),
    click.option("--tools", metavar="A,B", callback=parse_list, help="The tools, in place of the agent's."),
    click.option("--instructions", metavar="TEXT", help="The instructions, in place of the agent's."),
    click.option(
        "--answer-type",
        metavar="TYPE",
        shell_complete=completion.one_of_or_file(["number", "integer", "yes/no"]),
        help="number, integer, yes/no, A,B,C, a JSON Schema, or FILE.py:MODEL.",
    ),
    click.option("--protocol", type=click.Choice(["native", "text"]), help="How the model calls tools."),
    click.option("--max-steps", type=int, metavar="N", help="The most model calls a job."),
)
limits = together(
    click.option("--max-cost", metavar="AMOUNT", help="Pause the batch rather than spend more than this."),
    click.option(
        "--token-budget",
        type=Count(0, MAX_TOKEN_BUDGET),
        metavar="N",
        help="Pause the batch rather than use more tokens than this.",
    ),
    click.option("--priority", type=int, metavar="N", help="Batches with a higher number go first. The default is 0."),
    click.option("--queue", metavar="NAME", help="Leave the jobs to the workers that were started with this --queue."),
)
pool = together(
    click.option(
        "--processes", type=Count(1, MAX_PROCESSES), metavar="N", help="Worker processes. Default: one a core, up to 4."
    ),
    click.option("--concurrency", type=POSITIVE, metavar="N", help="Jobs in flight per process. Default: 512."),
)
file_format = click.option(
    "--format",
    metavar="NAME",
    shell_complete=completion.one_of(completion.FORMATS),
    help=f"If the file's name does not say: {', '.join(completion.FORMATS)}.",
)
question_file = together(
    click.option("--name", help="A name for the batch. The same name continues it."),
    click.option("--fresh", is_flag=True, help="Start a new batch, even if these questions have one."),
    click.option("--reuse", is_flag=True, help="Keep earlier answers that are over a day old, or from another server."),
    click.option(
        "--allow-duplicates", is_flag=True, help="Equal rows are meant: with side effects, each of them acts."
    ),
    click.option("--column", metavar="NAME", help="The column that holds the question."),
    click.option("--template", metavar="TEXT", help="Build each question from columns, as in '{name} asks: {text}'."),
    click.option("--sheet", metavar="NAME", help="The sheet of an XLSX file."),
    click.option("--encoding", metavar="NAME", help="The file's encoding, if it is not UTF-8."),
    file_format,
    click.option("--limit", type=POSITIVE, metavar="N", help="Only the first N questions."),
    click.option("--sample", type=POSITIVE, metavar="N", help="Only N questions, picked at random."),
    click.option("--seed", type=int, default=0, metavar="N", help="The seed for --sample."),
    click.option("--dry-run", is_flag=True, help="Show the first questions, their count and a rough cost, and stop."),
    yes,
)
limit = click.option("--limit", type=POSITIVE, metavar="N", help=f"Default: {DEFAULT_LIMIT}, or all with --json.")
lasting_reason = click.option(
    "--reason", metavar="TEXT", help="Why. It is kept for good, so leave the person's text out."
)
step = click.option("--step", type=int, metavar="N", help="Only if this Waiting step is still the job's last.")
quiet = click.option("--quiet", "-q", is_flag=True, help="Show only the answer, and not the steps towards it.")
one_question = together(agent, row, limits, fleet, quiet, as_json)
