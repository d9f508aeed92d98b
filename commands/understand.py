"""Commands that help to understand trails: search, check, report."""

import shutil
import sys
from collections import Counter
from typing import Any

import click

from . import bundles, completion, options
from .inspect import LISTED, limit
from .options import open_client
from .views import output
from .views.output import count


@click.command()
@click.argument("text", required=False)
@click.option("--batch", metavar="BATCH", callback=bundles.refuse, help="Only this batch.")
@click.option(
    "--kind",
    multiple=True,
    metavar="KIND",
    shell_complete=completion.step_kinds,
    help="Only such steps, as in observation. May be repeated.",
)
@click.option("--tool", multiple=True, metavar="NAME", help="Only this tool's calls and results. May be repeated.")
@options.status
@options.since
@options.until
@limit
@click.option("--index", type=click.Choice(["build", "drop"]), help="An index speeds up search and slows recording.")
@options.as_json
def search(text: str | None, index: str | None, limit: int | None, as_json: bool, **filters: Any) -> None:
    """Find text in all trails, newest job first.

    TEXT is taken literally, in any case.
    """
    if (text is None) == (index is None):
        raise click.UsageError("Give either TEXT or --index.")
    client = open_client()
    if text is None:
        client.build_search_index() if index == "build" else client.drop_search_index()
        if as_json:
            return output.print_json({"indexed": index == "build"})
        built = "The index is ready. Recording steps is slower until `reactq search --index drop`."
        return output.say(built if index == "build" else "There is no index now.")
    if as_json:
        return output.print_json_list(client.search(text, limit=limit, **filters))
    found = list(client.search(text, limit=limit or LISTED + 1, **filters))
    rows = [[m.batch, m.job, m.seq, m.kind, m.tool, m.excerpt] for m in found[: limit or LISTED]]
    output.print_table(["BATCH", "JOB", "STEP", "KIND", "TOOL", "TEXT"], rows, "No steps match.")
    output.say_if_cut(len(rows), len(found))


@click.command()
@click.argument("batch", shell_complete=completion.files)
@click.option(
    "--kind",
    multiple=True,
    metavar="KIND",
    shell_complete=completion.one_of(completion.FINDINGS),
    help="Only such findings, as in loop. May be repeated.",
)
@limit
@options.as_json
def check(batch: str, kind: tuple[str, ...], limit: int | None, as_json: bool) -> None:
    """List unsupported answers, invented observations and loops.

    No model is called. A finding is a reason to read the step, not proof of a wrong answer. BATCH may be a bundle's
    file.
    """
    if bundles.names_a_bundle(batch):
        found = list(bundles.open_bundle(batch).check(kind=kind))
    else:
        found = list(open_client().check(batch, kind=kind))
    if as_json:
        return output.print_json_list(found[:limit])
    shown = found[: limit or LISTED]
    for each in shown:
        place = click.style(f"job {each.job} step {each.seq}".ljust(18), bold=True)
        label, detail = f"{place} {click.style(f'{each.kind:21}', fg='yellow')} ", " ".join(each.detail.split())
        if sys.stdout.isatty() and shutil.get_terminal_size().columns < 80:  # no room beside the label
            output.show(label)
            label = "  "
        output.show_beside(label, detail)
    if not found:
        return output.say("No findings.")
    kinds = ", ".join(f"{number:,} {name}" for name, number in Counter(each.kind for each in found).most_common())
    output.say(f"{count(len(found), 'finding')} in {count(len({each.job for each in found}), 'job')}: {kinds}.")
    output.say_if_cut(len(shown), len(found))


@click.command()
@click.argument("batch", shell_complete=completion.files)
@options.destination("Default: report.html.", default="report.html")
@options.trusted_keys
@options.as_json
def report(batch: str, destination: str, keys: tuple[str, ...], as_json: bool) -> None:
    """Write a batch as one HTML file that works offline.

    BATCH may be a bundle's file. The page says whether the record verifies, and the exit code is 5 if not.
    """
    from ..client import report_bundle

    if bundles.names_a_file(batch) or bundles.names_a_bundle(batch):
        path = report_bundle(batch, destination, *keys)
    elif keys:
        raise click.UsageError("--key is for a bundle. For batches, list keys under trusted_keys in the settings.")
    else:
        path = open_client().report(batch, destination)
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


COMMANDS = [search, check, report]
