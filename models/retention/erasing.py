"""Erasing a job's text, and every copy of it. Each chain that loses text gains a step that says so."""

import json
import re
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

from ...errors import InputError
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
from .copies import Erasure, plan

CHUNK = 200  # jobs whose steps are in memory at once
Details = dict[str, object]


def erase(connection: Connection, selection: Selection, agreed: Erasure, act: Erased, redactor: Redactor) -> None:
    for label in agreed.batches:  # so that no turn or row is added meanwhile
        batches.lock(connection, batch_number(label))
    touched = among(jobs.c.id, [*agreed.jobs, *agreed.quoting])
    query = select(jobs.c.id, jobs.c.batch_id, jobs.c.status).where(touched).order_by(jobs.c.id)
    by_batch: dict[int, list[int]] = defaultdict(list)
    for job, number, status in connection.execute(query.with_for_update(key_share=True)):
        if status == "running":
            raise InputError(f"Job {job} is running. Nothing was erased. Pause or cancel it, and erase again.")
        by_batch[number].append(job)
    now = plan(connection, selection)
    if (now.jobs, now.quoting) != (agreed.jobs, agreed.quoting):
        raise InputError("More jobs have come to hold this text meanwhile. Nothing was erased. Erase again.")
    connection.execute(text("SET LOCAL reactq.doing = 'erase'"))
    reasons = _reasons_given(connection, list(by_batch))
    repeating: set[str] = set()  # those of the reasons that repeat erased text
    for ids in by_batch.values():
        for start in range(0, len(ids), CHUNK):
            some = select(jobs, row_fields.label("fields")).where(among(jobs.c.id, ids[start : start + CHUNK]))
            chunk = list(connection.execute(some))
            texts = _erase_trails(connection, chunk, agreed.quoting, act, redactor)
            repeating |= {reason for reason in reasons if any(each in reason for each in texts)}
            _erase_columns(connection, [job for job in chunk if job.id not in agreed.quoting])
    connection.execute(delete(memories).where(among(memories.c.job, agreed.jobs)))
    for number, ids in by_batch.items():
        details = _erase_acts(connection, number, set(ids) - agreed.quoting.keys(), repeating) | {"jobs": len(ids)}
        batches.record(connection, number, replace(act, details=details), redactor)


def _reasons_given(connection: Connection, numbers: list[int]) -> set[str]:
    """For pausing these batches, and for the acts on them."""
    acts = connection.scalars(select(batch_steps.c.payload).where(among(batch_steps.c.batch, numbers)))
    pauses = connection.scalars(select(batch_table.c.paused).where(among(batch_table.c.id, numbers)))
    return set(filter(None, [*(json.loads(payload).get("reason") for payload in acts), *pauses]))


def _swap_payloads(connection: Connection, owner: Column[int], old: dict[int, list[Row]]) -> dict[int, Details]:
    """`old` has the steps of each job or batch. Returns, for each, the details for the step that records it."""
    changes = {
        number: {row.seq: new for row in own if (new := stand_in(row.kind, row.payload)) != row.payload}
        for number, own in old.items()
    }
    if flat := [(number, seq, payload) for number, own in changes.items() for seq, payload in own.items()]:
        owners, seqs, payloads = map(list, zip(*flat, strict=True))
        table, swap = owner.table, as_table(owner=(BigInteger, owners), seq=(Integer, seqs), payload=(Text, payloads))
        digest = func.sha256(table.c.salt.concat(func.convert_to(table.c.payload, "UTF8")))
        chosen = update(table).where(among(owner, list(old)), owner == swap.c.owner, table.c.seq == swap.c.seq)
        connection.execute(chosen.values(payload=swap.c.payload, salt=null(), digest=digest))
    return {n: {"steps": list(own), "left": digest_of_stand_ins(list(own.values()))} for n, own in changes.items()}


def _erase_trails(
    connection: Connection, chunk: list[Row], quoting: dict[int, list[int]], act: Erased, redactor: Redactor
) -> set[str]:
    """Returns the texts that acts on a whole batch may repeat."""
    old: dict[int, list[Row]] = {job.id: [] for job in chunk}
    texts = {each for job in chunk if job.id not in quoting for each in (job.question, job.error)}
    readable = select(steps.c.job, steps.c.seq, steps.c.kind, steps.c.payload).order_by(steps.c.job, steps.c.seq)
    readable = readable.where(among(steps.c.job, list(old)), steps.c.salt.is_not(None), steps.c.kind != "erased")
    for row in connection.execute(readable).all():
        if row.job not in quoting or row.seq in quoting[row.job]:
            old[row.job].append(row)
        if row.job not in quoting and issubclass(KINDS[row.kind], Act):
            texts.add(json.loads(row.payload).get("reason"))
    details = _swap_payloads(connection, steps.c.job, old)
    acts: list[list[Step]] = [[replace(act, details=details[job] | {"whole": job not in quoting})] for job in old]
    append_steps(connection, chunk, acts, redactor)
    return set(filter(None, texts))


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
    if having := [job for job in erased if job.fields]:  # all of one batch
        positions, blanks = [job.position for job in having], [encode_text(dict.fromkeys(j.fields)) for j in having]
        new = as_table(position=(Integer, positions), fields=(Text, blanks))
        own = (rows.c.batch_id == having[0].batch_id) & among(rows.c.position, positions)
        connection.execute(update(rows).where(own, rows.c.position == new.c.position).values(fields=new.c.fields))


def _erase_acts(connection: Connection, number: int, ids: set[int], repeating: set[str]) -> Details:
    batch = batches.lock(connection, number)
    nothing_left = not connection.scalar(select(exists().where(jobs.c.batch_id == number, ~jobs.c.erased)))
    # The digest of `ask`'s one question, or of a file of erased ones, would confirm a guess.
    drops_digest = nothing_left and batch.source_digest != CONVERSATION

    def repeats(reason: str | None) -> bool:
        if not reason:
            return False
        # When a worker pauses a batch, it gives the provider's words and the job that met them.
        named = map(int, re.findall(r"\bjob ([0-9]{1,18})\b", reason, re.IGNORECASE))
        return nothing_left or not ids.isdisjoint(named) or reason in repeating

    def holds_text(row: Row) -> bool:
        act = json.loads(row.payload)
        is_about_them = act.get("reason") and ids.intersection(act.get("details", {}).get("ids", ()))
        return bool(is_about_them or repeats(act.get("reason")) or (drops_digest and row.kind == "submitted"))

    owner = batch_steps.c.batch == number
    readable = select(batch_steps).where(owner, batch_steps.c.salt.is_not(None), batch_steps.c.kind != "erased")
    old = list(filter(holds_text, connection.execute(readable.order_by(batch_steps.c.seq))))
    changes = {"paused": ERASED} if repeats(batch.paused) else {}
    if changes := changes | ({"source_digest": None} if drops_digest else {}):
        connection.execute(update(batch_table).where(batch_table.c.id == number).values(changes))
    return _swap_payloads(connection, batch_steps.c.batch, {number: old})[number]
