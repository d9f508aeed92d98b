"""`reactq check`."""

import shutil
import sys
from collections import Counter

import click

from .common import bundles, completion, options
from .common.options import LISTED, open_client
from .views import output
from .views.output import count


@click.command()
@click.argument("batch", shell_complete=completion.files)
@click.option(
    "--kind",
    multiple=True,
    metavar="KIND",
    shell_complete=completion.one_of(completion.FINDINGS),
    help="Only such findings, as in loop. May be repeated.",
)
@options.limit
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
