"""The tables. A test holds them equal to what the migrations build."""

import json
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Numeric,
    SmallInteger,
    Table,
    Text,
    TypeDecorator,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY

from ..trail.encoding import encode_text

metadata = MetaData()
Time = DateTime(timezone=True)
Money = Numeric(22, 10)
_parse = json.JSONDecoder().raw_decode  # This is json.loads without its checks for white space, which is faster.


class Json(TypeDecorator[Any]):
    """JSON kept as text. Plain text and JSONB both refuse NUL and lone surrogates, which users' text may hold."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else encode_text(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        if value is None:
            return None
        parsed, _end = _parse(value)
        return parsed


def _id() -> Column[int]:
    return Column("id", BigInteger, Identity(), primary_key=True)


def _counter(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default="0")


# Each agent that a batch was submitted with, as it was then.
snapshots = Table(
    "snapshots",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("body", Json, nullable=False),
)

batches = Table(
    "batches",
    metadata,
    _id(),
    Column("name", Text),
    Column("snapshot", Text, ForeignKey("snapshots.digest"), nullable=False),
    Column("created_at", Time, nullable=False, server_default=func.now()),
    Column("submitted_by", Json, nullable=False),
    Column("version", Text, nullable=False),
    Column("source", Json),  # the file's path
    Column("source_digest", Text),
    Column("layout", Json, nullable=False),  # its columns, and what else results need to mirror it
    _counter("priority"),
    Column("stream", Boolean, nullable=False, server_default="false"),  # someone is watching it word by word
    Column("currency", Text, nullable=False),
    Column("max_cost", Money),
    Column("token_budget", BigInteger),
    Column("paused", Json),  # why it is paused, in words, or NULL if it is not
    Column("pause_code", Text),  # the code of that reason
    Column("pause_job", BigInteger),  # the job that met it, whose text the words may quote
    _counter("resumes"),  # how often it has been resumed
    Column("project", Json),  # NULL in format 1, whose batches are every project's
    Column("queue", Text, nullable=False, server_default="reactq"),  # only workers of this queue serve it
    Index("batches_by_name", "name", "project", unique=True),
)

# The input of each batch.
rows = Table(
    "rows",
    metadata,
    Column("batch_id", BigInteger, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("fields", Json, nullable=False),
)

# Rows, jobs and steps have no foreign keys: each would cost a lookup and a lock for every row written.
jobs = Table(
    "jobs",
    metadata,
    _id(),
    Column("batch_id", BigInteger, nullable=False),
    Column("position", Integer),  # of its row; NULL once the row is gone or another job has taken over
    Column("key", LargeBinary),  # tells its question from the batch's others; NULL once a retry has taken over
    Column("continues", BigInteger),  # the job that it retries or forks, or the turn before it in a chat
    Column("question", Json, nullable=False),
    Column("inputs", Json),  # the row's fields that tools can read
    Column("parent", BigInteger),  # the job that delegated it
    Column("agent", Text),  # which of the batch agent's team answers it, if it is a child
    _counter("depth", SmallInteger),
    _counter("awaits", SmallInteger),  # how many of its children, and the job that it retries, have no final cost yet
    # These three are the totals of its finished children and theirs, and of the jobs that it retries.
    Column("child_tokens", BigInteger),
    Column("child_cost", Money),
    Column("child_unpriced", Integer),
    Column("submitted_on", Date, nullable=False),
    Column("status", Text, nullable=False, server_default="queued"),
    # These two count only while the status is `waiting`. `parking.py` describes them.
    Column("parked_for", Text),
    Column("wake_at", Time),
    _counter("attempt"),  # raised by each claim
    Column("worker_id", BigInteger),
    Column("requested", Text),  # the status that a person asked for while it was running
    Column("request", Json),  # their act, for its worker to record
    Column("orphaned", Boolean, nullable=False, server_default="false"),  # its worker died, and its tool may be why
    _counter("length"),  # of its trail
    Column("head", LargeBinary, nullable=False, server_default=text("''::bytea")),  # the hash of its last step
    _counter("model_calls"),
    _counter("tokens", BigInteger),
    _counter("cost", Money),
    _counter("unpriced"),  # calls whose cost is unknown
    _counter("reserved_tokens", BigInteger),  # the most that its calls in flight can take
    _counter("reserved_cost", Money),
    _counter("lost_tokens", BigInteger),  # the most that calls which gave no reply can have taken
    _counter("lost_cost", Money),
    Column("answer", Json),
    Column("value", Json),  # the answer, typed
    Column("error", Json),  # why it failed or what it waits for, in words
    Column("warnings", Json),
    Column("finished_at", Time),
    Column("erased", Boolean, nullable=False, server_default="false"),
    Column("former_row", Json),  # the fields of a row that has left the batch, by which `erase` still finds the job
    Index("jobs_with_warnings", "batch_id", postgresql_where=text("warnings IS NOT NULL")),
    Index("jobs_by_continues", "continues", postgresql_where=text("continues IS NOT NULL")),
    Index("jobs_by_status", "batch_id", "status", "id"),
    Index("jobs_by_position", "batch_id", "position"),
    Index("jobs_by_parent", "parent", postgresql_where=text("parent IS NOT NULL")),
    Index("children_to_claim", "batch_id", "id", postgresql_where=text("status = 'queued' AND parent IS NOT NULL")),
    Index("jobs_to_wake", "wake_at", postgresql_where=text("status = 'waiting' AND wake_at IS NOT NULL")),
    Index("jobs_by_worker", "worker_id", postgresql_where=text("status = 'running'")),
)


def _chain_columns() -> list[Column[Any]]:
    return [
        Column("at", Time, nullable=False),
        Column("worker", BigInteger),
        Column("seq", Integer, primary_key=True),
        Column("attempt", Integer),
        Column("version", SmallInteger, nullable=False),
        Column("kind", Text, nullable=False),
        Column("salt", LargeBinary),
        Column("hash", LargeBinary, nullable=False),
        Column("payload", Text),
        Column("digest", LargeBinary),  # of the salt and the payload, once they have been erased
    ]


steps = Table(
    "steps",
    metadata,
    Column("job", BigInteger, primary_key=True),
    *_chain_columns(),
    # The rest is the step's meter.
    Column("name", Text),
    Column("failed", Boolean),
    Column("tries", Integer),
    Column("duration_ms", BigInteger),
    Column("wait_ms", BigInteger),
    Column("input_tokens", Integer),
    Column("output_tokens", Integer),
    Column("cost", Money),
)

# The jobs whose notes a step of format 1 or 2 quotes. A later step has them in its payload, as `quotes`.
old_quotes = Table(
    "old_quotes",
    metadata,
    Column("job", BigInteger, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("quoted", BigInteger, primary_key=True),
)

# Each batch's own chain, of the acts on it.
batch_steps = Table("batch_steps", metadata, Column("batch", BigInteger, primary_key=True), *_chain_columns())

seals = Table(
    "seals",
    metadata,
    Column("batch", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("signature", Text, nullable=False),
)

# What each batch's latest seal covers.
seal_entries = Table(
    "seal_entries",
    metadata,
    Column("batch", BigInteger, primary_key=True),
    Column("job", BigInteger, primary_key=True),
    Column("length", Integer, nullable=False),
    Column("final", Boolean, nullable=False),
    *(Column(name, LargeBinary, nullable=False) for name in ("head", "origin", "outcome", "place", "salt")),
)

# Sums over jobs, kept by a trigger, so that status and budgets never scan them. Each database connection has rows of
# its own (`shard`), so that writers never wait for each other.
TALLIED = ("model_calls", "tokens", "cost", "unpriced", "reserved_tokens", "reserved_cost", "lost_tokens", "lost_cost")
tallies = Table(
    "tallies",
    metadata,
    Column("batch_id", BigInteger, primary_key=True),
    Column("status", Text, primary_key=True),
    Column("shard", Integer, primary_key=True),
    Column("children", BigInteger, nullable=False),
    Column("jobs", BigInteger, nullable=False),  # only those that have a row
    *(Column(name, Money if name.endswith("cost") else BigInteger, nullable=False) for name in TALLIED),
    Index("tallies_queued", "batch_id", postgresql_where=text("status = 'queued'")),
)

# One row for each worker process, kept after it ends, since steps name it.
workers = Table(
    "workers",
    metadata,
    _id(),
    Column("host", Text, nullable=False),
    Column("pid", Integer, nullable=False),
    Column("pid_space", Text, nullable=False),  # where the pid has a meaning
    Column("queues", ARRAY(Text), nullable=False, server_default="{reactq}"),  # whose batches it serves
    Column("only_batch", BigInteger),
    Column("version", Text, nullable=False),
    Column("started_at", Time, nullable=False, server_default=func.now()),
    Column("awake_since", Time, nullable=False, server_default=func.now()),  # no gap in its heartbeats since
    Column("lease_until", Time),  # NULL once it has ended
    Column("report", Json, nullable=False),
    Column("project", Json),
    Index("workers_alive", "id", postgresql_where=text("lease_until IS NOT NULL")),
)

# Agents' notes, and the cases that people have rated.
memories = Table(
    "memories",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("namespace", Json, nullable=False),
    Column("job", BigInteger, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("body", Json, nullable=False),
    Column("terms", ARRAY(Text), nullable=False),
    Column("project", Json),
    Index("memories_by_namespace", "namespace", postgresql_using="hash"),
    Index("memories_by_term", "terms", postgresql_using="gin"),
)

# Messages that are to be sent once a job or a batch has ended. models/queue/outbox.py describes their way.
outbox = Table(
    "outbox",
    metadata,
    Column("key", Text, primary_key=True),  # the id of the Celery task that it ends
    Column("project", Json, nullable=False),
    Column("batch", BigInteger),
    Column("job", BigInteger),  # NULL if it waits for the whole batch
    Column("body", Json, nullable=False),  # what is to follow; emptied once that has been taken
    Column("chord", Text),  # the id of the chord that it is a part of
    Column("chord_size", Integer),  # known only to the chord's last parts
    Column("sent_at", Time),  # NULL while it waits, or is to be sent again
    Column("epoch", Text),  # Redis's, when it was sent
    Column("published", Json),  # the queue and the id of each task that was sent on
    Column("taken", Boolean, nullable=False, server_default="false"),  # workers have taken all of those
    Index("outbox_by_time", "sent_at"),
    Index("outbox_not_taken", "project", postgresql_where=text("NOT taken")),
    Index("outbox_by_chord", "chord", "sent_at", postgresql_where=text("chord IS NOT NULL")),
)

# The files that reactq wrote, so that it never overwrites anything else.
exports = Table("exports", metadata, Column("digest", Text, primary_key=True), Column("bundle_of", BigInteger))
