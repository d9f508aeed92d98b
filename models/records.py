"""What is read back from the database, as plain values."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

import sqlalchemy

from ..trail.reasons import Reason
from .reports import BatchReport

Row = sqlalchemy.Row[*tuple[Any, ...]]
FINISHED = ("answered", "failed", "cancelled")
DEFAULT_QUEUE = "reactq"
STATUSES = ("queued", "running", "waiting", "paused", *FINISHED)


def batch_label(number: int) -> str:
    """Batch ids carry a letter, so that a command that takes either cannot mistake one for a job's."""
    return f"b{number}"


def batch_number(label: str) -> int:
    return int(label.removeprefix("b"))


@dataclass  # It is not frozen, which would triple the cost of making each of a million.
class Job:
    """One question's run, as users are given it."""

    id: int
    batch: str
    row: int | None  # from 1; None once the row has left the batch, or a retry has taken it over
    question: str
    status: str
    answer: str | None
    error: str | None  # why it failed, or what it waits for
    warnings: list[str]
    steps: int  # model calls
    tokens: int  # like the cost, with those of its children and of the jobs that it retries
    cost: Decimal | None  # None when a price is unknown
    attempts: int
    continues: int | None
    finished_at: datetime | None
    fields: dict[str, Any]  # its input row
    value: Any  # the answer as the agent's answer_type
    parent: int | None  # the job that delegated it
    agent: str | None  # the agent that it was delegated to


@dataclass(frozen=True)
class Batch:
    """A batch and its totals, as users are given it."""

    id: str
    name: str | None
    status: str
    jobs: int
    counts: dict[str, int]  # of its rows' jobs, by status
    children: dict[str, int]  # likewise, of the jobs that those have delegated to
    model: str
    model_calls: int
    tokens: int
    cost: Decimal | None  # None when a price is unknown
    currency: str
    unrecorded_tokens: int  # of calls that may have been billed and gave no usage; under a budget, the most
    unrecorded_cost: Decimal
    max_cost: Decimal | None
    token_budget: int | None
    priority: int
    paused: str | None  # why it is paused, in words
    created_at: datetime
    submitted_by: str
    source: str | None
    source_digest: str | None
    columns: list[str]
    snapshot: str
    version: str
    project: str | None = field(compare=False)  # None if it is from stored format 1, or from a bundle
    queue: str = field(default=DEFAULT_QUEUE, compare=False)  # A bundle does not say.
    # Filled in by `Client.status`.
    waiting_for: list[str] = field(default_factory=list)
    jobs_per_second: float | None = None
    seconds_left: float | None = None
    forecast_cost: Decimal | None = None
    jobs_with_warnings: int | None = None  # counted once it has settled
    # The values behind `paused` and `waiting_for`, for code to decide by.
    pause_code: str | None = field(default=None, compare=False, repr=False)
    waits: list[Reason] = field(default_factory=list, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        """The documented fields, as `--json` prints them."""
        return {name: value for name, value in vars(self).items() if name not in ("pause_code", "waits")}

    def belongs_to(self, project: str) -> bool:
        """A batch of format 1 has no project, and belongs to all."""
        return self.project in (None, project)

    @property
    def number(self) -> int:
        return batch_number(self.id)

    @property
    def finished(self) -> int:
        return sum(self.counts[status] for status in FINISHED)

    @property
    def is_out_of_budget(self) -> bool:
        return self.pause_code == "budget"

    @property
    def settled(self) -> bool:
        """Whether nothing more will happen unless a person acts."""
        return self.status not in ("queued", "running")


@dataclass(frozen=True)
class Worker:
    """One worker process that holds a lease."""

    id: int
    host: str
    pid: int
    pid_space: str
    queues: list[str]
    only_batch: int | None
    version: str
    started_at: datetime
    report: dict[str, Any]  # a BatchReport as JSON, by each batch's number
    project: str | None

    def report_on(self, batch: int) -> BatchReport:
        stored = self.report.get(str(batch))
        return BatchReport.from_json(stored) if stored else BatchReport()

    def batch_reports(self) -> list[BatchReport]:
        return [BatchReport.from_json(stored) for stored in self.report.values()]

    def may_serve(self, batch: int, project: str | None, queue: str) -> bool:
        """The arguments are the batch's."""
        return self.only_batch in (None, batch) and project in (None, self.project) and queue in self.queues
