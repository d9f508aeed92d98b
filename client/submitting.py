"""Submitting questions: which batch they belong to, and what is said about it. It is all one transaction."""

import getpass
import os
import socket
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from importlib.metadata import version
from typing import Any

from sqlalchemy import Connection

from ..agent.snapshot import Snapshot
from ..config import suggest
from ..errors import InputError
from ..models import batches, submitting
from ..models.database import Lock, lock
from ..models.records import STATUSES, Batch, Row, batch_label
from ..trail.encoding import encode_text
from ..trail.redaction import Redactor
from ..trail.steps import Resumed, Submitted
from .estimates import Estimate
from .files import Questions

STALE_AFTER = timedelta(days=1)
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


@dataclass(frozen=True)
class Identity:
    """How to tell whether these questions continue an earlier batch."""

    name: str | None = None
    fresh: bool = False  # start over, whatever came before
    reuse: bool = False  # keep answers that are over a day old
    only_if_unfinished: bool = False

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.fresh and self.reuse:
            raise InputError("--fresh and --reuse contradict each other.")


def check_name(name: str | None) -> None:
    if name is not None and (not name.strip() or not name.isprintable() or len(name) > 200):
        raise InputError("A batch's name takes 1 to 200 printable characters.")
    if name and batches.LOOKS_LIKE_AN_ID.fullmatch(name):
        raise InputError(f"{name!r} looks like an id. Choose a name such as batch-{name}.")


def who() -> str:
    try:
        user = getpass.getuser()
    except (OSError, KeyError):  # a container's user may have no name
        user = str(os.getuid())
    return f"{user}@{socket.gethostname()}"


def start_batch(connection: Connection, agent: Snapshot, name: str | None, currency: str, **values: Any) -> int:
    maker = {"submitted_by": who(), "version": version("reactq"), "currency": currency}
    return submitting.create_batch(connection, agent, name, **maker, **values)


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
        self, connection: Connection, questions: Questions, agent: Snapshot, identity: Identity, redactor: Redactor
    ) -> None:
        self._connection = connection
        self._questions = questions
        self._agent = agent
        self._identity = identity
        self._redactor = redactor
        self._source = questions.path and redactor.text(str(questions.path))
        self._characters = 0
        self.first_questions: list[str] = []
        self.count = submitting.stage(connection, self._encoded_rows())

    def _encoded_rows(self) -> Iterator[tuple[str, str, str | None]]:
        redactor, columns = self._redactor, self._agent.row_columns
        for question, fields in self._questions:
            self._characters += len(question)
            if len(self.first_questions) < QUESTIONS_SHOWN:
                self.first_questions.append(redactor.text(question))
            asked, row = encode_text(question), encode_text(fields)
            if redactor.finds(asked + row):
                fields = redactor.value(fields)
                asked, row = encode_text(redactor.text(question)), encode_text(fields)
            yield asked, row, encode_text(tool_inputs(columns, fields)) if columns else None

    def estimate(self, covered_by: Sequence[str] = STATUSES) -> Estimate:
        """For the questions that have no earlier job with one of those statuses."""
        connection, length = self._connection, self._characters // self.count
        if not (earlier := self._choose_batch()[0]):
            return Estimate(self._agent, self.count, length)
        jobs = submitting.count_uncovered(connection, earlier.id, covered_by)
        [batch] = batches.read(connection, earlier.id)
        return Estimate(self._agent, jobs, length, batch, submitting.usual_job(connection, earlier.id))

    def commit_to_batch(self, limits: dict[str, Any], currency: str, stream: bool) -> tuple[Batch, str]:
        """Returns the batch, and a sentence on what was done."""
        connection, name, questions = self._connection, self._identity.name, self._questions
        if name or questions.digest:
            lock(connection, Lock.SUBMIT, name or self._agent.digest)  # two commands with one file make one batch
        origin = {"source": self._source, "source_digest": questions.digest}
        values = origin | limits | {"stream": stream, "layout": self._redactor.value(questions.layout)}
        earlier, note = self._choose_batch()
        if earlier:
            number = earlier.id
            submitting.change_batch(connection, number, **values)
        else:
            number = start_batch(connection, self._agent, name, currency, **values)
        was_running = earlier and batches.read(connection, number)[0].status == "running"
        merge = submitting.merge(connection, number, self.count, date.today(), is_new=not earlier)
        if merge.dropped and was_running:
            raise InputError(
                f"{batch_label(number)} is running, and this would take {merge.dropped:,} of its rows away. "
                "Wait for it, `reactq export` it as it stands, or pass --fresh for a separate batch."
            )
        details = origin | {"snapshot": self._agent.digest, "version": version("reactq")} | vars(merge) | limits
        batches.record(connection, number, Submitted(who(), details=details), self._redactor)
        [batch] = batches.read(connection, number)
        return batch, note + _summary(batch, merge, continued=bool(earlier))

    def _choose_batch(self) -> tuple[Row | None, str]:
        """The batch to continue, if any, and what the user should know about that choice."""
        earlier, note = self._find_batch()
        is_deliberate = self._identity.fresh or self._identity.only_if_unfinished  # as is each `ask`
        if self._questions.digest and self._agent.has_side_effects and not is_deliberate:
            self._refuse_repeated_side_effects(earlier.id if earlier else 0, note)
        return earlier, note

    def _refuse_repeated_side_effects(self, continued: int, note: str) -> None:
        connection = self._connection
        same_file = submitting.earlier_batches(connection, None, self._source, self._questions.digest)
        for other in submitting.batches_asking_the_same(connection, continued, [each.id for each in same_file]):
            label = batch_label(other.batch_id)
            if other.acted:
                raise InputError(
                    f"{note}Some of these questions have had side effects in {label} (see job {other.acted}), which "
                    f"new jobs would repeat. Leave those rows out; or `reactq fork {label}`, which repeats none "
                    "unasked; or pass --fresh to repeat them."
                )
            if other.is_open and batches.snapshot(connection, other.snapshot).has_side_effects:
                raise InputError(
                    f"{note}{label} has yet to finish some of these questions, so their side effects could happen "
                    f"twice. `reactq cancel {label}` first, or pass --fresh."
                )

    def _find_batch(self) -> tuple[Row | None, str]:
        connection, identity = self._connection, self._identity
        found = submitting.earlier_batches(connection, identity.name, self._source, self._questions.digest)
        if any(each.source_digest == submitting.CONVERSATION for each in found):
            raise InputError(f"{identity.name} is a conversation. Choose another --name.")
        if identity.only_if_unfinished:
            found = [each for each in found[:1] if self._is_unfinished(each) and self._has_same_agent(each)]
        elif not identity.name:  # a path may have been reused for other questions altogether
            found = [each for each in found if submitting.shares_a_question(connection, each.id)]
        if not found:
            return None, ""
        newest = batch_label(found[0].id)
        if identity.fresh:
            return None, f"Starting over; {newest} is kept as it is. "
        same_agent = next((each for each in found if self._has_same_agent(each)), None)
        if same_agent:
            return same_agent, self._note_on_age(same_agent)
        old_agent = batches.snapshot(connection, found[0].snapshot)
        changes = "; ".join(self._agent.differences(old_agent))
        if identity.name:
            raise InputError(
                f"The agent has changed since {identity.name} was submitted ({changes}), so its answers cannot be "
                "reused. Undo the change, choose another --name, or pass --fresh to start over."
            )
        return None, f"The agent has changed since {newest} ({changes}), so its answers are not reused. "

    def _has_same_agent(self, earlier: Row) -> bool:
        return batches.is_same_agent(self._connection, earlier.snapshot, self._agent)

    def _is_unfinished(self, earlier: Row) -> bool:
        [batch] = batches.read(self._connection, earlier.id)
        return batch.finished < batch.jobs

    def _note_on_age(self, earlier: Row) -> str:
        oldest = submitting.oldest_reusable_answer(self._connection, earlier.id)
        if not oldest or datetime.now(UTC) - oldest < STALE_AFTER:
            return ""
        age = f"{batch_label(earlier.id)} has answers from {oldest.astimezone():%Y-%m-%d %H:%M}, over a day old."
        if self._identity.reuse or self._is_unfinished(earlier):  # a long batch must survive its restarts
            return f"{age} They are kept; --fresh would start over. "
        raise InputError(f"{age} Pass --reuse to keep them, or --fresh to pay for new ones.")


def _summary(batch: Batch, merge: submitting.Merge, continued: bool) -> str:
    title = f"{batch.id} ({batch.name})" if batch.name else batch.id
    size = f"{merge.rows:,} question{'s' * (merge.rows != 1)}"
    if not continued:
        return f"New batch {title}: {size} for {batch.model}."
    kept = f"{batch.counts['answered']:,} already answered, {merge.added:,} new"
    dropped = f", {merge.dropped:,} left out this time (any answers are kept)" if merge.dropped else ""
    return f"Continuing batch {title}: {size}, {kept}{dropped}."
