"""`reactq seal`."""

from typing import TYPE_CHECKING

import click

from ..errors import ReactqError
from . import exit_codes
from .common import bundles, options
from .common.connecting import open_client
from .views import output
from .views.numbers import count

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
    client = open_client()
    seals = []
    any_is_broken = False
    for batch in batches or _unsealed(client):
        try:
            sealed = client.seal(batch)
        except ReactqError as error:
            if error.exit_code != exit_codes.VERIFICATION_FAILED:
                raise
            # One broken batch does not keep the others from being sealed.
            output.complain(str(error))
            any_is_broken = True
            continue
        seals.append(sealed)
        output.say(f"b{sealed['batch']} is sealed: {count(sealed['jobs'], 'job')}, {count(sealed['steps'], 'step')}.")
    if as_json:
        output.print_json_list(seals)
    elif not seals and not any_is_broken:
        output.say("Nothing needs sealing.")
    if any_is_broken:
        click.get_current_context().exit(exit_codes.VERIFICATION_FAILED)


def _unsealed(client: "Client") -> list[str]:
    """Return this project's unsealed batches, oldest first."""
    own = [each for each in reversed(client.batches()) if each.belongs_to(client.settings.project)]
    return [each.id for each in own if not client.is_sealed(each)]
