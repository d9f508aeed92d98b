"""`reactq key`."""

import click

from .common import options
from .common.connecting import open_client
from .views import output


@click.command()
@click.option("--new", is_flag=True, help="Make a new signing key. The old one's seals still verify here.")
@options.as_json
def key(new: bool, as_json: bool) -> None:
    """Print the public key, for an auditor."""
    client = open_client()
    public = client.public_key(new=new)
    if as_json:
        output.print_json({"key": public, "trusted": client.trusted_keys()})
    else:
        output.show(public)
