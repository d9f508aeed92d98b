"""Reads a caller's targets and filters into the `Selection` that a listing or an act is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypedDict

from ..config.suggestions import check_keywords, suggest
from ..errors import InputError, NotFound
from ..models.records import STATUSES, Batch
from ..models.selection import Selection
from .context import Context
from .lookup import BatchRef, Target, find_batch, find_own_batch, job_id, jobs_by_id

Names = str | Sequence[str]


@dataclass(frozen=True)
class WholeProject:
    """This target stands for every batch of the context's project."""


Targets = Sequence[Target | WholeProject]


class Filters(TypedDict, total=False):
    status: Names
    since: datetime | None  # The job finished at this time or later.
    where: Mapping[str, str]  # The job's row has these values in these columns.


def select_jobs(context: Context, targets: Targets, filters: Filters, *, for_act: bool) -> Selection:
    """Returns the jobs of the named batches, or those with the named ids, that pass the filters.

    With no target, a listing covers the whole database. An act must never reach more than was meant, so it needs a
    target, takes no empty filter, and finds another project's batch only by its id.
    """
    if for_act and not targets:
        raise InputError("Name a batch, or one or more jobs.")
    selection = read_filters(filters)
    if not targets:
        return replace(selection, every_project=True)
    references, ids, is_whole_project = _split_targets(targets)
    _check_jobs_exist(context, ids)
    find = find_own_batch if for_act else find_batch
    named = [find(context, reference) for reference in references]
    if named and not is_whole_project:
        check_columns(named, selection.where)
    if for_act:
        _refuse_empty_filters(filters)
    return replace(
        selection,
        batches=sorted({batch.number for batch in named}),
        project=context.settings.project if is_whole_project else None,
        ids=ids,
    )


def read_filters(filters: Filters) -> Selection:
    """Returns a selection that names no jobs yet. A filter that is not understood is refused, and never skipped."""
    check_keywords(filters, Filters.__annotations__)
    status = filters.get("status", ())
    if not isinstance(status, Iterable):
        raise InputError(f"status takes a status or a list of them, not {status!r}.")
    since = filters.get("since")
    if not isinstance(since, datetime | None):
        raise InputError(f"since takes a datetime, not {since!r}.")
    where = filters.get("where", {})
    if not isinstance(where, Mapping):
        raise InputError(f'where takes columns and their values, as in {{"customer": "C-17"}}, not {where!r}.')
    statuses = known_names(status, STATUSES, "a status")
    # A delegated job has no row and is not usually listed, but whoever looks for waiting jobs must see it.
    return Selection(statuses=statuses, since=since, where=where, children="waiting" in statuses)


def _split_targets(targets: Targets) -> tuple[list[BatchRef], list[int], bool]:
    """Returns the batches, the jobs' ids, and whether the whole project is among the targets."""
    references: list[BatchRef] = []
    ids: list[int] = []
    is_whole_project = False
    for target in targets:
        number = job_id(target)
        if number is not None:
            ids.append(number)
        elif isinstance(target, Batch | str):
            references.append(target)
        elif isinstance(target, WholeProject):
            is_whole_project = True
        else:
            advice = " Pass several jobs one by one, as in *jobs." if isinstance(target, Iterable) else ""
            raise InputError(f"{target!r:.80} is neither a batch nor a job.{advice}")
    return references, ids, is_whole_project


def _check_jobs_exist(context: Context, ids: list[int]) -> None:
    if not ids:
        return
    if missing := set(ids) - jobs_by_id(context, ids).keys():
        raise NotFound(f"There is no job {min(missing)}. `reactq jobs` lists them; batch ids start with b.")


def _refuse_empty_filters(filters: Filters) -> None:
    for name, value in filters.items():
        if value is not None and not value:
            raise InputError(f"{name} is empty. To mean every job, leave it out.")


def check_columns(batches: Sequence[Batch], columns: Iterable[str]) -> None:
    """Refuses a column that none of the batches has."""
    known = list(dict.fromkeys(column for batch in batches for column in batch.columns))
    subject = "The batch has" if len(batches) == 1 else "These batches have"
    for column in columns:
        if column not in known:
            raise InputError(f"{subject} no column {column!r}. {suggest(column, known)}")


def as_list(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def known_names(names: Names, known: Sequence[str], what: str) -> list[str]:
    """Returns the names as a list. `what` completes the error for an unknown one, as in "a status"."""
    names = as_list(names)
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not {what}. {suggest(name, known)}")
    return names
