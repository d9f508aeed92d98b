"""The one way to say which jobs a listing or an act is about."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import (
    JSON,
    ColumnElement,
    Text,
    and_,
    case,
    cast,
    exists,
    false,
    func,
    or_,
    select,
)

from ..trail.encoding import encode_text
from .conditions import among
from .tables import batches, jobs, rows

_batch_is_paused = exists().where(batches.c.id == jobs.c.batch_id, batches.c.paused.is_not(None)).correlate(jobs)
# Pausing a batch writes one row. Its queued jobs then read as paused.
shown_status = case((and_(jobs.c.status == "queued", _batch_is_paused), "paused"), else_=jobs.c.status)
row_fields = (
    select(rows.c.fields)
    .where(rows.c.batch_id == jobs.c.batch_id, rows.c.position == jobs.c.position)
    .correlate(jobs)
    .scalar_subquery()
)
# A job that was retried has no key either, and its successor stands for it.
is_left_out = jobs.c.position.is_(None) & jobs.c.parent.is_(None) & jobs.c.key.is_not(None)
# Format 1 did not keep a row that left, so only the columns that tools read are known of it.
_known_fields = case((is_left_out, func.coalesce(jobs.c.former_row, jobs.c.inputs)), else_=row_fields)


@dataclass(frozen=True)
class Selection:
    batch: int | None = None
    ids: Sequence[int] = ()
    statuses: Sequence[str] = ()
    since: datetime | None = None  # finished since
    where: Mapping[str, str] = field(default_factory=dict)  # input column: value
    length: int | None = None  # only a job whose trail has exactly this many steps
    children: bool = False  # also the jobs that other jobs delegated to
    left_out: bool = False  # also the jobs whose rows have left the batch

    @property
    def is_whole_batch(self) -> bool:
        return self.batch is not None and not (self.ids or self.statuses or self.since or self.where)

    def condition(self) -> ColumnElement[bool]:
        listed = jobs.c.position.is_not(None)
        if self.children:
            listed |= jobs.c.parent.is_not(None)
        if self.left_out:
            listed |= is_left_out
        # A job that has lost its row is still found by its id.
        parts = [among(jobs.c.id, list(self.ids)) if self.ids else listed]
        if self.batch is not None:
            parts.append(jobs.c.batch_id == self.batch)
        if self.statuses:
            stored = [*self.statuses, "queued"] if "paused" in self.statuses else self.statuses
            parts += [jobs.c.status.in_(stored), shown_status.in_(self.statuses)]
        if self.length is not None:
            parts.append(jobs.c.length == self.length)
        if self.since:
            parts.append(jobs.c.finished_at >= self.since)
        return and_(*parts, *(_row_has(column, value) for column, value in self.where.items()))


# Stand-ins for what a row's JSON may hold and Postgres cannot parse: an escaped NUL or lone surrogate, NaN, Infinity.
_PARSEABLE = {"\\u": "\\/u", "NaN": "0", "Infinity": "0"}


def _row_has(column: str, value: str) -> ColumnElement[bool]:
    """The stored text must hold the pair exactly, and parsing it must show that the pair is not a nested one."""
    key, quoted = encode_text(column), encode_text(str(value))
    forms = [quoted, quoted[1:-1]]  # as text, and as a number
    stored = parseable = cast(_known_fields, Text)
    needles = [f"{before}{key}:{form}{after}" for form in forms for before in "{," for after in ",}"]
    for old, new in _PARSEABLE.items():
        parseable = func.replace(parseable, old, new)
        key, forms = key.replace(old, new), [form.replace(old, new) for form in forms]
    in_column = cast(func.json_extract_path(cast(parseable, JSON), json.loads(key)), Text).in_(forms)
    return case((or_(*(func.strpos(stored, needle) > 0 for needle in needles)), in_column), else_=false())
