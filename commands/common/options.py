"""Options that several commands share, and the client that they all use."""

import gc
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

import click

from ..views import output
from . import completion

if TYPE_CHECKING:
    from ...client import Client

Decorator = Callable[[Any], Any]


class Count(click.ParamType):
    """Like IntRange, which would put its bounds in the help as [1<=x<=1000000000]."""

    name = "integer"

    def __init__(self, least: int, most: int = 10**9) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if re.fullmatch(r"\d{1,3}(,\d{3})+", str(value)):  # as reactq prints counts
            value = value.replace(",", "")
        if not self.least <= (number := click.INT.convert(value, param, ctx)) <= self.most:
            self.fail(f"give a number from {self.least} to {self.most:,}", param, ctx)
        return number


POSITIVE = Count(1)
LISTED = 50
VERIFICATION_FAILED = 5


def open_client(starts_workers: bool = False) -> "Client":
    """Importing is most of a short command's time, so a worker does its own meanwhile, and no garbage is collected."""
    if starts_workers:
        from ...worker.launch import started_ahead

        click.get_current_context().with_resource(started_ahead())
    gc.disable()
    from ...client import Client

    gc.freeze()
    gc.enable()
    client = Client(say=output.say)
    output.redact = client.redactor.text
    return click.get_current_context().with_resource(client)


def together(*decorators: Decorator) -> Decorator:
    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def destination(help: str, **more: Any) -> Decorator:
    names = "--output", "-o", "destination"
    return click.option(*names, metavar="FILE", shell_complete=completion.files, help=help, **more)


def _parse_list(_context: Any, _parameter: Any, text: str | None) -> list[str] | None:
    return None if text is None else [part.strip() for part in text.split(",") if part.strip()]


def parse_time(_context: Any, _parameter: Any, text: str | None) -> datetime | None:
    try:
        if ago := re.fullmatch(r"(\d+)([smhd])", text or ""):
            return datetime.now(UTC) - timedelta(seconds=int(ago[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[ago[2]])
        # An empty value, as from an unset shell variable, is refused: as no filter, it would select every job.
        return None if text is None else datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise click.BadParameter("give a time such as 2027-01-31T18:00, or an age such as 30m, 2h or 7d") from None


def without_empty_filters(given: dict[str, Any]) -> dict[str, Any]:
    """Click gives a flag that was not used as empty, and an act refuses an empty filter."""
    return {name: value for name, value in given.items() if value or name not in ("status", "where")}


def _parse_pairs(_context: Any, _parameter: Any, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("give it as COLUMN=VALUE")
    values: dict[str, str] = {}
    for pair in pairs:
        column, _, value = pair.partition("=")
        if values.setdefault(column, value) != value:
            raise click.BadParameter(f"the column {column!r} was given more than one value; give it one")
    return values


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes = click.option("--yes", "-y", is_flag=True, help="Answer yes to any question.")
since = click.option("--since", metavar="TIME", callback=parse_time, help="Only since a time, or an age such as 2h.")
until = click.option("--until", metavar="TIME", callback=parse_time, help="Only before a time, or an age.")
fleet = click.option("--fleet", is_flag=True, help="Start no workers; leave the jobs to those that are running.")
row = click.option(
    "--row", multiple=True, metavar="COLUMN=VALUE", callback=_parse_pairs, help="A value for tools to read."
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
        "--where", multiple=True, metavar="COLUMN=VALUE", callback=_parse_pairs, help="Only rows with this value."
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
    click.option("--tools", metavar="A,B", callback=_parse_list, help="The tools, in place of the agent's."),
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
        type=Count(0, 10**17),
        metavar="N",
        help="Pause the batch rather than use more tokens than this.",
    ),
    click.option("--priority", type=int, metavar="N", help="Batches with a higher number go first. The default is 0."),
    click.option("--queue", metavar="NAME", help="Leave the jobs to the workers that were started with this --queue."),
)
pool = together(
    click.option(
        "--processes", type=Count(1, 256), metavar="N", help="Worker processes. Default: one a core, up to 4."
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
limit = click.option("--limit", type=POSITIVE, metavar="N", help=f"Default: {LISTED}, or all with --json.")
lasting_reason = click.option(
    "--reason", metavar="TEXT", help="Why. It is kept for good, so leave the person's text out."
)
step = click.option("--step", type=int, metavar="N", help="Only if this Waiting step is still the job's last.")
quiet = click.option("--quiet", "-q", is_flag=True, help="Show only the answer, and not the steps towards it.")
one_question = together(agent, row, limits, fleet, quiet, as_json)
