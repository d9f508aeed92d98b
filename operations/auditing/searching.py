"""Finds text in trails."""

from collections.abc import Generator
from datetime import datetime

from ...errors import InputError
from ...models.reading import searching
from ...trail.steps import KINDS
from ..context import Context
from ..lookup import BatchRef, find_batch
from ..selecting import Names, as_list, known_names, select_jobs


def search(
    context: Context,
    text: str,
    *,
    batch: BatchRef | None,
    kind: Names,
    tool: Names,
    status: Names,
    since: datetime | None,
    until: datetime | None,
    limit: int | None,
) -> Generator[searching.Match]:
    """A bad argument raises at once, and not when the first match is read."""
    if not text:
        raise InputError("The text to search for is empty.")
    targets = [] if batch is None else [find_batch(context, batch)]
    selection = select_jobs(context, targets, {"status": status}, for_act=False)
    kinds = known_names(kind, [name for name in KINDS if name != "act"], "a kind of step")
    query = searching.Query(text, selection, kinds, as_list(tool), since, until)
    return _stream_matches(context, query, limit)


def _stream_matches(context: Context, query: searching.Query, limit: int | None) -> Generator[searching.Match]:
    with context.servers.transaction() as connection:
        yield from searching.search(connection, query, limit)


def build_index(context: Context) -> None:
    context.servers.run(searching.build_index)


def drop_index(context: Context) -> None:
    context.servers.run(searching.drop_index)
