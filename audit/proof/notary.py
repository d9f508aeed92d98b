"""Seals and verifies the batches in a database.

A new seal must extend the last one. Otherwise the next retry or rating would put a signature on what was tampered with.
"""

import contextlib
from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from ...config.settings import Settings
from ...errors import ReactqError
from ...models import batches
from ...models.database import Lock, lock
from ...models.reading import sealed
from ...models.records import batch_label, batch_number
from ...models.retention import pruning
from ...trail import merkle
from ...trail.keys import Keys, is_signed
from ...trail.seals import FORMAT, Seal, SealEntry, StoredRecord, make_entry
from .verifying import Examination, Verdict
from .witness import Witness

Transaction = Callable[[], contextlib.AbstractContextManager[Connection]]
Trusted = Collection[str] | None  # public keys; None accepts any
ENTRIES_AT_ONCE = 2000


class BrokenRecord(ReactqError):
    exit_code = 5


class Notary:
    def __init__(self, settings: Settings, database_url: str, transaction: Transaction) -> None:
        self.keys = Keys(settings)
        self._witness = Witness(settings.home, database_url)
        self._transaction = transaction

    def known_batches(self) -> list[int]:
        with self._transaction() as connection:
            return sorted(sealed.known_batches(connection) | self._witness.batches())

    def verify(self, number: int) -> Verdict:
        with self.verified_view(number, self.keys.trusted()) as (_, verdict):
            return verdict

    @contextlib.contextmanager
    def verified_view(self, number: int, trusted: Trusted) -> Iterator[tuple[Connection, Verdict]]:
        """The verdict, with the view of the database that it is about."""
        kept = self._witness.seals(number)  # first, or a seal made meanwhile would look like a rollback
        with self._transaction() as connection:
            sealed.freeze_view(connection)
            examination, seals = self._begin(connection, number, kept, trusted)
            own = sealed.batch_record(connection, number)
            if own.facts or "pruned" not in (examination.verdict.seal or {}):
                examination.check(own)
            for record in sealed.job_records(connection, number, needs_steps=_always):
                examination.check(record)
            _check_totals(connection, examination)
            verdict = examination.finish()
            if seals and trusted and not verdict.problems:
                with contextlib.suppress(OSError):  # an auditor's home may be read-only
                    self._witness.keep(seals[-1])
            yield connection, verdict

    def _begin(
        self, connection: Connection, number: int, kept: dict[Path, Seal], trusted: Trusted
    ) -> tuple[Examination, list[Seal]]:
        examination, seals = Examination(number), sealed.read_seals(connection, number)
        examination.check_seals(seals, trusted)
        for path, seal in kept.items():
            if seal not in seals:
                lacks = f"the database lacks its seal of {seal.says['at'][:19]}Z, which is kept in {path}"
                examination.complain(f"{lacks}, so it was rolled back, replaced or deleted")
        if "pruned" in (examination.verdict.seal or {}) and batches.find(connection, batch_label(number)):
            examination.complain("it was pruned, and is there again")
        return examination, seals

    def current_seal(self, number: int) -> Seal | None:
        """The latest seal, if the record has not grown since. This is a quick look, and proves nothing."""
        with self._transaction() as connection:
            for seal in sealed.read_seals(connection, number)[-1:]:
                if is_signed(seal) and sealed.extent(connection, number).items() <= seal.says.items():
                    return seal
        return None

    def seal_if_settled(self, number: int) -> bool:
        """Returns False if the batch is still at work."""
        with self._transaction() as connection:
            found = batches.read(connection, number)
        if found and not found[0].settled:
            return False
        if seal := self.current_seal(number):
            if seal.says["key"] in self.keys.trusted():
                self._witness.keep(seal)
        elif found:
            self.seal(number)
        return True

    def seal(self, number: int, *, thorough: bool = False) -> Seal:
        with self.sealed_view(number, thorough=thorough) as (_, seal):
            return seal

    @contextlib.contextmanager
    def sealed_view(self, number: int, *, thorough: bool) -> Iterator[tuple[Connection, Seal]]:
        """Seal whatever is new, and give a view of the database that is exactly what the seal says.

        Unless `thorough`, it reads only the steps that a new seal could hide a change in. `verify` finds any other.
        """
        # The lock has its own transaction, since the view must be taken after the wait for it.
        with self._transaction() as holder:
            lock(holder, Lock.SEAL, str(number))
            with self._transaction() as connection:
                sealed.freeze_view(connection)
                seal = self._extend(connection, number, thorough)
                yield connection, seal
            self._witness.keep(seal)

    def _extend(self, connection: Connection, number: int, thorough: bool) -> Seal:
        own = sealed.batch_record(connection, number)
        first_act = _first_act(own)
        # Seals of an earlier database's batch of this number are for `verify` to report.
        kept = {path: s for path, s in self._witness.seals(number).items() if s.says["first_act"] == first_act}
        examination, seals = self._begin(connection, number, kept, self.keys.trusted())
        tree, new = merkle.Tree(), list[SealEntry]()

        def add(record: StoredRecord) -> None:
            entry = examination.check(record)
            if not entry and record.facts:
                new.append(entry := make_entry(record.job, record.facts))
            if entry:
                tree.add(entry.leaf())
            if len(new) == ENTRIES_AT_ONCE:
                sealed.keep_entries(connection, number, new)
                new.clear()

        add(own)
        for record in sealed.job_records(connection, number, needs_steps=_always if thorough else _has_grown):
            add(record)
        if thorough:
            _check_totals(connection, examination)
        if examination.finish().problems:
            label = batch_label(number)
            raise BrokenRecord(f"{label} fails verification, so it was not sealed. `reactq verify {label}` says why.")
        if not examination.has_changed:
            return seals[-1]
        sealed.keep_entries(connection, number, new)
        return self._sign(connection, number, seals, first_act, {"root": tree.root()})

    def _sign(
        self, connection: Connection, number: int, seals: list[Seal], first_act: str, more: dict[str, Any]
    ) -> Seal:
        says = {"format": FORMAT, "batch": number, "first_act": first_act, "number": len(seals) + 1}
        says |= {"previous": seals[-1].digest if seals else None, "at": datetime.now(UTC)}
        seal = self.keys.sign(says | sealed.extent(connection, number) | more)
        sealed.add_seal(connection, seal)
        return seal

    def prune(self, verdicts: list[Verdict], by: str, reason: str | None) -> None:
        """Drop batches that have just been verified. Each gets a last seal, which tells this from a deletion."""
        last: list[Seal] = []
        with self._transaction() as connection:
            for verdict in verdicts:
                act: dict[str, Any] = {"by": by, "reason": reason}
                if verdict.is_unsealed:  # a signature for dropping it must not vouch for what it held
                    act["unsealed"] = True
                last.append(self._sign_remark(connection, batch_number(verdict.batch), {"root": "", "pruned": act}))
            pruning.drop(connection, [batch_number(verdict.batch) for verdict in verdicts])
        for seal in last:
            self._witness.keep(seal)

    def record_as_broken(self, number: int) -> None:
        """Sign that the batch fails verification, so that it still does once the evidence has been erased."""
        with self._transaction() as connection:
            seal = self._sign_remark(connection, number, {"root": "", "broken": True})
        self._witness.keep(seal)

    def _sign_remark(self, connection: Connection, number: int, remark: dict[str, Any]) -> Seal:
        lock(connection, Lock.SEAL, str(number))
        first_act = _first_act(sealed.batch_record(connection, number))
        return self._sign(connection, number, sealed.read_seals(connection, number), first_act, remark)


def _check_totals(connection: Connection, examination: Examination) -> None:
    if not examination.verdict.problems and not sealed.tallies_agree(connection, examination.number):
        examination.complain("its totals are not the sums of its jobs")


def _always(_: StoredRecord) -> bool:
    return True


def _first_act(batch: StoredRecord) -> str:
    """Its hash tells a batch from one of the same number in another database."""
    return next((act["hash"] for act in batch.steps or ()), "")


def _has_grown(record: StoredRecord) -> bool:
    """Only such a job's steps need reading. Any other's head is either sealed already, or new."""
    return bool(record.entry and record.facts and record.facts["length"] > record.entry.length)
