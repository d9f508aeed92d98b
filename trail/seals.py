"""What a seal says and what it covers. docs/proof.md gives the format.

A seal signs the root of a tree of entries: one for the batch itself, and one for each of its jobs.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from . import merkle
from .encoding import encode

FORMAT = "reactq-seal-1"
THE_BATCH = 0  # in place of a job's id, in the batch's own entry
Facts = dict[str, Any]  # the columns of a job, a batch or a step, in the form that is hashed


class Parts(NamedTuple):
    """Columns are digested in three groups, since each group may change for different reasons."""

    origin: tuple[str, ...]
    outcome: tuple[str, ...]
    place: tuple[str, ...]


JOB_PARTS = Parts(
    ("id", "batch_id", "question", "inputs", "continues", "parent", "agent", "depth", "submitted_on", "erased"),
    (
        *("status", "answer", "value", "error", "warnings", "attempt", "finished_at", "awaits"),
        *("model_calls", "tokens", "cost", "unpriced", "child_tokens", "child_cost", "child_unpriced"),
        *("reserved_tokens", "reserved_cost", "lost_tokens", "lost_cost"),
    ),
    ("position", "key", "fields"),
)
BATCH_PARTS = Parts(
    ("id", "snapshot", "body", "created_at", "submitted_by", "version", "currency"),
    ("name",),
    ("source", "source_digest", "layout", "paused", "priority", "max_cost", "token_budget"),
)


class Entry(NamedTuple):
    """A job, or the batch itself, as it was sealed."""

    job: int
    length: int
    head: str
    final: bool  # its outcome will not change
    origin: str
    outcome: str
    place: str
    salt: str  # or a short answer could be guessed from its digest

    def leaf(self) -> bytes:
        return merkle.leaf(encode(self[:-1]))


def make_entry(job: int, facts: Facts, salt: str | None = None) -> Entry:
    salt = salt or os.urandom(16).hex()
    parts = BATCH_PARTS if job == THE_BATCH else JOB_PARTS
    origin, outcome, place = (hashlib.sha256(encode([salt, *[facts[n] for n in part]])).hexdigest() for part in parts)
    final = job != THE_BATCH and facts["status"] in ("answered", "failed", "cancelled") and not facts["awaits"]
    return Entry(job, facts["length"], facts["head"], final, origin, outcome, place, salt)


@dataclass
class Record:
    """All that is stored about a job, or about the batch itself."""

    job: int
    facts: Facts | None  # None if it was sealed and is gone
    entry: Entry | None  # None if it has not been sealed
    steps: Iterable[Facts] | None = None  # None if they were not read
    path: merkle.Path | None = None  # from its entry to the seal's root, where the other entries are not at hand


@dataclass(frozen=True)
class Seal:
    body: str  # JSON: the exact text that was signed
    signature: str

    @cached_property
    def says(self) -> dict[str, Any]:
        return json.loads(self.body)

    @property
    def digest(self) -> str:
        return hashlib.sha256((self.body + self.signature).encode()).hexdigest()

    def to_json(self) -> dict[str, str]:
        return {"body": self.body, "signature": self.signature}
