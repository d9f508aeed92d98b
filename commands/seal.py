"""`reactq seal`."""

from typing import TYPE_CHECKING, Any

import click

from ..errors import ReactqError
from .common import bundles, options
from .common.options import VERIFICATION_FAILED, open_client
from .views import output
from .views.output import count

if TYPE_CHECKING:
    from ..client import Client


@click.command()
@click.argument("batches", nargs=-1, metavar="[BATCH...]", callback=bundles.refuse)
@options.as_json
def seal(batches: tuple[str, ...], as_json: bool) -> None:
    """Sign batches as they stand.

    Without BATCH, all of this project's that have grown since their last seal. A batch that ends is sealed without
    this command, wherever the signing key is at hand.
    """
    client, seals, code = open_client(), list[dict[str, Any]](), 0
    for batch in batches or _unsealed(client):
        try:
            seals.append(says := client.seal(batch))
        except ReactqError as error:
            if error.exit_code != VERIFICATION_FAILED:
                raise
            output.complain(str(error))
            code = VERIFICATION_FAILED
        else:
            output.say(f"b{says['batch']} is sealed: {count(says['jobs'], 'job')}, {count(says['steps'], 'step')}.")
    if as_json:
        output.print_json_list(seals)
    elif not seals and not code:
        output.say("Nothing needs sealing.")
    click.get_current_context().exit(code)


def _unsealed(client: "Client") -> list[str]:
    own = [each for each in reversed(client.batches()) if each.belongs_to(client.settings.project)]
    return [each.id for each in own if not client.is_sealed(each)]
