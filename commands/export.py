"""`reactq export`."""

from typing import Any

import click

from .common import bundles, options
from .common.options import open_client
from .views import output, progress
from .views.output import count


@click.command()
@click.argument("batch", callback=bundles.refuse)
@options.destination("Where to write. Default: standard output.")
@click.option("--steps", is_flag=True, help="Write every step of every trail, in place of the results.")
@click.option("--bundle", is_flag=True, help="Write a sealed record for `verify`. BATCH may then be one job's id.")
@options.file_format
@click.option("--otlp", "url", metavar="URL", help="Send the trails to this address as OpenTelemetry spans.")
@click.option("--with-text", is_flag=True, help="Put questions, replies and tools' results in the spans.")
@options.as_json
def export(
    batch: str, destination: str | None, steps: bool, bundle: bool, format: str | None, as_json: bool, **otlp: Any
) -> None:
    """Write a batch's results or trails, even while it runs."""
    if otlp["url"] is not None or otlp["with_text"]:
        return export_spans(batch, **otlp, as_json=as_json, to_file=bool(destination or steps or bundle or format))
    to_file = destination not in (None, "-")
    client, format = open_client(), "json" if as_json and not to_file else format
    if bundle or ((destination or "").endswith(".bundle") and not (steps or format)):
        path = client.export_bundle(batch, destination)
    else:
        path = client.export(batch, destination, steps=steps, format=format)
        if not steps and (left_out := progress.left_out(client.left_out(batch))):
            output.say(f"Left out: {left_out}.")
    if path and as_json:
        output.print_json({"path": str(path)})
    elif path:
        output.say(f"Wrote {path}.")


def export_spans(batch: str, url: str | None, with_text: bool, as_json: bool, *, to_file: bool) -> None:
    """`export --otlp`."""
    if url is None or to_file:
        raise click.UsageError("--with-text needs --otlp, and --otlp goes with no option for a file.")
    sent = open_client().export_spans(batch, url, with_text=with_text)
    output.print_json({"spans": sent}) if as_json else output.say(f"Sent {count(sent, 'span')}.")
