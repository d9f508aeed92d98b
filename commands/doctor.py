"""`reactq doctor`."""

import click

from . import deferred, exit_codes
from .common import options
from .common.connecting import open_client
from .views import output


@click.command()
@click.option("--worker", is_flag=True, help="Only check that a worker on this host is alive, as a health check.")
@options.as_json
def doctor(worker: bool, as_json: bool) -> None:
    """Check the servers, models, keys and tools, at no cost."""
    checks = []
    for check in deferred.run_checks(open_client(), only_worker=worker):
        checks.append(check)
        if not as_json:  # Each is printed as it comes, since a check may wait on the network.
            mark = click.style("ok  ", fg="green") if check.ok else click.style("FAIL", fg="red")
            output.show_beside(f"{mark} ", f"{check.name}: {check.detail}")
    if as_json:
        output.print_json_list(checks)
    if not all(check.ok for check in checks):
        click.get_current_context().exit(exit_codes.ERROR)
