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
from .chain import SALT_BYTES
from .encoding import encode

FORMAT = "reactq-seal-1"
THE_BATCH = 0  # in place of a job's id, in the batch's own entry
Facts = dict[str, Any]  # the columns of a job, a batch or a step, in the form that is hashed


class SealedColumns(NamedTuple):
    """Columns are digested in three groups, since each group may change for different reasons.

    The names and their order are part of the format.
    """

    origin: tuple[str, ...]  # what was asked
    outcome: tuple[str, ...]  # what came of it
    place: tuple[str, ...]  # what a later submission or act may change

    def names(self) -> list[str]:
        return [*self.origin, *self.outcome, *self.place]


JOB_PARTS = SealedColumns(
    origin=("id", "batch_id", "question", "inputs", "continues", "parent", "agent", "depth", "submitted_on", "erased"),
    outcome=(
        "status",
        "answer",
        "value",
        "error",
        "warnings",
        "attempt",
        "finished_at",
        "awaits",
        "model_calls",
        "tokens",
        "cost",
        "unpriced",
        "child_tokens",
        "child_cost",
        "child_unpriced",
        "reserved_tokens",
        "reserved_cost",
        "lost_tokens",
        "lost_cost",
    ),
    place=("position", "key", "fields"),
)
BATCH_PARTS = SealedColumns(
    origin=("id", "snapshot", "body", "created_at", "submitted_by", "version", "currency"),
    outcome=("name",),
    place=("source", "source_digest", "layout", "paused", "priority", "max_cost", "token_budget"),
)


class SealEntry(NamedTuple):
    """A job, or the batch itself, as it was sealed."""

    job: int
    length: int
    head: str
    final: bool  # its outcome will not change
    origin: str  # this and the next two are the digests of the groups of columns
    outcome: str
    place: str
    salt: str  # without it, a short answer could be guessed from its digest

    def leaf(self) -> bytes:
        without_salt = self[:-1]
        return merkle.leaf(encode(without_salt))


def make_entry(job: int, facts: Facts, salt: str | None = None) -> SealEntry:
    salt = salt or os.urandom(SALT_BYTES).hex()
    if job == THE_BATCH:
        groups = BATCH_PARTS
        is_final = False
    else:
        groups = JOB_PARTS
        is_final = facts["status"] in ("answered", "failed", "cancelled") and not facts["awaits"]
    origin, outcome, place = (_digest(salt, facts, names) for names in groups)
    return SealEntry(job, facts["length"], facts["head"], is_final, origin, outcome, place, salt)


def _digest(salt: str, facts: Facts, names: tuple[str, ...]) -> str:
    values = [facts[name] for name in names]
    return hashlib.sha256(encode([salt, *values])).hexdigest()


@dataclass
class StoredRecord:
    """All that is stored about a job, or about the batch itself."""

    job: int
    facts: Facts | None  # None if it was sealed and is gone
    entry: SealEntry | None  # None if it has not been sealed
    steps: Iterable[Facts] | None = None  # None if they were not read
    path: merkle.Path | None = None  # from its entry to the seal's root, where the other entries are not at hand


@dataclass(frozen=True)
class Seal:
    body: str  # JSON: the exact text that was signed
    signature: str

    @cached_property
    def says(self) -> dict[str, Any]:
        """The body, parsed."""
        return json.loads(self.body)

    @property
    def digest(self) -> str:
        return hashlib.sha256((self.body + self.signature).encode()).hexdigest()

    def to_json(self) -> dict[str, str]:
        return {"body": self.body, "signature": self.signature}
