"""Commands that read: batches, status, jobs, show, stats, tools."""

import json
import sys
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from . import bundles, completion, options, prove
from .options import open_client
from .views import output, progress, trail
from .views.output import amount, safe

if TYPE_CHECKING:
    from ..audit.replay import Request
    from ..client import Batch, Client

LISTED = 50
limit = click.option("--limit", type=options.POSITIVE, metavar="N", help=f"Default: {LISTED}, or all with --json.")


def _named_or_newest(client: "Client", batch: str | None) -> "Batch | None":
    return client.batch(batch) if batch else client.newest_batch()


@click.command()
@limit
@options.as_json
def batches(limit: int | None, as_json: bool) -> None:
    """List batches, newest first."""
    if as_json:
        return output.print_json_list(open_client().batches(limit))
    found = open_client().batches(limit or LISTED + 1)
    rows = [
        [
            *(each.id, each.name or (each.source or "").rpartition("/")[2], each.status, each.jobs),
            *(each.counts["answered"], each.counts["failed"], amount(each.cost), each.model),
            f"{each.created_at.astimezone():%Y-%m-%d %H:%M}",
        ]
        for each in found[: limit or LISTED]
    ]
    headers = ["ID", "NAME OR FILE", "STATUS", "JOBS", "ANSWERED", "FAILED", "COST", "MODEL", "SUBMITTED"]
    output.print_table(headers, rows, "There are no batches yet.", spare=["MODEL", "SUBMITTED"])
    output.say_if_cut(len(rows), len(found))


@click.command()
@click.argument("batch", required=False, callback=bundles.refuse)
@options.as_json
def status(batch: str | None, as_json: bool) -> None:
    """Say how a batch is doing, and what it waits for.

    Without BATCH, the newest one.
    """
    client = open_client()
    if not (named := _named_or_newest(client, batch)):
        return output.print_json(None) if as_json else output.say("There are no batches yet.")
    found = client.status(named)
    if as_json:
        return output.print_json(found)
    caps = [amount(found.max_cost, found.currency)] if found.max_cost is not None else []
    caps += [f"{found.token_budget:,} tokens"] if found.token_budget is not None else []
    unrecorded = f"{progress.unrecorded(found)}, in calls that may have been billed and gave no usage"
    if caps:
        unrecorded += "; they count against the budget"
    ends = datetime.now() + timedelta(seconds=min(found.seconds_left or 0, 10**9))
    lines = {
        "Batch": f"{found.id} ({found.name})" if found.name else found.id,
        "Status": found.status,
        "Jobs": f"{found.jobs:,}: {progress.counts(found)}",
        "Warnings": progress.warned(found),
        "Left out": progress.left_out(client.left_out(found)),
        "Paused": found.paused,
        "Waiting for": "\n".join(found.waiting_for),
        "Pace": progress.pace(found) and f"{progress.pace(found)}, ending about {ends:%a %H:%M}",
        "Spent": progress.recorded(found),
        "Unrecorded": progress.unrecorded(found) and unrecorded,
        "Forecast": found.finished < found.jobs
        and found.forecast_cost
        and f"{amount(found.forecast_cost, found.currency)} in all",
        "Budget": ", ".join(caps),
        "Priority": found.priority,
        "Seal": found.settled and ("signed" if client.is_sealed(found) else "unsealed; `reactq seal` signs it"),
        "Model": found.model,
        "Project": found.project != client.settings.project and found.project,
        "File": found.source,
        "Submitted": f"{found.created_at.astimezone():%Y-%m-%d %H:%M} by {found.submitted_by}, reactq {found.version}",
    }
    for label, value in lines.items():
        if value:
            output.show_beside(click.style(f"{label:13}", bold=True), str(value))


@click.command()
@click.argument("targets", nargs=-1, metavar="[BATCH | JOB...]", shell_complete=completion.files)
@options.filters
@limit
@options.as_json
def jobs(targets: tuple[str, ...], limit: int | None, as_json: bool, **filters: Any) -> None:
    """List jobs with their answers or errors.

    Without BATCH or JOB, those of the newest batch. BATCH may be a bundle's file.
    """
    if targets and bundles.names_a_bundle(targets[0]):
        read = partial(bundles.open_bundle(targets[0]).jobs, *targets[1:], **filters)
    else:
        client = open_client()
        read = partial(client.jobs, *(targets or filter(None, [client.newest_batch()])), **filters)
    if as_json:
        return output.print_json_list(read(limit=limit))
    found = list(read(limit=limit or LISTED + 1))
    rows = [[job.id, job.status, job.steps, job.question, job.answer or job.error] for job in found[: limit or LISTED]]
    output.print_table(["JOB", "STATUS", "STEPS", "QUESTION", "ANSWER OR ERROR"], rows, "No jobs match.")
    output.say_if_cut(len(rows), len(found))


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
    if job or bundles.names_a_file(target) or bundles.names_a_bundle(target):
        if request is None:
            return prove.show_bundle(target, job, full, as_json)
        if not job:
            raise click.UsageError("--request is for one job: reactq show FILE JOB --request N")
        return _print_request(bundles.open_bundle(target).request(job, request))
    client = open_client()
    if request is not None:
        return _print_request(client.request(target, request))
    found = client.job(target) if target.isdigit() else None
    steps = client.acts(target) if not found else client.follow(found) if follow else client.steps(found)
    if as_json and not follow:
        return output.print_json_list(steps)
    if found and not as_json and not follow:
        trail.print_heading(found)
        output.show("")
    steps = steps or [{"seq": 1, "kind": "question", "text": found and found.question}]
    for step in steps if as_json else trail.with_rejected_replies(steps):
        output.print_json(step) if as_json else _print_with_children(client, step, full, deep=not follow)
    if found and follow and not as_json:
        output.show("")
        trail.print_heading(client.job(found))


def _print_request(request: "Request") -> None:
    if sys.stdout.isatty():
        output.show(safe(json.dumps(json.loads(request.body), indent=2, ensure_ascii=False)))
    else:  # byte for byte, so that it can be hashed or sent again
        click.echo(request.body, nl=False)
    output.say(f"It {'matches' if request.matches else 'DOES NOT match'} the hash recorded in step {request.seq}.")
    click.get_current_context().exit(0 if request.matches else prove.VERIFICATION_FAILED)


def _print_with_children(client: "Client", step: dict[str, Any], full: bool, deep: bool, depth: int = 0) -> None:
    trail.print_step(step, full=full, depth=depth)
    if deep and step["kind"] == "delegated":
        for own in trail.with_rejected_replies(client.steps(step["child"])):
            _print_with_children(client, own, full, deep, depth + 1)


@click.command()
@click.argument("batch", required=False, callback=bundles.refuse)
@options.since
@options.as_json
def stats(batch: str | None, since: datetime | None, as_json: bool) -> None:
    """Show calls, latency and cost by model and tool, and the live workers."""
    client = open_client()
    calls = client.stats(batch, since)
    workers: list[dict[str, Any]] = [
        {"id": each.id, "host": each.host, "pid": each.pid, "version": each.version, "started_at": each.started_at}
        | {"jobs": sum(report.get("jobs", 0) for report in each.report.values())}
        for each in client.live_workers()
    ]
    if as_json:
        by_type = {f"{kind}s": [row for row in calls if row["type"] == kind] for kind in ("model", "tool")}
        return output.print_json(by_type | {"workers": workers})
    rows = [
        [
            *(row["name"], row["calls"], output.percent(row["success_rate"]), row["tries"], row["cached"]),
            *(row["p50_ms"], row["p90_ms"], row["p99_ms"], row["mean_wait_ms"]),
            *(row["input_tokens"] + row["output_tokens"], amount(row["cost"])),
        ]
        for row in calls
    ]
    headers = [
        "MODEL OR TOOL",
        "CALLS",
        "OK",
        "TRIES",
        "CACHED",
        "P50 MS",
        "P90 MS",
        "P99 MS",
        "WAIT MS",
        "TOKENS",
        "COST",
    ]
    output.print_table(headers, rows, "No calls have been recorded.", spare=["P90 MS", "TRIES", "CACHED", "P99 MS"])
    output.show("")
    rows = [
        [w["id"], w["host"], w["pid"], w["jobs"], f"{w['started_at'].astimezone():%Y-%m-%d %H:%M}"] for w in workers
    ]
    output.print_table(["WORKER", "HOST", "PID", "JOBS", "STARTED"], rows, "No workers are running.")


@click.command()
@options.as_json
def tools(as_json: bool) -> None:
    """List the built-in tools and your own."""
    found = open_client().tools()
    if as_json:
        return output.print_json_list(found)
    for tool in found:
        arguments = ", ".join(tool["parameters"].get("properties", {}))
        facts = ["read-only" if tool["read_only"] else "has side effects"]
        facts += [f"via {tool['provider']}"] if tool["provider"] else []
        facts += [f"used by {', '.join(tool['agents'])}"] if tool["agents"] else []
        signature = click.style(safe(f"{tool['name']}({arguments})"), bold=True)
        output.show(signature)
        output.show_beside("    ", tool["description"])
        for line in output.wrap(safe("; ".join(facts)), 4):
            output.show(click.style(f"    {line}", dim=True))


COMMANDS = [batches, status, jobs, show, stats, tools]
