"""Erasing a job's text, and every copy of it. Each chain that loses text gains a step that says so."""

import json
import re
from collections import defaultdict
from dataclasses import replace

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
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

from ..errors import InputError
from ..trail.encoding import encode_text
from ..trail.erasure import ERASED, digest_of_stand_ins, stand_in
from ..trail.redaction import Redactor
from ..trail.steps import Erased
from . import batches
from .appending import append_steps
from .conditions import among
from .copies import Erasure, plan
from .records import FINISHED, Row, batch_number
from .selection import Selection, row_fields
from .submitting import CONVERSATION
from .tables import batch_steps, jobs, memories, rows, steps
from .tables import batches as batch_table


def erase(connection: Connection, selection: Selection, agreed: Erasure, act: Erased, redactor: Redactor) -> None:
    for label in agreed.batches:  # so that no turn or row is added meanwhile
        batches.lock(connection, batch_number(label))
    query = select(jobs, row_fields.label("fields")).where(among(jobs.c.id, [*agreed.jobs, *agreed.quoting]))
    locked = connection.execute(query.order_by(jobs.c.id).with_for_update(of=jobs, key_share=True)).all()
    for job in locked:
        if job.status == "running":
            raise InputError(f"Job {job.id} is running. Nothing was erased. Pause or cancel it, and erase again.")
    now = plan(connection, selection)
    if (now.jobs, now.quoting) != (agreed.jobs, agreed.quoting):
        raise InputError("More jobs have come to hold this text meanwhile. Nothing was erased. Erase again.")
    connection.execute(text("SET LOCAL reactq.doing = 'erase'"))
    by_batch: dict[int, list[Row]] = defaultdict(list)
    texts: set[str] = set()
    for job in locked:
        texts |= _erase_trail(connection, job, agreed.quoting.get(job.id), act, redactor)
        by_batch[job.batch_id].append(job)
    _erase_columns(connection, [job for job in locked if job.id not in agreed.quoting])
    connection.execute(delete(memories).where(among(memories.c.job, agreed.jobs)))
    for number, touched in by_batch.items():
        whole = {job.id for job in touched if job.id not in agreed.quoting}
        details = _erase_acts(connection, number, whole, texts) | {"jobs": len(touched)}
        batches.record(connection, number, replace(act, details=details), redactor)


def _swap_payloads(
    connection: Connection, table: Table, owner: ColumnElement[bool], old: list[Row]
) -> dict[str, object]:
    """Returns the details for the step that records it."""
    changes = {row.seq: new for row in old if (new := stand_in(row.kind, row.payload)) != row.payload}
    if changes:
        digest = func.sha256(table.c.salt.concat(func.convert_to(table.c.payload, "UTF8")))
        values = {"payload": case(changes, value=table.c.seq), "salt": null(), "digest": digest}
        connection.execute(update(table).where(owner, table.c.seq.in_(changes)).values(values))
    return {"steps": list(changes), "left": digest_of_stand_ins(list(changes.values()))}


def _erase_trail(connection: Connection, job: Row, only: list[int] | None, act: Erased, redactor: Redactor) -> set[str]:
    """Returns the texts that acts on the whole batch may repeat."""
    owner = steps.c.job == job.id
    readable = select(steps).where(owner, steps.c.salt.is_not(None), steps.c.kind != "erased").order_by(steps.c.seq)
    old = [row for row in connection.execute(readable) if only is None or row.seq in only]
    details = _swap_payloads(connection, steps, owner, old) | {"whole": only is None}
    append_steps(connection, [job], [[replace(act, details=details)]], redactor)
    reasons = (json.loads(each.payload).get("reason") for each in old)
    return set() if only else set(filter(None, [job.question, job.error, *reasons]))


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
        **dict.fromkeys(("inputs", "value", "key", "request", "requested"), null()),
    }
    connection.execute(update(jobs).where(among(jobs.c.id, [job.id for job in erased])).values(values))
    for job in erased:
        if job.fields:
            own = (rows.c.batch_id == job.batch_id) & (rows.c.position == job.position)
            connection.execute(update(rows).where(own).values(fields=dict.fromkeys(job.fields)))


def _erase_acts(connection: Connection, number: int, ids: set[int], texts: set[str]) -> dict[str, object]:
    batch = batches.lock(connection, number)
    nothing_left = not connection.scalar(select(exists().where(jobs.c.batch_id == number, ~jobs.c.erased)))
    # The digest of `ask`'s one question, or of a file of erased ones, would confirm a guess.
    drops_digest = nothing_left and batch.source_digest != CONVERSATION

    def repeats(reason: str | None) -> bool:
        if not reason:
            return False
        # When a worker pauses a batch, it gives the provider's words and the job that met them.
        named = map(int, re.findall(r"\bjob ([0-9]{1,18})\b", reason, re.IGNORECASE))
        return nothing_left or not ids.isdisjoint(named) or any(each in reason for each in texts)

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
    return _swap_payloads(connection, batch_steps, owner, old)
