"""Submitting questions: staging them, making them a batch's jobs, and saying so. It is all one transaction."""

import getpass
import os
import socket
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from importlib.metadata import version
from typing import Any

from sqlalchemy import Connection

from ..agent.snapshot import Snapshot
from ..config.settings import suggest
from ..errors import InputError
from ..files import Questions
from ..files.values import as_text
from ..models import batches
from ..models.intake import submitting
from ..models.records import STATUSES, Batch
from ..trail.encoding import encode_text
from ..trail.redaction import Redactor
from ..trail.steps import Resumed, Submitted
from .continuing import EarlierBatches, Identity
from .estimates import Estimate
from .origin import Origin

QUESTIONS_SHOWN = 5  # by a dry run


@dataclass(frozen=True)
class Limits:
    priority: int | None = None  # higher goes first
    max_cost: Decimal | float | str | None = None
    token_budget: int | None = None

    def given(self) -> dict[str, Any]:
        """The limits that are set, checked."""
        try:
            cost = None if self.max_cost is None else Decimal(str(self.max_cost))
            in_range = cost is None or 0 <= cost < 10**11
        except ArithmeticError:
            cost, in_range = None, False
        if not in_range:
            raise InputError(f"--max-cost takes an amount such as 5 or 0.25, not {self.max_cost!r}.")
        if not 0 <= (self.token_budget or 0) < 10**18 or abs(self.priority or 0) > 10**6:
            raise InputError("--token-budget takes a count of 0 or more, and --priority a number up to a million.")
        return {key: value for key, value in (vars(self) | {"max_cost": cost}).items() if value is not None}


def who() -> str:
    try:
        user = getpass.getuser()
    except (OSError, KeyError):  # a container's user may have no name
        user = str(os.getuid())
    return f"{user}@{socket.gethostname()}"


def start_batch(connection: Connection, agent: Snapshot, name: str | None, origin: Origin, **values: Any) -> int:
    maker = {"submitted_by": who(), "version": version("reactq"), "currency": origin.currency}
    return submitting.create_batch(connection, origin.project, agent, name, **maker, **values)


def change_limits(connection: Connection, number: int, limits: dict[str, Any], redactor: Redactor) -> None:
    """Limits are sealed, so a change without an act would read as tampering."""
    batch = batches.lock(connection, number)
    if changes := {name: value for name, value in limits.items() if value != getattr(batch, name)}:
        submitting.change_batch(connection, number, **changes)
        batches.record(connection, number, Resumed(who(), details=changes), redactor)


def tool_inputs(columns: list[str], fields: dict[str, Any]) -> dict[str, Any]:
    for column in columns:
        if column not in fields:
            others = [name for name in fields if name != "question"]
            advice = f"{suggest(column, others) if others else ''} For ask and chat, pass --row {column}=VALUE.".strip()
            raise InputError(f"A tool reads the column {column!r}, which a row lacks. {advice}")
    return {column: fields[column] for column in columns}


class Submission:
    """Questions that are staged in a transaction, and are not yet jobs."""

    def __init__(
        self,
        connection: Connection,
        questions: Questions,
        agent: Snapshot,
        identity: Identity,
        origin: Origin,
        redactor: Redactor,
    ) -> None:
        self._connection = connection
        self._questions = questions
        self._agent = agent
        self._identity = identity
        self._origin = origin
        self._redactor = redactor
        self._source = questions.path and redactor.text(str(questions.path))
        self._earlier = EarlierBatches(connection, questions, agent, identity, origin, self._source)
        self._characters = 0
        self.first_questions: list[str] = []
        self.count = submitting.stage(connection, self._encoded_rows())

    def _encoded_rows(self) -> Iterator[tuple[str, str, str | None, str | None]]:
        redactor, columns = self._redactor, self._agent.row_columns
        for question, fields in self._questions:
            self._characters += len(question)
            if len(self.first_questions) < QUESTIONS_SHOWN:
                self.first_questions.append(redactor.text(question))
            asked, row = encode_text(question), encode_text(fields)
            if redactor.finds(asked + row):
                fields = redactor.value(fields)
                asked, row = encode_text(redactor.text(question)), encode_text(fields)
            if columns:
                inputs = tool_inputs(columns, fields)
                yield asked, row, encode_text(inputs), encode_text({name: as_text(inputs[name]) for name in inputs})
            else:
                yield asked, row, None, None

    def estimate(self, covered_by: Sequence[str] = STATUSES) -> Estimate:
        """For the questions that have no earlier job with one of those statuses."""
        connection, length = self._connection, self._characters // self.count
        if not (earlier := self._earlier.choose()[0]):
            return Estimate(self._agent, self.count, length)
        jobs = submitting.count_uncovered(connection, earlier.id, covered_by)
        [batch] = batches.read(connection, earlier.id)
        return Estimate(self._agent, jobs, length, batch, submitting.usual_job(connection, earlier.id))

    def commit_to_batch(self, limits: dict[str, Any], stream: bool) -> tuple[Batch, bool, str]:
        """Returns the batch, whether it is an earlier one, and a sentence on what was done."""
        connection, name, questions = self._connection, self._identity.name, self._questions
        self._earlier.take_turn()
        source = {"source": self._source, "source_digest": questions.digest}
        values = source | limits | {"stream": stream, "layout": self._redactor.value(questions.layout)}
        earlier, note = self._earlier.choose()
        if earlier:
            number = earlier.id
            submitting.change_batch(connection, number, project=self._origin.project, **values)
        else:
            number = start_batch(connection, self._agent, name, self._origin, **values)
        merge = submitting.merge(connection, number, self.count, date.today(), is_new=not earlier)
        details = source | {"snapshot": self._agent.digest, "version": version("reactq")} | vars(merge) | limits
        details |= self._origin.details | {"recipe": questions.recipe}
        if self._earlier.is_fresh:
            details["fresh"] = True
        if self._identity.asker:
            details["asker"] = self._identity.asker
        batches.record(connection, number, Submitted(who(), details=details), self._redactor)
        [batch] = batches.read(connection, number)
        return batch, bool(earlier), note + _summary(batch, merge, continued=bool(earlier))


def _summary(batch: Batch, merge: submitting.Merge, continued: bool) -> str:
    title = f"{batch.id} ({batch.name})" if batch.name else batch.id
    size = f"{merge.rows:,} question{'s' * (merge.rows != 1)}"
    if not continued:
        return f"New batch {title}: {size} for {batch.model}."
    kept = f"{batch.counts['answered']:,} already answered, {merge.added:,} new"
    dropped = f", {merge.dropped:,} left out this time (any answers are kept)" if merge.dropped else ""
    return f"Continuing batch {title}: {size}, {kept}{dropped}."
