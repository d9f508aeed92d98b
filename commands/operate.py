"""Commands that set up and run the machinery: worker, init, doctor, migrate, services."""

import contextlib
import time
from pathlib import Path

import click

from ..errors import InputError, ReactqError
from . import options
from .options import open_client
from .views import output


@click.command()
@options.pool
def worker(processes: int | None, concurrency: int | None) -> None:
    """Work on every batch, until stopped.

    Ctrl-C or TERM lets calls in flight finish and hands the rest back. Logs are JSON lines on standard error.
    """
    client = open_client()
    with (
        contextlib.suppress(KeyboardInterrupt),
        client.workers(processes=processes, concurrency=concurrency) as workers,
    ):
        while True:
            workers.check()
            time.sleep(0.5)
            with contextlib.suppress(ReactqError):  # the workers log that it is away
                client.servers.revive()


@click.command()
@click.option("--model", "-m", metavar="PROVIDER:MODEL", help="The model to write into the settings.")
def init(model: str | None) -> None:
    """Write a commented reactq.toml in this folder."""
    import json

    text = Path(__file__).with_name("starter.toml").read_text("utf-8")
    if model:
        text = text.replace('# model = "deepseek:deepseek-flash"', f"model = {json.dumps(model)}")
    try:
        with open("reactq.toml", "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError("reactq.toml exists already, and is left as it is.") from None
    output.say(
        f"Wrote reactq.toml. {'' if model else 'Choose a model in it. '}Put its key in .env, then run `reactq doctor`."
    )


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


@click.group()
def services() -> None:
    """Start, check or stop the private Postgres and Redis."""


@services.command()
@options.as_json
def start(as_json: bool) -> None:
    """Start them, fetching them if need be. Other commands do so too."""
    servers = open_client().servers
    servers.revision()
    servers.check_redis()
    click.get_current_context().invoke(status, as_json=as_json)


@services.command()
@options.as_json
def status(as_json: bool) -> None:
    """Say whether they are running, and where."""
    found = open_client().servers.describe()
    if as_json:
        return output.print_json(found)
    for name, url in (("postgres", found["database_url"]), ("redis", found["redis_url"])):
        output.show(output.safe(f"{name:9} {found[name]:9} {url}"))


@services.command()
def stop() -> None:
    """Stop them, and any embedded model. The data stays."""
    open_client().servers.private.stop()
    output.say("The private servers are stopped.")


COMMANDS = [worker, init, doctor, migrate, services]
