"""`reactq stats`."""

from datetime import datetime
from typing import Any

import click

from .common import bundles, options
from .common.options import open_client
from .views import output
from .views.output import amount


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
