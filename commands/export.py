"""`reactq export`."""

import click

from .common import bundles, options
from .common.connecting import open_client
from .views import batch_status, output
from .views.numbers import count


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
    batch: str,
    destination: str | None,
    steps: bool,
    bundle: bool,
    format: str | None,
    url: str | None,
    with_text: bool,
    as_json: bool,
) -> None:
    """Write a batch's results or trails, even while it runs."""
    if url is not None or with_text:
        if url is None or destination or steps or bundle or format:
            raise click.UsageError("--with-text needs --otlp, and --otlp goes with no option for a file.")
        _send_spans(batch, url, with_text, as_json)
        return
    client = open_client()
    if as_json and destination in (None, "-"):
        format = "json"
    is_named_as_bundle = destination is not None and destination.endswith(".bundle")
    if bundle or (is_named_as_bundle and not steps and not format):
        path = client.export_bundle(batch, destination)
    else:
        path = client.export(batch, destination, steps=steps, format=format)
        left_out = 0 if steps else client.left_out(batch)
        if left_out:
            output.say(f"Left out: {batch_status.left_out(left_out)}.")
    output.say_written(path, as_json)


def _send_spans(batch: str, url: str, with_text: bool, as_json: bool) -> None:
    sent = open_client().export_spans(batch, url, with_text=with_text)
    if as_json:
        output.print_json({"spans": sent})
    else:
        output.say(f"Sent {count(sent, 'span')}.")
