"""Where a job's text has gone: the other jobs, steps and memories that repeat it."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select, union
from sqlalchemy.dialects.postgresql import JSONB

from ...agent.snapshot import READ_MORE
from ..conditions import among, opens_with
from ..records import FINISHED, batch_label
from ..selection import Selection, is_left_out
from ..tables import jobs, memories, old_quotes, steps

StepPlace = tuple[int, int]  # a step's job, and its number in that job's trail
_PAGE = 1000  # steps in memory at once
_PASSAGE = 20  # This many characters tell which result a `read_more` went on with.
_IS_RETRY_OR_FORK = opens_with("retried", "forked")


@dataclass(frozen=True)
class Erasure:
    """What an erasure takes."""

    jobs: list[int]  # These lose all their text: those that were named, and those that repeat it.
    unfinished: list[int]  # of those, the ones that it cancels
    quoting: dict[int, list[int]]  # by job: steps that quote their rated cases or notes
    memories: int
    batches: list[str]
    same_question: list[int]  # these are left alone, as they may be another person's


def jobs_named_in(free_text: str) -> set[int]:
    """A person may write "job 12" in a reason, or in an observation that they edit."""
    return {int(number) for number in re.findall(r"\bjob ([0-9]{1,18})\b", free_text, re.IGNORECASE)}


def with_parts(connection: Connection, job: int) -> set[int]:
    """A job, with those whose trails are part of its own: those that it retries or forks, and its children."""
    found: set[int] = set()
    new = {job}
    while new:
        found |= new
        earlier = select(jobs.c.continues).where(among(jobs.c.id, list(new)), _IS_RETRY_OR_FORK)
        children = select(jobs.c.id).where(among(jobs.c.parent, list(new)))
        new = set(connection.scalars(union(earlier, children))) - found
    return found


def plan(connection: Connection, selection: Selection) -> Erasure:
    if selection.is_whole_batches:
        chosen = selection.has_batch(jobs.c.batch_id)
    else:
        chosen = replace(selection, left_out=True).condition()
    ids = _with_relatives(connection, set(connection.scalars(select(jobs.c.id).where(chosen))))
    quoting = _quoting_steps(connection, set(ids))

    def find(*conditions: ColumnElement[bool]) -> list[int]:
        return list(connection.scalars(select(jobs.c.id).where(*conditions).order_by(jobs.c.id)))

    whole = among(jobs.c.id, ids)
    touched = among(jobs.c.id, [*ids, *quoting])
    questions = select(jobs.c.question).where(whole, ~jobs.c.erased).correlate(None)
    numbers = connection.scalars(select(jobs.c.batch_id).where(touched).distinct().order_by(jobs.c.batch_id))
    return Erasure(
        jobs=ids,
        unfinished=find(whole, jobs.c.status.not_in(FINISHED)),
        quoting=quoting,
        memories=connection.execute(select(func.count()).where(among(memories.c.job, ids))).scalar_one(),
        batches=list(map(batch_label, numbers)),
        same_question=find(~whole, jobs.c.question.in_(questions)),
    )


def without_known_rows(connection: Connection, selection: Selection, taken: list[int]) -> list[int]:
    """The jobs that a filter on columns may have missed, because their rows left the batch under format 1."""
    if not selection.where:
        return []
    unfiltered = replace(selection, where={}, left_out=True).condition()
    unknown = is_left_out, jobs.c.former_row.is_(None), ~among(jobs.c.id, taken)
    return list(connection.scalars(select(jobs.c.id).where(unfiltered, *unknown).order_by(jobs.c.id)))


def _with_relatives(connection: Connection, new: set[int]) -> list[int]:
    """A parent wrote its child's question and read its answer; retries, forks and later turns were sent both."""
    found: set[int] = set()
    while new:
        found |= new
        ids = list(new)
        relatives = union(
            select(jobs.c.id).where(among(jobs.c.parent, ids)),
            select(jobs.c.id).where(among(jobs.c.continues, ids)),
            select(jobs.c.parent).where(among(jobs.c.id, ids), jobs.c.parent.is_not(None)),
            select(jobs.c.continues).where(among(jobs.c.id, ids), _IS_RETRY_OR_FORK),
        )
        new = set(connection.scalars(relatives)) - found
    return sorted(found)


def _quoting_steps(connection: Connection, ids: set[int]) -> dict[int, list[int]]:
    """By job, the steps of other jobs that hold these jobs' text."""
    places = _first_quotations(connection, ids)
    places |= _repeated_quotations(connection, places)
    found: dict[int, list[int]] = defaultdict(list)
    for job, seq in sorted(places):
        if job not in ids:
            found[job].append(seq)
    return dict(found)


def _first_quotations(connection: Connection, ids: set[int]) -> set[StepPlace]:
    """The rated cases and the recalled notes of these jobs, and the edited observations that name them."""
    examples = _readable(_field("jobs")).where(steps.c.kind == "examples")
    recalled = _readable(_field("quotes")).where(_is_observation_with("quotes"))
    edited = _readable(_field("text")).where(steps.c.name.is_(None), _is_observation_with("edited"))
    of_old_formats = _readable().join(old_quotes, (old_quotes.c.job == steps.c.job) & (old_quotes.c.seq == steps.c.seq))

    found: set[StepPlace] = set()
    for query in (examples, recalled):
        for job, seq, quoted in connection.execute(query, execution_options={"yield_per": _PAGE}):
            if not ids.isdisjoint(quoted):
                found.add((job, seq))
    for job, seq, text in connection.execute(edited):
        if not ids.isdisjoint(jobs_named_in(text)):
            found.add((job, seq))
    for job, seq in connection.execute(of_old_formats.where(among(old_quotes.c.quoted, list(ids)))):
        found.add((job, seq))
    return found


def _repeated_quotations(connection: Connection, first: set[StepPlace]) -> set[StepPlace]:
    """The observations that repeat one of those steps with no tool run: a fork reuses it, or the model reads on."""
    if not first:
        return set()
    family = select(jobs.c.id).where(among(jobs.c.id, list({job for job, _ in first}))).cte(recursive=True)
    family = family.union(select(jobs.c.id).join(family, jobs.c.continues == family.c.id))
    observations = (
        _readable(_field("tool"), _field("text"), _field("reused_from"))
        .where(steps.c.job.in_(select(family.c.id)), steps.c.kind == "observation")
        .order_by(steps.c.job, steps.c.seq)  # An original comes before its repeats.
    )
    quotations: set[str] = set()
    found: set[StepPlace] = set()
    for job, seq, tool, text, reused_from in connection.execute(observations, execution_options={"yield_per": _PAGE}):
        if (job, seq) in first:
            quotations.add(text)
            continue
        is_reused = reused_from is not None and text in quotations
        reads_on = tool == READ_MORE.name and any(text[:_PASSAGE] in quotation for quotation in quotations)
        if is_reused or reads_on:
            found.add((job, seq))
    return found


def _field(name: str) -> ColumnElement[Any]:
    return func.jsonb_extract_path(func.reactq_json(steps.c.payload), name, type_=JSONB)


def _readable(*columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """The place of each step that has not been erased, and these columns of it."""
    return select(steps.c.job, steps.c.seq, *columns).where(steps.c.salt.is_not(None))


def _is_observation_with(field: str) -> ColumnElement[bool]:
    """It parses no payload. A quotation mark within a string is escaped, so only a field's name can match."""
    return (steps.c.kind == "observation") & (func.strpos(steps.c.payload, f',"{field}":') > 0)
