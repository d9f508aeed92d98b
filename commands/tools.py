"""`reactq tools`."""

import click

from .common import options
from .common.connecting import open_client
from .views import listings, output


@click.command()
@options.as_json
def tools(as_json: bool) -> None:
    """List the built-in tools and your own."""
    found = open_client().tools()
    if as_json:
        output.print_json_list(found)
    else:
        for tool in found:
            listings.print_tool(tool)
