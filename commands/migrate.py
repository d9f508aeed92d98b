"""`reactq migrate`."""

import click

from .common import options
from .common.connecting import open_client
from .views import output


@click.command()
@options.as_json
def migrate(as_json: bool) -> None:
    """Bring the database's schema up to date.

    On shared servers, no other command changes an existing schema. Stop the older workers first.
    """
    servers = open_client().servers
    revision = servers.migrate()
    if as_json:
        output.print_json({"revision": revision, "migrated": servers.migrated})
    output.say(f"The database {'is now' if servers.migrated else 'was already'} at schema {revision}.")
