"""Compares a batch's record with its seal. The database and bundles are checked by this same code."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...models.intake.submitting import CONVERSATION
from ...models.records import batch_label
from ...trail import merkle
from ...trail.seals import FORMAT, THE_BATCH, Facts, Seal, SealEntry, StoredRecord, make_entry
from ...trail.steps import AFTERTHOUGHTS
from .chains import ChainSummary, Mismatch, check_chain, check_columns
from .keys import is_signed

MOST_PROBLEMS = 20  # One edit can break every job, and the first few show what happened.
# Reading stored text that is not as reactq wrote it can raise any of these.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
# These may follow a job's end. A job that was cancelled before it began gets its question step when it is retried.
KINDS_AFTER_THE_END = {*AFTERTHOUGHTS, "question"}

TrustedKeys = Collection[str] | None  # public keys in hex; None trusts any key


class _UntrustedKeyProblem(dict[str, Any]):
    """Marks the one problem that giving a key may solve. It is printed with the same fields as any other."""


@dataclass
class Verdict:
    batch: str
    state: Literal["intact", "erased", "unsealed", "broken", "pruned"] = "intact"
    jobs: int = 0
    steps: int = 0
    erased_jobs: int = 0  # wholly or in part
    unsealed_jobs: int = 0  # new or changed since the seal
    seal: dict[str, Any] | None = None  # what the latest one says
    problems: list[dict[str, Any]] = field(default_factory=list)  # the first few, each with job, seq and text

    @property
    def is_unsealed(self) -> bool:
        """Whether no seal covers the batch as it stands, or none did when it was pruned."""
        if self.state == "pruned" and self.seal:
            return "unsealed" in self.seal["pruned"]
        return self.state == "unsealed"

    @property
    def has_untrusted_key(self) -> bool:
        return any(isinstance(problem, _UntrustedKeyProblem) for problem in self.problems)


def signing_time(seal: Seal) -> str:
    """When a seal was made, to the second."""
    return seal.says["at"][: len("2000-01-01T00:00:00")] + "Z"


class Verifier:
    """Verifies one batch. Give it the seals, then the batch's own record, then each job's, and call `finish`."""

    def __init__(self, number: int, *, exact: bool = False) -> None:
        """With `exact`, as in a bundle, nothing may have happened since the seal."""
        self.number = number
        self.verdict = Verdict(batch_label(number))
        self.has_changed = False  # since the seal
        self._exact = exact
        self._tree = merkle.Tree()
        self._has_paths = False  # In one job's bundle, each entry has a path to the root in place of the whole tree.
        self._batch: Facts = {}
        self._acts_since_seal: Collection[str] = ()
        self._rows_were_replaced = True  # This is assumed until the batch's acts show otherwise.

    @property
    def is_pruned(self) -> bool:
        return "pruned" in (self.verdict.seal or {})

    def add_problem(self, text: str, job: int = THE_BATCH, seq: int | None = None) -> None:
        if len(self.verdict.problems) < MOST_PROBLEMS:
            self.verdict.problems.append({"job": None if job == THE_BATCH else job, "seq": seq, "text": text})

    def check_signature(self, seal: Seal, trusted: TrustedKeys) -> None:
        if not is_signed(seal) or seal.says.get("batch") != self.number:
            self.add_problem("its seal is damaged, forged or another batch's")
        elif seal.says.get("format") != FORMAT:
            self.add_problem(
                f"its seal has the format {seal.says.get('format')!r:.40}, and this reactq reads {FORMAT!r}"
            )
        elif trusted is not None and seal.says["key"] not in trusted:
            text = f"its seal was made with a key that is not trusted: {seal.says['key']}"
            self.verdict.problems.append(_UntrustedKeyProblem(job=None, seq=None, text=text))
        else:
            self.verdict.seal = seal.says
            if "broken" in seal.says:
                self.add_problem(f"it failed verification at {signing_time(seal)}, before text was erased from it")

    def check_seals(self, seals: Sequence[Seal], trusted: TrustedKeys) -> None:
        """Each seal holds the digest of the one before, so the last signature covers them all."""
        if seals:
            self.check_signature(seals[-1], trusted)
        previous = None
        for number, seal in enumerate(seals, 1):
            if not _follows(seal, number, previous):
                self.add_problem(f"its seals do not follow each other at number {number}")
                return
            previous = seal.digest

    def check(self, record: StoredRecord) -> SealEntry | None:
        """Check the record of the batch or of a job. Returns its entry in the seal, if that still describes it."""
        try:
            if self._is_as_sealed(record):
                return record.entry
            if self._exact:
                raise Mismatch("it is not as it was sealed")
            self.has_changed = True
            if record.job != THE_BATCH:
                self.verdict.unsealed_jobs += 1
        except Mismatch as mismatch:
            self.add_problem(str(mismatch), record.job, mismatch.seq)
        except MALFORMED:
            self.add_problem("it holds something that reactq did not write", record.job)
        return None

    def finish(self) -> Verdict:
        verdict = self.verdict
        if not verdict.problems and not self._has_paths:
            self._check_root()
        if verdict.problems:
            verdict.state = "broken"
        elif self.is_pruned:
            verdict.state = "pruned"
        elif self.has_changed:
            verdict.state = "unsealed"
        elif verdict.erased_jobs:
            verdict.state = "erased"
        return verdict

    def _check_root(self) -> None:
        seal = self.verdict.seal
        if seal is None:
            if self._tree.root():  # There are entries, so there once was a seal.
                self.add_problem("its seals were deleted")
        elif self._tree.root() != seal.get("root", ""):
            self.add_problem("its jobs are not those that were sealed")

    def _is_as_sealed(self, record: StoredRecord) -> bool:
        """Returns False if the record is new or has grown in good order. Any other change raises Mismatch."""
        if record.entry:
            self._place_under_seal(record.entry, record.path)
        if record.facts is None:
            raise Mismatch("it was deleted")
        if record.job == THE_BATCH:
            return self._batch_is_as_sealed(record, record.facts)
        return self._job_is_as_sealed(record, record.facts)

    def _place_under_seal(self, entry: SealEntry, path: merkle.Path | None) -> None:
        if path is None:
            self._tree.add(entry.leaf())  # `finish` compares the root.
            return
        self._has_paths = True
        seal = self.verdict.seal
        if seal and merkle.root_from_path(entry.leaf(), path) != seal["root"]:
            raise Mismatch("it is not under the seal")

    def _batch_is_as_sealed(self, record: StoredRecord, batch: Facts) -> bool:
        self._batch = batch
        sealed = record.entry
        if record.steps is not None:
            acts = check_chain(f"batch:{self.number}", record.steps, sealed)
            if not acts.length or (acts.length, acts.head) != (batch["length"], batch["head"]):
                raise Mismatch("its acts are missing", acts.length + 1)
            self._acts_since_seal = acts.kinds_since_seal
            # Once there is a seal, it vouches for the rows. Before that, only a second submission can replace them.
            self._rows_were_replaced = sealed is not None or acts.kinds_since_seal["submitted"] > 1
        if hashlib.sha256((batch["body"] or "").encode()).hexdigest() != batch["snapshot"]:
            raise Mismatch("its agent was changed")
        if not sealed:
            return False
        current = make_entry(THE_BATCH, batch, sealed.salt)
        if current.origin != sealed.origin:
            raise Mismatch("its agent, its submitter or its date is not as it was sealed")
        if batch["name"] is None:  # A batch that starts over takes this one's name, and no act here records that.
            current = current._replace(outcome=sealed.outcome)
        changed_without_an_act = current.place != sealed.place and not self._acts_since_seal
        if current.outcome != sealed.outcome or changed_without_an_act:
            raise Mismatch("its name, source, columns or limits are not as they were sealed")
        return current == sealed

    def _job_is_as_sealed(self, record: StoredRecord, job: Facts) -> bool:
        sealed = record.entry
        self.verdict.jobs += 1
        chain = ChainSummary()
        if record.steps is not None:
            chain = check_chain(f"job:{record.job}", record.steps, sealed)
            self.verdict.steps += chain.length
            if chain.erasures:
                self.verdict.erased_jobs += 1
            check_columns(job, chain, self._batch.get("snapshot", ""), self._rows_were_replaced)
        if not sealed:
            if self.verdict.seal and not self._may_be_new(job):
                raise Mismatch("it was added after the seal, and no act accounts for it")
            return False
        current = make_entry(record.job, job, sealed.salt)
        if current == sealed:
            return True
        self._check_growth(job, chain, sealed, current)
        return False

    def _may_be_new(self, job: Facts) -> bool:
        """A job comes from an act on the batch, from a turn of a chat, from a parent or from an earlier job."""
        is_chat = self._batch.get("source_digest") == CONVERSATION
        return bool(self._acts_since_seal or is_chat or job["parent"] or job["continues"])

    def _check_growth(self, job: Facts, chain: ChainSummary, sealed: SealEntry, current: SealEntry) -> None:
        """A job differs from its seal. That is in order only as far as later steps and acts explain it."""
        if current.length <= sealed.length and (current.length, current.head) != (sealed.length, sealed.head):
            raise Mismatch("its chain is not the one that was sealed")
        if sealed.final and chain.kinds_since_seal.keys() - KINDS_AFTER_THE_END:
            raise Mismatch("steps were added after its end", sealed.length + 1)
        if chain.erased_whole_at > sealed.length:  # An erasure rewrites the question, the answer and the row.
            return
        if current.origin != sealed.origin:
            raise Mismatch("its question, or where it came from, is not as it was sealed")
        if sealed.final and current.outcome != sealed.outcome:
            raise Mismatch("its status, answer, warnings, times or costs are not as they were sealed")
        lost_row_to_retry = "retried" in self._acts_since_seal and job["position"] is None
        may_have_moved = lost_row_to_retry or "submitted" in self._acts_since_seal
        if current.place != sealed.place and not may_have_moved:
            raise Mismatch("its row is not as it was sealed")


def _follows(seal: Seal, number: int, previous_digest: str | None) -> bool:
    try:
        return seal.says["number"] == number and seal.says["previous"] == previous_digest
    except MALFORMED:
        return False
