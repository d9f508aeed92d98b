"""Lists of batches, jobs, steps that match a search, and tools."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from . import output, tables
from .numbers import amount
from .output import safe

if TYPE_CHECKING:
    from ...client import Batch, Job


DEFAULT_LIMIT = 50  # A list is cut at about a screenful, unless --limit says otherwise.


def how_many_to_fetch(limit: int | None) -> int:
    """Without --limit, one more is fetched than is shown, to learn whether to say that the list is cut."""
    return limit or DEFAULT_LIMIT + 1


def print_batches(batches: list["Batch"], limit: int | None) -> None:
    headers = ["ID", "NAME OR FILE", "STATUS", "JOBS", "ANSWERED", "FAILED", "COST", "MODEL", "SUBMITTED"]
    rows = [_batch_row(batch) for batch in batches]
    _print_first(headers, rows, limit, "There are no batches yet.", spare=["MODEL", "SUBMITTED"])


def _batch_row(batch: "Batch") -> list[Any]:
    _, _, file_name = (batch.source or "").rpartition("/")
    return [
        batch.id,
        batch.name or file_name,
        batch.status,
        batch.jobs,
        batch.counts["answered"],
        batch.counts["failed"],
        amount(batch.cost),
        batch.model,
        f"{batch.created_at.astimezone():%Y-%m-%d %H:%M}",
    ]


def print_jobs(jobs: Iterable["Job"], limit: int | None) -> None:
    rows = [[job.id, job.status, job.steps, job.question, job.answer or job.error] for job in jobs]
    _print_first(["JOB", "STATUS", "STEPS", "QUESTION", "ANSWER OR ERROR"], rows, limit, "No jobs match.")


def print_matches(matches: Iterable[Any], limit: int | None) -> None:
    rows = [[match.batch, match.job, match.seq, match.kind, match.tool, match.excerpt] for match in matches]
    _print_first(["BATCH", "JOB", "STEP", "KIND", "TOOL", "TEXT"], rows, limit, "No steps match.")


def _print_first(
    headers: list[str], rows: list[list[Any]], limit: int | None, empty: str, spare: Sequence[str] = ()
) -> None:
    shown = rows[: limit or DEFAULT_LIMIT]
    tables.print_table(headers, shown, empty, spare)
    output.say_if_cut(len(shown), len(rows))


def print_tool(tool: dict[str, Any]) -> None:
    arguments = ", ".join(tool["parameters"].get("properties", {}))
    facts = ["read-only" if tool["read_only"] else "has side effects"]
    if tool["provider"]:
        facts.append(f"via {tool['provider']}")
    if tool["agents"]:
        facts.append(f"used by {', '.join(tool['agents'])}")
    indent = "    "
    output.show(click.style(safe(f"{tool['name']}({arguments})"), bold=True))
    output.show_beside(indent, tool["description"])
    for line in output.wrap(safe("; ".join(facts)), len(indent)):
        output.show(click.style(indent + line, dim=True))
