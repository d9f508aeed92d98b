"""Checks on this installation. None of them costs money."""

import socket
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from sqlalchemy import text

from ..errors import ReactqError
from ..upstream.providers import find_provider
from ..upstream.reachability import check_model
from .agents import build_snapshot, check_providers
from .api import Client


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


def diagnose(client: Client) -> Iterator[Check]:
    checks: dict[str, Callable[[Client], str]] = {"postgres": _postgres, "redis": _redis}
    checks |= {f"agent {name}": partial(_agent, name) for name in client.settings.agents or ["default"]}
    for name, check in checks.items():
        try:
            with client.settings.environment_applied():  # which may name a proxy
                detail = check(client)
            yield Check(name, True, detail)
        except ReactqError as error:
            yield Check(name, False, client.redactor.text(str(error)))


def worker_here(client: Client) -> Check:
    count = sum(worker.host == socket.gethostname() for worker in client.live_workers())
    return Check("worker", count > 0, f"{count} worker process(es) on this host hold a lease")


def _postgres(client: Client) -> str:
    with client.servers.transaction() as connection:
        version, fsync, commits = (
            connection.scalar(text(f"SHOW {name}")) for name in ("server_version", "fsync", "synchronous_commit")
        )
    if "off" in (fsync, commits):
        raise ReactqError(
            "fsync or synchronous_commit is off, so a crash can lose steps that were paid for. Turn both on."
        )
    private = ", private" if "postgres" in client.servers.private_names else ""
    return f"version {version}{private}, durable commits, {len(client.live_workers())} worker process(es)"


def _redis(client: Client) -> str:
    return f"version {client.servers.check_redis()}{', private' if 'redis' in client.servers.private_names else ''}"


def _agent(name: str, client: Client) -> str:
    agent = build_snapshot(client.settings, name, client.redactor)
    notes: list[str] = []
    check_providers(client.settings, agent, notes.append)
    for model in agent.models:
        provider = find_provider(client.settings, model.provider)
        state = "is loaded" if provider.family == "local" else check_model(provider, model.name, client.redactor)
        notes.insert(
            0,
            f"{model} {state}",
        )
    notes.append(f"tools: {', '.join(agent.tools_by_name) or 'none'}")
    if client.prices.lines_to_add(agent):
        notes.append("a price is unknown, so costs will be too")
    return "; ".join(notes)
