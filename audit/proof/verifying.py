"""Compares a batch's record with its seal. The database and bundles are checked by this same code."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...models.intake.submitting import CONVERSATION
from ...models.records import batch_label
from ...trail import merkle
from ...trail.keys import is_signed
from ...trail.seals import FORMAT, THE_BATCH, Facts, Seal, SealEntry, StoredRecord, make_entry
from ...trail.steps import AFTERTHOUGHTS
from .chains import Broken, Trail, check_job, follow

UNTRUSTED_KEY = "its seal was made with a key that is not trusted"
MOST_PROBLEMS = 20
# What stored text that is not as reactq wrote it can raise.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
# A job that was cancelled before it began gets its question step when it is retried.
AFTER_THE_END = {*AFTERTHOUGHTS, "question"}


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
        """Or was, when it was pruned."""
        return self.state == "unsealed" or (self.state == "pruned" and "unsealed" in (self.seal or {})["pruned"])

    @property
    def has_untrusted_key(self) -> bool:
        return any(problem["text"].startswith(UNTRUSTED_KEY) for problem in self.problems)


class Examination:
    """Give it the seals, then the batch's own record, then each job's, and ask for the verdict."""

    def __init__(self, number: int, *, exact: bool = False) -> None:
        """With `exact`, as in a bundle, nothing may have happened since the seal."""
        self.number = number
        self.verdict = Verdict(batch_label(number))
        self.has_changed = False
        self._exact = exact
        self._tree = merkle.Tree()
        self._has_paths = False
        self._batch: Facts = {}
        self._new_acts: Collection[str] = ()
        self._rows_were_replaced = True

    def complain(self, text: str, job: int = THE_BATCH, seq: int | None = None) -> None:
        if len(self.verdict.problems) < MOST_PROBLEMS:
            self.verdict.problems.append({"job": job or None, "seq": seq, "text": text})

    def check_signature(self, seal: Seal, trusted: Collection[str] | None) -> None:
        """None trusts any key."""
        if not is_signed(seal) or seal.says.get("batch") != self.number:
            return self.complain("its seal is damaged, forged or another batch's")
        if (format := seal.says.get("format")) != FORMAT:
            return self.complain(f"its seal has the format {format!r:.40}, and this reactq reads {FORMAT!r}")
        if trusted is not None and seal.says["key"] not in trusted:
            return self.complain(f"{UNTRUSTED_KEY}: {seal.says['key']}")
        self.verdict.seal = seal.says
        if "broken" in seal.says:
            self.complain(f"it failed verification at {seal.says['at'][:19]}Z, before text was erased from it")

    def check_seals(self, seals: Sequence[Seal], trusted: Collection[str] | None) -> None:
        """Each seal holds the digest of the one before, so the last signature covers them all."""
        if seals:
            self.check_signature(seals[-1], trusted)
        previous = None
        for number, seal in enumerate(seals, 1):
            try:
                follows = (seal.says["number"], seal.says["previous"]) == (number, previous)
            except MALFORMED:
                follows = False
            if not follows:
                return self.complain(f"its seals do not follow each other at number {number}")
            previous = seal.digest

    def check(self, record: StoredRecord) -> SealEntry | None:
        """Returns its entry, if that still describes it."""
        try:
            if record.entry and record.path is not None:
                self._has_paths = True
                seal = self.verdict.seal
                if seal and merkle.root_from_path(record.entry.leaf(), record.path) != seal["root"]:
                    raise Broken("it is not under the seal")
            elif record.entry:
                self._tree.add(record.entry.leaf())
            if record.facts is None:
                raise Broken("it was deleted")
            check = self._check_batch if record.job == THE_BATCH else self._check_job
            if check(record, record.facts):
                return record.entry
            if self._exact:
                raise Broken("it is not as it was sealed")
            self.has_changed = True
            self.verdict.unsealed_jobs += record.job != THE_BATCH
        except Broken as broken:
            self.complain(str(broken), record.job, broken.seq)
        except MALFORMED:
            self.complain("it holds something that reactq did not write", record.job)
        return None

    def _check_batch(self, record: StoredRecord, batch: Facts) -> bool:
        self._batch, sealed = batch, record.entry
        if record.steps is not None:
            acts = follow(f"batch:{self.number}", record.steps, sealed)
            if (acts.length, acts.head) != (batch["length"], batch["head"]) or not acts.length:
                raise Broken("its acts are missing", acts.length + 1)
            self._new_acts = acts.new_kinds
            self._rows_were_replaced = bool(sealed) or acts.new_kinds["submitted"] > 1
        if hashlib.sha256((batch["body"] or "").encode()).hexdigest() != batch["snapshot"]:
            raise Broken("its agent was changed")
        if not sealed:
            return False
        now = make_entry(THE_BATCH, batch, sealed.salt)
        if now.origin != sealed.origin:
            raise Broken("its agent, its submitter or its date is not as it was sealed")
        if batch["name"] is None:  # a batch that starts over takes the name, without an act here
            now = now._replace(outcome=sealed.outcome)
        if now.outcome != sealed.outcome or (now.place != sealed.place and not self._new_acts):
            raise Broken("its name, source, columns or limits are not as they were sealed")
        return now == sealed

    def _check_job(self, record: StoredRecord, job: Facts) -> bool:
        sealed, trail = record.entry, Trail()
        self.verdict.jobs += 1
        if record.steps is not None:
            trail = follow(f"job:{record.job}", record.steps, sealed)
            self.verdict.steps += trail.length
            self.verdict.erased_jobs += bool(trail.erasures)
            check_job(job, trail, self._batch.get("snapshot", ""), self._rows_were_replaced)
        if not sealed:
            is_turn = self._batch.get("source_digest") == CONVERSATION
            if self.verdict.seal and not (self._new_acts or is_turn or job["parent"] or job["continues"]):
                raise Broken("it was added after the seal, and no act accounts for it")
            return False
        now = make_entry(record.job, job, sealed.salt)
        if now != sealed:
            self._check_growth(job, trail, sealed, now)
        return now == sealed

    def _check_growth(self, job: Facts, trail: Trail, sealed: SealEntry, now: SealEntry) -> None:
        """A job differs from its seal. That is in order only as far as later steps and acts explain it."""
        if now.length <= sealed.length and (now.length, now.head) != (sealed.length, sealed.head):
            raise Broken("its chain is not the one that was sealed")
        if sealed.final and trail.new_kinds.keys() - AFTER_THE_END:
            raise Broken("steps were added after its end", sealed.length + 1)
        if trail.erased_whole_at > sealed.length:
            return
        if now.origin != sealed.origin:
            raise Broken("its question, or where it came from, is not as it was sealed")
        if sealed.final and now.outcome != sealed.outcome:
            raise Broken("its status, answer, warnings, times or costs are not as they were sealed")
        may_move = "submitted" in self._new_acts or ("retried" in self._new_acts and job["position"] is None)
        if now.place != sealed.place and not may_move:
            raise Broken("its row is not as it was sealed")

    def finish(self) -> Verdict:
        verdict, seal = self.verdict, self.verdict.seal or {}
        if not verdict.problems and not self._has_paths and self._tree.root() != seal.get("root", ""):
            self.complain("its jobs are not those that were sealed" if seal else "its seals were deleted")
        if verdict.problems:
            verdict.state = "broken"
        elif "pruned" in seal:
            verdict.state = "pruned"
        elif self.has_changed:
            verdict.state = "unsealed"
        elif verdict.erased_jobs:
            verdict.state = "erased"
        return verdict
