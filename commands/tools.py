"""`reactq tools`."""

import click

from .common import options
from .common.options import open_client
from .views import output
from .views.output import safe


@click.command()
@options.as_json
def tools(as_json: bool) -> None:
    """List the built-in tools and your own."""
    found = open_client().tools()
    if as_json:
        return output.print_json_list(found)
    for tool in found:
        arguments = ", ".join(tool["parameters"].get("properties", {}))
        facts = ["read-only" if tool["read_only"] else "has side effects"]
        facts += [f"via {tool['provider']}"] if tool["provider"] else []
        facts += [f"used by {', '.join(tool['agents'])}"] if tool["agents"] else []
        signature = click.style(safe(f"{tool['name']}({arguments})"), bold=True)
        output.show(signature)
        output.show_beside("    ", tool["description"])
        for line in output.wrap(safe("; ".join(facts)), 4):
            output.show(click.style(f"    {line}", dim=True))
