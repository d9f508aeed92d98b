"""Finds what a reader should look at in a batch's trails."""

from collections.abc import Generator, Iterable

from ...audit.checks import findings
from ..context import Context
from ..inspecting import trails
from ..lookup import BatchRef, find_batch, snapshot_of
from ..selecting import Names, known_names


def check(context: Context, batch: BatchRef, kind: Names) -> Generator[findings.Finding]:
    found = find_batch(context, batch)
    return of_kinds(findings.check(trails(context, found), snapshot_of(context, found)), kind)


def of_kinds(found: Iterable[findings.Finding], kind: Names) -> Generator[findings.Finding]:
    """With no kind named, every finding passes. An unknown kind raises at once."""
    kinds = known_names(kind, list(findings.KINDS), "a kind of finding")
    return (finding for finding in found if not kinds or finding.kind in kinds)
