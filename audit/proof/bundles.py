"""A bundle: a sealed batch, or one job of it, in a file that needs no database. docs/proof.md gives the format."""

import contextlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from sqlalchemy import Connection

from ...agent.snapshot import Snapshot
from ...errors import InputError
from ...models import batches
from ...models.reading import listing, sealed
from ...models.records import Batch, Job, batch_label
from ...models.tables import TALLIED, batch_steps, steps
from ...trail import merkle
from ...trail.encoding import encode
from ...trail.seals import THE_BATCH, Facts, Seal, SealEntry, StoredRecord
from .chains import Broken
from .verifying import MALFORMED, Examination, Verdict

FORMAT = "reactq-bundle-3"
# They differ only in the fields that steps and the agent may have.
READABLE = ("reactq-bundle-1", "reactq-bundle-2", FORMAT)
LONGEST_LINE = 64 * 2**20
MOST_STRUCTURE = 2**16  # bytes of a line outside its strings: parsed, each could take a hundred
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')


class _BadLine(Broken, ValueError):
    """Among a job's steps it is reported in its own words, and elsewhere as any other malformed line."""


def write(connection: Connection, seal: Seal, only: set[int] | None, job: int | None) -> Iterator[bytes]:
    """The lines of a whole batch's bundle or, for `job`, of one that holds only some jobs."""
    number = seal.says["batch"]
    own = sealed.batch_record(connection, number)
    yield encode({"format": FORMAT, "job": job, "seal": seal.to_json()})
    records = sealed.job_records(connection, number, lambda record: only is None or record.job in only)
    if only is None:
        yield from _lines(own)
        for record in records:
            yield from _lines(record)
        return
    own.steps = None  # acts name other jobs
    leaves, chosen = [own.entry.leaf() if own.entry else b""], {0: own}
    for index, record in enumerate(records, 1):
        leaves.append(record.entry.leaf() if record.entry else b"")
        if record.job in only:
            chosen[index] = record
    for index, record in chosen.items():
        record.path = merkle.path_to_root(leaves, index)
        yield from _lines(record)


def _lines(record: StoredRecord) -> Iterator[bytes]:
    own = list(record.steps or ())
    entry = record.entry and record.entry._asdict()
    yield encode({"entry": entry, "facts": record.facts, "path": record.path, "steps": len(own)})
    yield from map(encode, own)


class Bundle:
    """Reads a bundle as the client reads a batch. Only `verify` says who sealed it."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(os.path.expanduser(path))
        self._line = 0
        if os.path.exists(self.path) and not self.path.is_file():
            raise InputError(f"{self.path} is not a file. A bundle is read more than once, so it cannot be piped in.")
        try:
            with contextlib.closing(self._values()) as values:
                first = next(values, {})
            if first["format"] not in READABLE:
                if re.fullmatch("reactq-bundle-[0-9]{1,9}", first["format"]):
                    raise InputError(f"{self.path} is a {first['format']}, and this reactq reads {FORMAT}. Upgrade it.")
                raise ValueError
            self.job: int | None = first["job"] and int(first["job"])  # if it holds one job, and not the whole batch
            self._seal = Seal(**first["seal"])
            self._number = int(self._seal.says["batch"])
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}.") from None
        except MALFORMED:
            advice = "If it is compressed, unpack it first."
            raise InputError(f"{self.path} is not a bundle, or its first line is damaged. {advice}") from None

    def _values(self) -> Any:
        with self.path.open("rb") as file:
            for self._line in count(1):
                if not (line := file.readline(LONGEST_LINE)):
                    return
                too_deep = len(line) > MOST_STRUCTURE and _structure(line) > MOST_STRUCTURE
                if too_deep or not line.endswith(b"\n"):
                    raise _BadLine(f"line {self._line:,} of the file is cut short or too long")
                yield json.loads(line)

    def _records(self) -> Iterator[StoredRecord]:
        values = self._values()
        next(values)
        for line in values:
            entry, own = SealEntry(**line["entry"]), islice(values, line["steps"])
            has_steps = self.job is None or entry.job != THE_BATCH
            path = None if self.job is None else list(line["path"])
            yield StoredRecord(entry.job, line["facts"], entry, own if has_steps else None, path)
            for _ in own if has_steps else ():  # those after a bad step
                pass

    def verify(self, trusted: Collection[str] | None) -> Verdict:
        """`trusted` is public keys in hex. None accepts whichever key the bundle names."""
        examination = Examination(self._number, exact=True)
        examination.check_signature(self._seal, trusted)
        last, has_its_job = None, self.job is None
        try:
            for record in self._records():
                if record.job != THE_BATCH if last is None else record.job <= last:
                    raise ValueError
                examination.check(record)
                last, has_its_job = record.job, has_its_job or record.job == self.job
        except MALFORMED:
            examination.complain(f"line {self._line:,} of the file is cut short, too long or malformed")
        if not examination.verdict.problems and (last is None or not has_its_job):
            examination.complain("the file is cut short")
        return examination.finish()

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Anyone can sign a bundle, so even a sound one may hold nonsense."""
        try:
            yield
        except MALFORMED:
            raise InputError(f"{self.path} holds something that reactq did not write.") from None

    @cached_property
    def batch(self) -> Batch:
        """Its counts and costs are those of the jobs in the bundle."""
        if self.verify(None).problems:
            raise InputError(f"{self.path} is damaged. `reactq verify` says where.")
        sums: dict[str, Any] = defaultdict(lambda: dict.fromkeys(("jobs", "children", *TALLIED), 0))
        with self.reading():
            records = self._records()
            batch = _typed(
                {"project": None} | (next(records).facts or {}), ("submitted_by", "source", "layout", "paused")
            )
            for job in (record.facts or {} for record in records):
                job |= {"jobs": job["position"] is not None, "children": job["parent"] is not None}
                sums[job["status"]] = {name: sum_ + Decimal(job[name]) for name, sum_ in sums[job["status"]].items()}
            by_status: dict[str, Any] = {status: SimpleNamespace(**each) for status, each in sums.items()}
            return batches.from_row(batch, by_status)

    @cached_property
    def agent(self) -> Snapshot:
        with self.reading():
            return Snapshot.from_json(json.loads((next(self._records()).facts or {})["body"]))

    def acts(self) -> list[dict[str, Any]]:
        """Empty in the bundle of one job."""
        number = self.batch.number
        with self.reading():
            records = self._records()
            return [listing.shown_step(_typed(a | {"batch": number}), batch_steps) for a in next(records).steps or ()]

    def trails(self) -> Iterator[tuple[Job, list[dict[str, Any]]]]:
        """Every job, by id, with its own steps."""
        is_paused = bool(self.batch.counts["paused"] and self.batch.paused)
        with self.reading():
            for record in islice(self._records(), 1, None):
                own = [listing.shown_step(_typed(step | {"job": record.job}), steps) for step in record.steps or ()]
                yield _job(record.facts or {}, is_paused), own


def _structure(line: bytes) -> int:
    """Each string counts as one byte."""
    return len(line) - sum(found.end() - found.start() - 1 for found in _STRING.finditer(line))


def _typed(facts: Facts, json_columns: Collection[str] = ()) -> Any:
    """Facts as the database's driver would give them."""
    readers = dict.fromkeys(("at", "created_at", "finished_at"), datetime.fromisoformat) | {"hash": bytes.fromhex}
    readers |= dict.fromkeys(("cost", "child_cost", "max_cost"), Decimal) | dict.fromkeys(json_columns, json.loads)
    return SimpleNamespace(**facts | {n: read(facts[n]) for n, read in readers.items() if facts.get(n) is not None})


def _job(facts: Facts, batch_is_paused: bool) -> Job:
    job = _typed(facts, ("question", "answer", "error", "warnings", "fields", "value"))
    return Job(
        id=job.id,
        batch=batch_label(job.batch_id),
        row=job.position,
        question=job.question,
        status="paused" if batch_is_paused and job.status == "queued" else job.status,
        answer=job.answer,
        error=job.error,
        warnings=job.warnings or [],
        steps=job.model_calls,
        tokens=job.tokens + (job.child_tokens or 0),
        cost=None if job.unpriced or job.child_unpriced else job.cost + (job.child_cost or 0),
        attempts=job.attempt,
        continues=job.continues,
        finished_at=job.finished_at,
        fields=job.fields or {},
        value=job.value,
        parent=job.parent,
        agent=job.agent,
    )
