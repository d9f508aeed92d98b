"""The one way to say which jobs a listing or an act is about."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Text,
    and_,
    case,
    cast,
    exists,
    false,
    func,
    or_,
    select,
    true,
)

from ..trail.encoding import encode_text
from .conditions import among, in_project
from .tables import batches, jobs, rows

# Pausing a batch changes only the batch's database row, so its queued jobs must be read as paused.
_batch_is_paused = exists().where(batches.c.id == jobs.c.batch_id, batches.c.paused.is_not(None)).correlate(jobs)
shown_status = case((and_(jobs.c.status == "queued", _batch_is_paused), "paused"), else_=jobs.c.status)

row_fields = (
    select(rows.c.fields)
    .where(rows.c.batch_id == jobs.c.batch_id, rows.c.position == jobs.c.position)
    .correlate(jobs)
    .scalar_subquery()
)
# A job is left out when its row has left the batch. A retried job has no row either, but it has also lost its key.
is_left_out = jobs.c.position.is_(None) & jobs.c.parent.is_(None) & jobs.c.key.is_not(None)
# Format 1 did not keep a row that left, so only the columns that tools read are known of it.
_known_fields = case((is_left_out, func.coalesce(jobs.c.former_row, jobs.c.inputs)), else_=row_fields)


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The first four fields name jobs, and the rest narrow or widen that. One that names nothing selects nothing."""

    batches: Sequence[int] = ()
    project: str | None = None  # Every batch of this project is selected too.
    every_project: bool = False  # Every batch in the database is selected.
    ids: Sequence[int] = ()  # If batches are named too, these jobs must be in one of them.

    statuses: Sequence[str] = ()
    since: datetime | None = None  # The job finished at this time or later.
    where: Mapping[str, str] = field(default_factory=dict)  # The job's row has these values in these columns.
    length: int | None = None  # The job's trail has exactly this many steps.
    children: bool = False  # The jobs that other jobs delegated to are selected too.
    left_out: bool = False  # The jobs whose rows have left the batch are selected too.

    @property
    def names_batches(self) -> bool:
        return bool(self.batches) or self.project is not None or self.every_project

    @property
    def is_whole_batches(self) -> bool:
        return self.names_batches and not (self.ids or self.statuses or self.since or self.where)

    def batch_numbers(self, connection: Connection) -> list[int]:
        """Returns the batches that are named, oldest first."""
        return list(connection.scalars(select(batches.c.id).where(self.has_batch(batches.c.id)).order_by(batches.c.id)))

    def has_batch(self, number: ColumnElement[int]) -> ColumnElement[bool]:
        """Returns the condition that a column holds the number of a batch that is named."""
        if self.every_project:
            return true()
        alternatives: list[ColumnElement[bool]] = []
        if self.batches:
            alternatives.append(number.in_(self.batches))
        if self.project is not None:
            of_project = select(batches.c.id).where(in_project(batches, self.project)).correlate(None)
            alternatives.append(number.in_(of_project))
        return or_(false(), *alternatives)

    def condition(self) -> ColumnElement[bool]:
        """Returns the condition on the table `jobs`."""
        parts = self._named_jobs()
        if self.statuses:
            # The first of these two can use an index. The second is the exact one.
            stored = [*self.statuses, "queued"] if "paused" in self.statuses else self.statuses
            parts.append(jobs.c.status.in_(stored))
            parts.append(shown_status.in_(self.statuses))
        if self.length is not None:
            parts.append(jobs.c.length == self.length)
        if self.since:
            parts.append(jobs.c.finished_at >= self.since)
        for column, value in self.where.items():
            parts.append(_row_has(column, value))
        return and_(*parts)

    def _named_jobs(self) -> list[ColumnElement[bool]]:
        if self.ids:  # A job is found by its id even if it has no row.
            parts = [among(jobs.c.id, list(self.ids))]
            if self.names_batches:
                parts.append(self.has_batch(jobs.c.batch_id))
            return parts
        is_listed = jobs.c.position.is_not(None)
        if self.children:
            is_listed |= jobs.c.parent.is_not(None)
        if self.left_out:
            is_listed |= is_left_out
        return [is_listed, self.has_batch(jobs.c.batch_id)]


# A row's JSON may hold what Postgres cannot parse: an escaped NUL or lone surrogate, NaN or Infinity.
_PARSEABLE_STAND_INS = {"\\u": "\\/u", "NaN": "0", "Infinity": "0"}


def _row_has(column: str, value: str) -> ColumnElement[bool]:
    """The stored text must hold the pair exactly, and parsing it must show that the pair is not a nested one."""
    key = encode_text(column)
    as_string = encode_text(str(value))
    as_number = as_string[1:-1]  # This drops the quotes.
    forms = [as_string, as_number]
    stored = cast(_known_fields, Text)
    return case((_text_holds_pair(stored, key, forms), _top_level_holds_pair(stored, key, forms)), else_=false())


def _text_holds_pair(stored: ColumnElement[str], key: str, forms: list[str]) -> ColumnElement[bool]:
    """A pair follows a brace or a comma, and is followed by one."""
    needles = [f"{before}{key}:{form}{after}" for form in forms for before in "{," for after in ",}"]
    return or_(*(func.strpos(stored, needle) > 0 for needle in needles))


def _top_level_holds_pair(stored: ColumnElement[str], key: str, forms: list[str]) -> ColumnElement[bool]:
    """The stand-ins are put into both sides of the comparison."""
    for unparseable, stand_in in _PARSEABLE_STAND_INS.items():
        stored = func.replace(stored, unparseable, stand_in)
        key = key.replace(unparseable, stand_in)
        forms = [form.replace(unparseable, stand_in) for form in forms]
    found = func.json_extract_path(cast(stored, JSON), json.loads(key))
    return cast(found, Text).in_(forms)
