"""Checks on this installation. None of them costs money."""

import contextlib
import socket
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from sqlalchemy import text

from ..errors import ReactqError
from ..models import database
from ..models.records import DEFAULT_QUEUE, Batch, Worker
from ..upstream.provider_checks import check_key, check_model
from ..upstream.providers.provider import find_provider
from .agent_setup.providers import check_providers
from .agent_setup.snapshots import build_snapshot
from .context import Context
from .forecasts import eligible_workers
from .inspecting import list_batches
from .lookup import is_own
from .workers import live_workers


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


def diagnose(context: Context) -> Iterator[Check]:
    yield _run_check(context, "postgres", _check_postgres)
    yield _run_check(context, "redis", _check_redis)
    for name in context.settings.agents or ["default"]:
        yield _run_check(context, f"agent {name}", partial(_check_agent, name=name))
    with contextlib.suppress(ReactqError):  # The check of Postgres has said what is wrong.
        yield from _unserved_batches(context)


def worker_here(context: Context) -> Check:
    count = sum(worker.host == socket.gethostname() for worker in _project_workers(context))
    return Check("worker", count > 0, f"{count} worker process(es) on this host hold a lease")


def _run_check(context: Context, name: str, check: Callable[[Context], str]) -> Check:
    """A check returns what it found, or raises with what is wrong."""
    try:
        with context.settings.environment_applied():  # The environment may name a proxy.
            return Check(name, True, check(context))
    except ReactqError as error:
        return Check(name, False, context.redactor.text(str(error)))


def _check_postgres(context: Context) -> str:
    with context.servers.transaction() as connection:
        version = connection.scalar(text("SHOW server_version"))
        fsync = connection.scalar(text("SHOW fsync"))
        synchronous_commit = connection.scalar(text("SHOW synchronous_commit"))
        is_read_only = database.is_read_only(connection)
    if is_read_only:
        raise ReactqError(
            "It is read-only, for this role at least: batches can be inspected, but none can run. "
            "Set REACTQ_DATABASE_URL to the primary server, with a role that may write."
        )
    is_private = "postgres" in context.servers.private_names
    if is_private and context.servers.private.is_disk_full():
        raise ReactqError(f"The disk that holds {context.settings.home} is full. Free some space.")
    for worker in live_workers(context):
        for report in worker.batch_reports():
            if report.database_trouble:
                raise ReactqError(f"It does not take a worker's writes: {report.database_trouble}")
    if "off" in (fsync, synchronous_commit):
        raise ReactqError(
            "fsync or synchronous_commit is off, so a crash can lose steps that were paid for. Turn both on."
        )
    workers = len(_project_workers(context))
    return f"{_describe_server(version, is_private)}, durable commits, {workers} worker process(es)"


def _check_redis(context: Context) -> str:
    version = context.servers.check_redis(for_writing=True)
    return _describe_server(version, is_private="redis" in context.servers.private_names)


def _describe_server(version: str, is_private: bool) -> str:
    return f"version {version}, private" if is_private else f"version {version}"


def _check_agent(context: Context, name: str) -> str:
    agent = build_snapshot(context.settings, name, context.redactor)
    notes: list[str] = []
    check_providers(context.settings, agent, notes.append)
    for model in agent.models:
        provider = find_provider(context.settings, model.provider)
        state = "is loaded" if provider.family == "local" else check_model(provider, model.name, context.redactor)
        check_key(provider, model.name, context.redactor)
        notes.insert(0, f"{model} {state}")
    tool_names = ", ".join(tool.name for tool in agent.tools)
    notes.append(f"tools: {tool_names or 'none'}")
    if context.prices.lines_to_add(agent):
        notes.append("a price is unknown, so costs will be too")
    return "; ".join(notes)


def _unserved_batches(context: Context) -> Iterator[Check]:
    """Yields the project's batches whose jobs wait for a worker that is not there, or that cannot serve them."""
    alive = live_workers(context)
    for batch in reversed(list_batches(context)):
        if batch.settled or not is_own(context, batch):
            continue
        reports = [worker.report_on(batch.number) for worker in eligible_workers(batch, alive)]
        refusals = [report.declined for report in reports if report.declined]
        if len(refusals) < len(reports):
            continue
        if refusals:
            advice = f"One cannot, as {refusals[0].in_words()}".rstrip(".")
        else:
            advice = f"Run `{_worker_command(batch)}`, or `cancel` it"
        unfinished = batch.jobs - batch.finished
        yield Check(f"batch {batch.id}", False, f"no worker can serve its {unfinished:,} unfinished job(s). {advice}.")


def _worker_command(batch: Batch) -> str:
    return "reactq worker" if batch.queue == DEFAULT_QUEUE else f"reactq worker --queue {batch.queue}"


def _project_workers(context: Context) -> list[Worker]:
    return [worker for worker in live_workers(context) if worker.project == context.settings.project]
