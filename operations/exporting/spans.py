"""Sends a batch's trails to an OpenTelemetry collector."""

import contextlib

from ...audit.otel import spans
from ...errors import ReactqError
from ..context import Context
from ..inspecting import trails
from ..lookup import BatchRef, find_batch, snapshot_of


def export_spans(context: Context, batch: BatchRef, url: str, *, with_text: bool) -> int:
    try:
        from ...audit.otel import otlp
    except ModuleNotFoundError:
        install = "pip install opentelemetry-exporter-otlp-proto-http"
        raise ReactqError(f"Exporting over OTLP needs the extra `otel`: {install}") from None
    found = find_batch(context, batch)
    with contextlib.closing(trails(context, found)) as batch_trails:
        made = spans.spans(found, batch_trails, agent=snapshot_of(context, found).name, with_text=with_text)
        with context.settings.environment_applied():  # The environment gives the headers, and may name a proxy.
            sent = otlp.send(made, url, found.version)
    if unfinished := found.jobs - found.finished:
        context.say(f"Unfinished jobs are left out: {unfinished:,} of {found.jobs:,}.")
    return sent
