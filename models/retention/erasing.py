"""Erasing a job's text, and every copy of it. Each chain that loses text gains a step that says so."""

import json
from collections import defaultdict
from dataclasses import replace

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    Text,
    case,
    delete,
    exists,
    func,
    literal,
    null,
    select,
    text,
    update,
)

from ...errors import Conflict
from ...trail.encoding import encode_text
from ...trail.erasure import ERASED, digest_of_stand_ins, stand_in
from ...trail.redaction import Redactor
from ...trail.steps import KINDS, Act, Erased, Step
from .. import batches
from ..conditions import among, as_table
from ..intake.submitting import CONVERSATION
from ..queue.appending import append_steps
from ..records import FINISHED, Row, batch_number
from ..selection import Selection, row_fields
from ..tables import batch_steps, jobs, memories, rows, steps
from ..tables import batches as batch_table
from .copies import Erasure, jobs_named_in, plan

CHUNK = 200  # jobs whose steps are in memory at once
Details = dict[str, object]  # of the `erased` step that a chain gains


def erase(connection: Connection, selection: Selection, agreed: Erasure, act: Erased, redactor: Redactor) -> None:
    """`agreed` is the plan that the person was shown. Nothing is erased unless it still holds."""
    by_batch = _lock(connection, agreed)
    now = plan(connection, selection)
    if now.jobs != agreed.jobs or now.quoting != agreed.quoting:
        raise Conflict("More jobs have come to hold this text meanwhile. Nothing was erased. Erase again.")
    connection.execute(text("SET LOCAL reactq.doing = 'erase'"))  # Without this, a trigger refuses to change steps.

    reasons = _reasons_given(connection, list(by_batch))
    quoting_reasons: set[str] = set()  # those that repeat erased text
    for ids in by_batch.values():
        for start in range(0, len(ids), CHUNK):
            query = select(jobs, row_fields.label("fields")).where(among(jobs.c.id, ids[start : start + CHUNK]))
            chunk = list(connection.execute(query))
            texts = _erase_trails(connection, chunk, agreed.quoting, act, redactor)
            quoting_reasons |= {reason for reason in reasons if any(each in reason for each in texts)}
            erased_whole = [job for job in chunk if job.id not in agreed.quoting]
            _erase_columns(connection, erased_whole)
            _erase_rows(connection, erased_whole)
    connection.execute(delete(memories).where(among(memories.c.job, agreed.jobs)))

    for number, ids in by_batch.items():
        details = _erase_from_batch(connection, number, set(ids) - agreed.quoting.keys(), quoting_reasons)
        batches.record(connection, number, replace(act, details=details | {"jobs": len(ids)}), redactor)


def _lock(connection: Connection, agreed: Erasure) -> dict[int, list[int]]:
    """Returns the ids of the jobs that will lose text, by batch."""
    for label in agreed.batches:  # so that no turn or row is added meanwhile
        batches.lock(connection, batch_number(label))
    touched = among(jobs.c.id, [*agreed.jobs, *agreed.quoting])
    query = select(jobs.c.id, jobs.c.batch_id, jobs.c.status).where(touched).order_by(jobs.c.id)
    by_batch: dict[int, list[int]] = defaultdict(list)
    for job, number, status in connection.execute(query.with_for_update(key_share=True)):
        if status == "running":
            raise Conflict(f"Job {job} is running. Nothing was erased. Pause or cancel it, and erase again.")
        by_batch[number].append(job)
    return by_batch


def _reasons_given(connection: Connection, numbers: list[int]) -> set[str]:
    """The reasons, in words, for these batches' pauses and for the acts on them."""
    payloads = connection.scalars(select(batch_steps.c.payload).where(among(batch_steps.c.batch, numbers)))
    reasons = [json.loads(payload).get("reason") for payload in payloads]
    reasons += connection.scalars(select(batch_table.c.paused).where(among(batch_table.c.id, numbers)))
    return {reason for reason in reasons if reason}


def _swap_payloads(connection: Connection, owner: Column[int], doomed: dict[int, list[Row]]) -> dict[int, Details]:
    """Put stand-ins in the place of these steps, which are listed by `owner`: their job or their batch."""
    details: dict[int, Details] = {}
    owners: list[int] = []
    seqs: list[int] = []
    payloads: list[str] = []
    for number, own in doomed.items():
        stand_ins: dict[int, str] = {}
        for step in own:
            replacement = stand_in(step.kind, step.payload)
            if replacement != step.payload:
                stand_ins[step.seq] = replacement
        details[number] = {"steps": list(stand_ins), "left": digest_of_stand_ins(list(stand_ins.values()))}
        owners += [number for _ in stand_ins]
        seqs += stand_ins.keys()
        payloads += stand_ins.values()
    if seqs:
        table = owner.table
        new = as_table(owner=(BigInteger, owners), seq=(Integer, seqs), payload=(Text, payloads))
        digest = func.sha256(table.c.salt.concat(func.convert_to(table.c.payload, "UTF8")))
        chosen = update(table).where(among(owner, list(doomed)), owner == new.c.owner, table.c.seq == new.c.seq)
        connection.execute(chosen.values(payload=new.c.payload, salt=null(), digest=digest))
    return details


def _erase_trails(
    connection: Connection, chunk: list[Row], quoting: dict[int, list[int]], act: Erased, redactor: Redactor
) -> set[str]:
    """A job in `quoting` loses only the steps listed there. Returns the texts that acts on a batch may repeat."""
    doomed: dict[int, list[Row]] = {job.id: [] for job in chunk}
    texts: set[str | None] = set()
    for job in chunk:
        if job.id not in quoting:
            texts |= {job.question, job.error}
    readable = (
        select(steps.c.job, steps.c.seq, steps.c.kind, steps.c.payload)
        .where(among(steps.c.job, list(doomed)), steps.c.salt.is_not(None), steps.c.kind != "erased")
        .order_by(steps.c.job, steps.c.seq)
    )
    for step in connection.execute(readable).all():
        is_erased_whole = step.job not in quoting
        if is_erased_whole or step.seq in quoting[step.job]:
            doomed[step.job].append(step)
        if is_erased_whole and issubclass(KINDS[step.kind], Act):
            texts.add(json.loads(step.payload).get("reason"))

    details = _swap_payloads(connection, steps.c.job, doomed)
    acts: list[list[Step]] = [[replace(act, details=details[job] | {"whole": job not in quoting})] for job in doomed]
    append_steps(connection, chunk, acts, redactor)
    return {each for each in texts if each}


def _erase_columns(connection: Connection, erased: list[Row]) -> None:
    blank = literal(encode_text(ERASED), Text)
    is_finished = jobs.c.status.in_(FINISHED)
    values = {
        "erased": True,
        "question": blank,
        "answer": case((jobs.c.status == "answered", blank)),
        "error": case((jobs.c.status == "failed", blank)),
        "status": case((is_finished, jobs.c.status), else_="cancelled"),
        "finished_at": case((is_finished, jobs.c.finished_at), else_=func.now()),
        **dict.fromkeys(("inputs", "former_row", "value", "key", "request", "requested"), null()),
    }
    connection.execute(update(jobs).where(among(jobs.c.id, [job.id for job in erased])).values(values))


def _erase_rows(connection: Connection, erased: list[Row]) -> None:
    """Each input row keeps its columns, with null in them. The jobs are all of one batch."""
    with_rows = [job for job in erased if job.fields]
    if not with_rows:
        return
    positions = [job.position for job in with_rows]
    blanks = [encode_text(dict.fromkeys(job.fields)) for job in with_rows]
    new = as_table(position=(Integer, positions), fields=(Text, blanks))
    own = (rows.c.batch_id == with_rows[0].batch_id) & among(rows.c.position, positions)
    connection.execute(update(rows).where(own, rows.c.position == new.c.position).values(fields=new.c.fields))


def _erase_from_batch(connection: Connection, number: int, ids: set[int], quoting_reasons: set[str]) -> Details:
    """Erase what a batch's own chain and columns hold of these jobs."""
    batch = batches.lock(connection, number)
    nothing_left = not connection.scalar(select(exists().where(jobs.c.batch_id == number, ~jobs.c.erased)))
    # The digest of `ask`'s one question, or of a file of erased ones, would confirm a guess.
    drops_digest = nothing_left and batch.source_digest != CONVERSATION

    def must_go(words: str | None, met_by: int | None) -> bool:
        """A worker's reason says which job met it. Any other is free text, which may name jobs."""
        if not words:
            return False
        about = {met_by} if met_by else jobs_named_in(words)
        return nothing_left or words in quoting_reasons or not ids.isdisjoint(about)

    def holds_text(step: Row) -> bool:
        if drops_digest and step.kind == "submitted":
            return True
        act = json.loads(step.payload)
        details = act.get("details", {})
        if act.get("reason") and not ids.isdisjoint(details.get("ids", ())):
            return True
        return must_go(act.get("reason"), details.get("why", {}).get("job"))

    changes: dict[str, str | None] = {}
    if must_go(batch.paused, batch.pause_job):
        changes |= {"paused": ERASED, "pause_code": None, "pause_job": None}
    if drops_digest:
        changes["source_digest"] = None
    if changes:
        connection.execute(update(batch_table).where(batch_table.c.id == number).values(changes))

    readable = (
        select(batch_steps)
        .where(batch_steps.c.batch == number, batch_steps.c.salt.is_not(None), batch_steps.c.kind != "erased")
        .order_by(batch_steps.c.seq)
    )
    doomed = [step for step in connection.execute(readable) if holds_text(step)]
    return _swap_payloads(connection, batch_steps.c.batch, {number: doomed})[number]
