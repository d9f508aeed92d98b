"""Where a job's text has gone: the other jobs, steps and memories that repeat it."""

from collections import defaultdict
from dataclasses import dataclass, replace

from sqlalchemy import ARRAY, ColumnElement, Connection, Text, func, select, union

from ..conditions import among, opens_with
from ..records import FINISHED, batch_label
from ..selection import Selection, is_left_out
from ..tables import jobs, memories, steps

# `recall` ends each note with "(job N, DATE)", and an `examples` step lists its jobs.
_CITATION = r'\(job (\d{1,18}), \d{4}-|"jobs":\[([\d,]+)\]'
_IS_RETRY_OR_FORK = opens_with("retried", "forked")


@dataclass(frozen=True)
class Erasure:
    """What an erasure takes."""

    jobs: list[int]  # all their text: those that were named, and those that repeat it
    unfinished: list[int]  # of those, the ones that it cancels
    quoting: dict[int, list[int]]  # by job: steps that quote their rated cases or notes
    memories: int
    batches: list[str]
    same_question: list[int]  # these are left alone, as they may be another person's


def with_parts(connection: Connection, job: int) -> set[int]:
    """A job, with those in its batch whose trails are part of its own: earlier tries, and children."""
    found, new = set[int](), {job}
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

    whole, touched = among(jobs.c.id, ids), among(jobs.c.id, [*ids, *quoting])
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
    cited = func.regexp_matches(steps.c.payload, _CITATION, "g", type_=ARRAY(Text))
    # An observation has no name where no tool ran, as when a fork reuses what the original job recalled.
    may_be_recalled = (steps.c.kind == "observation") & (func.coalesce(steps.c.name, "recall") == "recall")
    may_quote = (steps.c.kind == "examples") | may_be_recalled
    query = select(steps.c.job, steps.c.seq, cited).where(may_quote, steps.c.salt.is_not(None))
    found: dict[int, set[int]] = defaultdict(set)
    for job, seq, (note, cases) in connection.execute(query, execution_options={"yield_per": 1000}):
        if job not in ids and ids.intersection(map(int, filter(None, (note or cases).split(",")))):
            found[job].add(seq)
    return {job: sorted(seqs) for job, seqs in sorted(found.items())}
