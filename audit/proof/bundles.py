"""A bundle is a sealed batch, or one job of it, in a file that needs no database. docs/proof.md gives the format."""

import contextlib
import json
import os
import re
from collections.abc import Collection, Generator, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from ...agent.snapshot import Snapshot
from ...errors import InputError
from ...models.reading import sealed
from ...models.records import Batch, Job
from ...trail import lineage, merkle
from ...trail.encoding import encode
from ...trail.lineage import RecordedJob, StepDict, Trail
from ...trail.seals import THE_BATCH, Facts, Seal, SealEntry, StoredRecord
from . import facts
from .chains import Mismatch
from .verifying import MALFORMED, TrustedKeys, Verdict, Verifier

FORMAT = "reactq-bundle-3"
# The formats differ only in the fields that steps and the agent may have.
READABLE = ("reactq-bundle-1", "reactq-bundle-2", FORMAT)
# A bundle may come from anyone, so these two bound the memory that one line can take.
LONGEST_LINE = 64 * 2**20
MOST_BYTES_OUTSIDE_STRINGS = 2**16  # Once it is parsed, each such byte could take a hundred.
_ANY_FORMAT = re.compile("reactq-bundle-[0-9]{1,9}")
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')


class _BadLine(Mismatch, ValueError):
    """Among a job's steps it is reported in its own words, and elsewhere as any other malformed line."""


def write(connection: Connection, seal: Seal, only: set[int] | None, job: int | None) -> Iterator[bytes]:
    """Yield a bundle's lines. The bundle of one `job` holds `only` the given jobs; for a batch, both are None."""
    yield encode({"format": FORMAT, "job": job, "seal": seal.to_json()})
    number = seal.says["batch"]
    records = _all_records(connection, number) if only is None else _records_with_paths(connection, number, only)
    for record in records:
        steps = list(record.steps or ())
        entry = record.entry._asdict() if record.entry else None
        yield encode({"entry": entry, "facts": record.facts, "path": record.path, "steps": len(steps)})
        yield from map(encode, steps)


def _all_records(connection: Connection, number: int) -> Iterator[StoredRecord]:
    yield sealed.batch_record(connection, number)
    yield from sealed.job_records(connection, number, needs_steps=lambda _: True)


def _records_with_paths(connection: Connection, number: int, ids: set[int]) -> Iterator[StoredRecord]:
    """The records of the batch and of some jobs, each with the path from its leaf to the seal's root."""
    batch = sealed.batch_record(connection, number)
    batch.steps = None  # The batch's acts name other jobs.
    leaves = [_leaf(batch)]
    chosen = {0: batch}  # by the place of each record's leaf
    for record in sealed.job_records(connection, number, needs_steps=lambda record: record.job in ids):
        if record.job in ids:
            chosen[len(leaves)] = record
        leaves.append(_leaf(record))
    for place, record in chosen.items():
        record.path = merkle.path_to_root(leaves, place)
        yield record


def _leaf(record: StoredRecord) -> bytes:
    return record.entry.leaf() if record.entry else b""


class Bundle:
    """Reads a bundle as the client reads a batch. Only `verify` says who sealed it."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(os.path.expanduser(path))
        self._line_number = 0  # of the line that was read last
        if os.path.exists(self.path) and not self.path.is_file():
            raise InputError(f"{self.path} is not a file. A bundle is read more than once, so it cannot be piped in.")
        try:
            header = self._read_header()
            # This is the job whose bundle it is, or None if it holds the whole batch.
            self.job = None if header["job"] is None else int(header["job"])
            self._seal = Seal(**header["seal"])
            self._number = int(self._seal.says["batch"])
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}.") from None
        except MALFORMED:
            advice = "If it is compressed, unpack it first."
            raise InputError(f"{self.path} is not a bundle, or its first line is damaged. {advice}") from None

    def verify(self, trusted: TrustedKeys) -> Verdict:
        """`trusted` is public keys in hex. None accepts whichever key the bundle names."""
        verifier = Verifier(self._number, exact=True)
        verifier.check_signature(self._seal, trusted)
        previous: int | None = None
        needed = {THE_BATCH} if self.job is None else {THE_BATCH, self.job}
        try:
            for record in self._records():
                _check_order(previous, record.job)
                verifier.check(record)
                previous = record.job
                needed.discard(record.job)
        except MALFORMED:
            verifier.add_problem(f"line {self._line_number:,} of the file is cut short, too long or malformed")
        if needed and not verifier.verdict.problems:
            verifier.add_problem("the file is cut short")
        return verifier.finish()

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Report malformed content as bad input. Anyone can sign a bundle, so even a sound one may hold nonsense."""
        try:
            yield
        except MALFORMED:
            raise InputError(f"{self.path} holds something that reactq did not write.") from None

    @cached_property
    def batch(self) -> Batch:
        """The batch, with the counts and costs of the jobs that are in the bundle."""
        if self.verify(None).problems:
            raise InputError(f"{self.path} is damaged. `reactq verify` says where.")
        with self.reading():
            jobs = (_facts_of(record) for record in self._job_records())
            return facts.to_batch(_facts_of(next(self._records())), jobs)

    @cached_property
    def agent(self) -> Snapshot:
        with self.reading():
            batch = _facts_of(next(self._records()))
            return Snapshot.from_json(json.loads(batch["body"]))

    def acts(self) -> list[StepDict]:
        """The acts on the batch as a whole. The bundle of one job has none."""
        number = self.batch.number
        with self.reading():
            batch = next(self._records())
            return [facts.to_act(act, number) for act in batch.steps or ()]

    def trails(self) -> Iterator[tuple[Job, list[StepDict]]]:
        """Every job, by id, with its own steps."""
        batch_is_paused = bool(self.batch.counts["paused"] and self.batch.paused)
        with self.reading():
            for record in self._job_records():
                steps = [facts.to_step(step, record.job) for step in record.steps or ()]
                yield facts.to_job(_facts_of(record), batch_is_paused), steps

    def job_ids(self) -> set[int]:
        return {record.job for record in self._job_records()}

    def recorded_jobs(self, ids: Collection[int]) -> Iterator[RecordedJob]:
        """What it takes to replay each of these jobs or, if no ids are given, every job."""
        # Only the trails that another job continues are kept, so memory does not grow with the batch.
        continued = {_facts_of(record)["continues"] for record in self._job_records()}
        earlier: dict[int, Trail] = {}
        for record in self._job_records():
            job = _facts_of(record)
            trail = Trail.of_stored_steps(record.job, job["continues"], list(record.steps or ()))
            if not ids or record.job in ids:
                yield lineage.recorded_job(trail, earlier.get, job["agent"])
            if record.job in continued:
                earlier[record.job] = trail

    def _read_header(self) -> dict[str, Any]:
        with contextlib.closing(self._lines()) as lines:
            header = next(lines, {})
        if header["format"] in READABLE:
            return header
        if _ANY_FORMAT.fullmatch(header["format"]):
            raise InputError(f"{self.path} is a {header['format']}, and this reactq reads {FORMAT}. Upgrade it.")
        raise ValueError("The format is not a bundle's.")

    def _lines(self) -> Generator[Any]:
        """Yield each line's JSON value."""
        with self.path.open("rb") as file:
            number = 0
            while line := file.readline(LONGEST_LINE):
                number += 1
                self._line_number = number
                if not line.endswith(b"\n") or _has_too_much_structure(line):
                    raise _BadLine(f"line {number:,} of the file is cut short or too long")
                yield json.loads(line)

    def _records(self) -> Iterator[StoredRecord]:
        """Yield the batch's record and then each job's. A record's steps can be read only until the next is yielded."""
        lines = self._lines()
        next(lines)  # This is the header.
        for line in lines:
            entry = SealEntry(**line["entry"])
            steps = islice(lines, line["steps"])
            path = None if self.job is None else list(line["path"])
            if self.job is not None and entry.job == THE_BATCH:  # One job's bundle leaves out the batch's acts.
                yield StoredRecord(entry.job, line["facts"], entry, None, path)
                continue
            yield StoredRecord(entry.job, line["facts"], entry, steps, path)
            for _unread_step in steps:
                pass

    def _job_records(self) -> Iterator[StoredRecord]:
        return islice(self._records(), 1, None)


def _facts_of(record: StoredRecord) -> Facts:
    return record.facts or {}


def _check_order(previous: int | None, job: int) -> None:
    """The batch's record comes first, and then each job's by id, so that none can appear twice."""
    is_in_order = job == THE_BATCH if previous is None else job > previous
    if not is_in_order:
        raise ValueError("The records are out of order.")


def _has_too_much_structure(line: bytes) -> bool:
    if len(line) <= MOST_BYTES_OUTSIDE_STRINGS:
        return False
    # Each string counts as one byte, so that a line cannot hold millions of them.
    in_strings = sum(string.end() - string.start() - 1 for string in _JSON_STRING.finditer(line))
    return len(line) - in_strings > MOST_BYTES_OUTSIDE_STRINGS
