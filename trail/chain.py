"""The hash chain over a trail. docs/trail.md gives the format.

The envelope holds a salted digest of the payload, so that text can be erased and the chain still verifies.
"""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from .encoding import encode_plain, encode_text
from .redaction import Redactor
from .steps import Meter, Step, decode_step

VERSION = 1
SALTS_DRAWN_AT_ONCE = 10  # That is enough for a short job.
SALT_BYTES = 16
NO_METER = Meter()
# The columns that are hashed as they are, in this order. They hold no one's text, so they are never erased.
ENVELOPE = (
    "version",
    "seq",
    "kind",
    "at",
    "attempt",
    "worker",
    "name",
    "failed",
    "tries",
    "duration_ms",
    "wait_ms",
    "input_tokens",
    "output_tokens",
    "cost",
)


def link_hash(owner: str, previous: bytes, row: dict[str, Any]) -> bytes:
    """`owner` is "job:ID" or "batch:ID". `row` has its time, cost and salt as the text that `Chain.add` makes."""
    digest = row.get("digest")  # Only an erased step has it stored.
    if not digest:
        digest = hashlib.sha256(bytes.fromhex(row["salt"]) + row["payload"].encode()).hexdigest()
    return hashlib.sha256(encode_plain([owner, previous.hex(), digest, *map(row.get, ENVELOPE)])).digest()


def _salts() -> Iterator[str]:
    """Drawing a few at a time saves a system call for each step, during which other threads would take over."""
    while True:
        drawn = os.urandom(SALT_BYTES * SALTS_DRAWN_AT_ONCE)
        for start in range(0, len(drawn), SALT_BYTES):
            yield drawn[start : start + SALT_BYTES].hex()


@dataclass
class Chain:
    """The end of one job's or batch's chain."""

    owner: str
    length: int
    head: bytes
    redactor: Redactor
    attempt: int | None = None
    worker: int | None = None
    _salts: Iterator[str] = field(default_factory=_salts, init=False, repr=False)

    def add(self, step: Step, meter: Meter = NO_METER) -> tuple[Step, dict[str, Any]]:
        """Redact a step and link it. Returns the step as it will read back, and its database row."""
        payload = encode_text(step.payload())
        if self.redactor.finds(payload):
            payload = encode_text(self.redactor.value(step.payload()))
            step = decode_step(step.kind, payload)
        self.length += 1
        row: dict[str, Any] = {
            "version": VERSION,
            "seq": self.length,
            "kind": step.kind,
            "at": datetime.now(UTC).isoformat(timespec="microseconds"),
            "attempt": self.attempt,
            "worker": self.worker,
            "salt": next(self._salts),
            "payload": payload,
        }
        if meter is not NO_METER:
            row |= meter._asdict()
            row["cost"] = None if meter.cost is None else f"{meter.cost:.10f}"
        self.head = link_hash(self.owner, self.head, row)
        row["hash"] = self.head.hex()
        return step, row
