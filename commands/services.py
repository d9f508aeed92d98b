"""`reactq services`."""

import click

from .common import options
from .common.connecting import open_client
from .views import output


@click.group()
def services() -> None:
    """Start, check or stop the private Postgres and Redis."""


@services.command()
@options.as_json
def start(as_json: bool) -> None:
    """Start them, fetching them if need be. Other commands do so too."""
    servers = open_client().servers
    # Using a server starts it.
    servers.revision()
    servers.check_redis()
    click.get_current_context().invoke(status, as_json=as_json)


@services.command()
@options.as_json
def status(as_json: bool) -> None:
    """Say whether they are running, and where."""
    found = open_client().servers.describe()
    if as_json:
        output.print_json(found)
        return
    for name, url in (("postgres", found["database_url"]), ("redis", found["redis_url"])):
        output.show(output.safe(f"{name:9} {found[name]:9} {url}"))


@services.command()
def stop() -> None:
    """Stop them, and any embedded model. The data stays."""
    open_client().servers.private.stop()
    output.say("The private servers are stopped.")
