"""`reactq stats`."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from .common import bundles, options
from .common.connecting import open_client
from .views import output, usage

if TYPE_CHECKING:
    from ..models.records import Worker


@click.command()
@click.argument("batch", required=False, callback=bundles.refuse)
@options.since
@options.as_json
def stats(batch: str | None, since: datetime | None, as_json: bool) -> None:
    """Show calls, latency and cost by model and tool, and the live workers."""
    client = open_client()
    calls = client.stats(batch, since)
    workers = [_describe(worker) for worker in client.live_workers()]
    if as_json:
        models = [each for each in calls if each["type"] == "model"]
        tools = [each for each in calls if each["type"] == "tool"]
        output.print_json({"models": models, "tools": tools, "workers": workers})
    else:
        usage.print_calls(calls)
        output.show("")
        usage.print_workers(workers)


def _describe(worker: "Worker") -> dict[str, Any]:
    return {
        "id": worker.id,
        "host": worker.host,
        "pid": worker.pid,
        "version": worker.version,
        "started_at": worker.started_at,
        "jobs": sum(report.jobs for report in worker.batch_reports()),
    }
