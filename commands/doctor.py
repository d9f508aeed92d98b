"""`reactq doctor`."""

import click

from .common import options
from .common.options import open_client
from .views import output


@click.command()
@click.option("--worker", is_flag=True, help="Only check that a worker on this host is alive, as a health check.")
@options.as_json
def doctor(worker: bool, as_json: bool) -> None:
    """Check the servers, models, keys and tools, at no cost."""
    from ..operations.doctor import diagnose, worker_here

    client = open_client()
    checks = []
    for check in [worker_here(client.context)] if worker else diagnose(client.context):
        checks.append(check)
        if not as_json:
            mark = click.style("ok  ", fg="green") if check.ok else click.style("FAIL", fg="red")
            output.show_beside(f"{mark} ", f"{check.name}: {check.detail}")
    if as_json:
        output.print_json_list(checks)
    click.get_current_context().exit(0 if all(check.ok for check in checks) else 1)
