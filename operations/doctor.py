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
from ..upstream.providers.key_check import check_key
from ..upstream.providers.provider import find_provider
from ..upstream.providers.reachability import check_model
from .agents import build_snapshot, check_providers
from .context import Context
from .inspecting import list_batches
from .workers import live_workers


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


def diagnose(context: Context) -> Iterator[Check]:
    checks: dict[str, Callable[[Context], str]] = {"postgres": _postgres, "redis": _redis}
    checks |= {f"agent {name}": partial(_agent, name) for name in context.settings.agents or ["default"]}
    for name, check in checks.items():
        try:
            with context.settings.environment_applied():  # which may name a proxy
                detail = check(context)
            yield Check(name, True, detail)
        except ReactqError as error:
            yield Check(name, False, context.redactor.text(str(error)))
    with contextlib.suppress(ReactqError):  # the check of Postgres has said why
        yield from _unserved_batches(context)


def worker_here(context: Context) -> Check:
    count = sum(worker.host == socket.gethostname() for worker in _project_workers(context))
    return Check("worker", count > 0, f"{count} worker process(es) on this host hold a lease")


def _project_workers(context: Context) -> list[Worker]:
    return [worker for worker in live_workers(context) if worker.project == context.settings.project]


def _unserved_batches(context: Context) -> Iterator[Check]:
    """The project's batches whose jobs wait for a worker that is not there, or that cannot serve them."""
    alive = live_workers(context)
    for batch in reversed(list_batches(context)):
        if batch.settled or not batch.belongs_to(context.settings.project):
            continue
        eligible = [worker for worker in alive if worker.may_serve(batch.number, batch.project, batch.queue)]
        reports = [worker.report.get(str(batch.number), {}) for worker in eligible]
        if all("declined" in report for report in reports):
            why = (
                f"One cannot, as {reports[0]['declined']}"
                if reports
                else f"Run `{_worker_command(batch)}`, or `cancel` it"
            )
            lack = f"no worker can serve its {batch.jobs - batch.finished:,} unfinished job(s)"
            yield Check(f"batch {batch.id}", False, f"{lack}. {why.rstrip('.')}.")


def _worker_command(batch: Batch) -> str:
    return "reactq worker" if batch.queue == DEFAULT_QUEUE else f"reactq worker --queue {batch.queue}"


def _postgres(context: Context) -> str:
    with context.servers.transaction() as connection:
        version, fsync, commits = (
            connection.scalar(text(f"SHOW {name}")) for name in ("server_version", "fsync", "synchronous_commit")
        )
        if database.is_read_only(connection):
            raise ReactqError(
                "It is read-only, for this role at least: batches can be inspected, but none can run. "
                "Set REACTQ_DATABASE_URL to the primary server, with a role that may write."
            )
    if "postgres" in context.servers.private_names and context.servers.private.is_disk_full():
        raise ReactqError(f"The disk that holds {context.settings.home} is full. Free some space.")
    for report in (report for worker in live_workers(context) for report in worker.report.values()):
        if "database_trouble" in report:
            raise ReactqError(f"It does not take a worker's writes: {report['database_trouble']}")
    if "off" in (fsync, commits):
        raise ReactqError(
            "fsync or synchronous_commit is off, so a crash can lose steps that were paid for. Turn both on."
        )
    private = ", private" if "postgres" in context.servers.private_names else ""
    return f"version {version}{private}, durable commits, {len(_project_workers(context))} worker process(es)"


def _redis(context: Context) -> str:
    version = context.servers.check_redis(for_writing=True)
    return f"version {version}{', private' if 'redis' in context.servers.private_names else ''}"


def _agent(name: str, context: Context) -> str:
    agent = build_snapshot(context.settings, name, context.redactor)
    notes: list[str] = []
    check_providers(context.settings, agent, notes.append)
    for model in agent.models:
        provider = find_provider(context.settings, model.provider)
        state = "is loaded" if provider.family == "local" else check_model(provider, model.name, context.redactor)
        check_key(provider, model.name, context.redactor)
        notes.insert(0, f"{model} {state}")
    notes.append(f"tools: {', '.join(tool.name for tool in agent.tools) or 'none'}")
    if context.prices.lines_to_add(agent):
        notes.append("a price is unknown, so costs will be too")
    return "; ".join(notes)
