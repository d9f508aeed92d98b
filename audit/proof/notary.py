"""Seals and verifies the batches in a database.

A new seal must extend the last one. Otherwise the next retry or rating would put a signature on what was tampered with.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain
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
from ...trail.seals import FORMAT, Seal, SealEntry, StoredRecord, make_entry
from .keys import Keys, is_signed
from .local_seals import LocalSeals
from .verifying import TrustedKeys, Verdict, Verifier, signing_time

OpenTransaction = Callable[[], contextlib.AbstractContextManager[Connection]]
ENTRIES_AT_ONCE = 2000  # New entries are stored in groups, so that memory stays flat.


class BrokenRecord(ReactqError):
    code = "broken_record"
    exit_code = 5


class Notary:
    """Holds the signing key and this machine's copies of seals, and uses them on one database."""

    def __init__(self, settings: Settings, database_url: str, transaction: OpenTransaction) -> None:
        self.keys = Keys(settings)
        self._local_seals = LocalSeals(settings.home, database_url)
        self._transaction = transaction

    def known_batches(self) -> list[int]:
        """The batches in the database, and those that this machine knows should be."""
        with self._transaction() as connection:
            return sorted(sealed.known_batches(connection) | self._local_seals.batches())

    def verify(self, number: int) -> Verdict:
        with self.verified_view(number, self.keys.trusted()) as (_, verdict):
            return verdict

    @contextlib.contextmanager
    def verified_view(self, number: int, trusted: TrustedKeys) -> Iterator[tuple[Connection, Verdict]]:
        """Verify a batch, and give the verdict with the view of the database that it is about."""
        # These are read before the view is taken, or a seal made meanwhile would look like a rollback.
        local_seals = self._local_seals.of_batch(number)
        with self._transaction() as connection:
            sealed.freeze_view(connection)
            seals = sealed.read_seals(connection, number)
            verifier = _start_verifying(connection, number, seals, local_seals, trusted)
            batch = sealed.batch_record(connection, number)
            if batch.facts or not verifier.is_pruned:
                verifier.check(batch)
            for record in sealed.job_records(connection, number, needs_steps=_always):
                verifier.check(record)
            _check_totals(connection, verifier)
            verdict = verifier.finish()
            if seals and trusted and not verdict.problems:
                with contextlib.suppress(OSError):  # An auditor's home may be read-only.
                    self._local_seals.keep(seals[-1])
            yield connection, verdict

    def current_seal(self, number: int) -> Seal | None:
        """The latest seal, if the record has not grown since. This is a quick look, and proves nothing."""
        with self._transaction() as connection:
            seals = sealed.read_seals(connection, number)
            if not seals or not is_signed(seals[-1]):
                return None
            counts = sealed.extent(connection, number)
        latest = seals[-1]
        has_same_counts = all(latest.says.get(name) == count for name, count in counts.items())
        return latest if has_same_counts else None

    def seal_if_settled(self, number: int) -> bool:
        """Returns False if the batch is still at work."""
        with self._transaction() as connection:
            found = batches.read(connection, number)
        if found and not found[0].settled:
            return False
        if seal := self.current_seal(number):
            if seal.says["key"] in self.keys.trusted():
                self._local_seals.keep(seal)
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
        with self._transaction() as lock_holder:
            lock(lock_holder, Lock.SEAL, str(number))
            with self._transaction() as connection:
                sealed.freeze_view(connection)
                seal = self._extend_seal(connection, number, thorough)
                yield connection, seal
            self._local_seals.keep(seal)

    def prune(self, verdicts: list[Verdict], by: str, reason: str | None) -> None:
        """Drop batches that have just been verified. Each gets a last seal, which tells this from a deletion."""
        last_seals: list[Seal] = []
        with self._transaction() as connection:
            for verdict in verdicts:
                act: dict[str, Any] = {"by": by, "reason": reason}
                if verdict.is_unsealed:  # A signature for dropping a batch must not vouch for what it held.
                    act["unsealed"] = True
                last_seals.append(self._sign_last_seal(connection, batch_number(verdict.batch), {"pruned": act}))
            pruning.drop(connection, [batch_number(verdict.batch) for verdict in verdicts])
        for seal in last_seals:
            self._local_seals.keep(seal)

    def record_as_broken(self, number: int) -> None:
        """Sign that the batch fails verification, so that it still does once the evidence has been erased."""
        with self._transaction() as connection:
            seal = self._sign_last_seal(connection, number, {"broken": True})
        self._local_seals.keep(seal)

    def _extend_seal(self, connection: Connection, number: int, thorough: bool) -> Seal:
        """Verify the record against its latest seal, and sign a new one if the record has grown."""
        batch = sealed.batch_record(connection, number)
        first_act = _first_act(batch)
        # A seal of an earlier database's batch with this number is for `verify` to report.
        of_this_number = self._local_seals.of_batch(number)
        local_seals = {path: seal for path, seal in of_this_number.items() if seal.says["first_act"] == first_act}
        seals = sealed.read_seals(connection, number)
        verifier = _start_verifying(connection, number, seals, local_seals, self.keys.trusted())
        jobs = sealed.job_records(connection, number, needs_steps=_always if thorough else _has_grown)
        root = _store_new_entries(connection, verifier, chain([batch], jobs))
        if thorough:
            _check_totals(connection, verifier)
        if verifier.finish().problems:  # The error rolls the new entries back.
            label = batch_label(number)
            raise BrokenRecord(f"{label} fails verification, so it was not sealed. `reactq verify {label}` says why.")
        if not verifier.has_changed:
            return seals[-1]
        return self._sign(connection, number, seals, first_act, {"root": root})

    def _sign_last_seal(self, connection: Connection, number: int, fate: dict[str, Any]) -> Seal:
        """Sign what became of a batch. Such a seal has no root, as it vouches for no job."""
        lock(connection, Lock.SEAL, str(number))
        first_act = _first_act(sealed.batch_record(connection, number))
        return self._sign(connection, number, sealed.read_seals(connection, number), first_act, {"root": "", **fate})

    def _sign(
        self, connection: Connection, number: int, earlier: list[Seal], first_act: str, fields: dict[str, Any]
    ) -> Seal:
        body = {
            "format": FORMAT,
            "batch": number,
            "first_act": first_act,
            "number": len(earlier) + 1,
            "previous": earlier[-1].digest if earlier else None,
            "at": datetime.now(UTC),
            **sealed.extent(connection, number),
            **fields,
        }
        seal = self.keys.sign(body)
        sealed.add_seal(connection, seal)
        return seal


def _start_verifying(
    connection: Connection, number: int, seals: list[Seal], local_seals: dict[Path, Seal], trusted: TrustedKeys
) -> Verifier:
    """Make a verifier that has checked the database's seals, against each other and against this machine's."""
    verifier = Verifier(number)
    verifier.check_seals(seals, trusted)
    for path, seal in local_seals.items():
        if seal not in seals:
            verifier.add_problem(
                f"the database lacks its seal of {signing_time(seal)}, which is kept in {path}, "
                "so it was rolled back, replaced or deleted"
            )
    if verifier.is_pruned and batches.find(connection, batch_label(number)):
        verifier.add_problem("it was pruned, and is there again")
    return verifier


def _store_new_entries(connection: Connection, verifier: Verifier, records: Iterable[StoredRecord]) -> str:
    """Verify each record, and store an entry for each that is new or has changed. Returns the root of all entries."""
    tree = merkle.Tree()
    unstored: list[SealEntry] = []
    for record in records:
        entry = verifier.check(record)
        if entry is None:
            if record.facts is None:  # It was deleted, which the verifier has noted.
                continue
            entry = make_entry(record.job, record.facts)
            unstored.append(entry)
        tree.add(entry.leaf())
        if len(unstored) == ENTRIES_AT_ONCE:
            sealed.keep_entries(connection, verifier.number, unstored)
            unstored = []
    if unstored and not verifier.verdict.problems:
        sealed.keep_entries(connection, verifier.number, unstored)
    return tree.root()


def _check_totals(connection: Connection, verifier: Verifier) -> None:
    if not verifier.verdict.problems and not sealed.tallies_agree(connection, verifier.number):
        verifier.add_problem("its totals are not the sums of its jobs")


def _first_act(batch: StoredRecord) -> str:
    """The hash of a batch's first act, which tells it from a batch with the same number in another database."""
    return next((act["hash"] for act in batch.steps or ()), "")


def _always(_: StoredRecord) -> bool:
    return True


def _has_grown(record: StoredRecord) -> bool:
    """Only a job that has grown needs its steps read. Any other job's head is either sealed already, or new."""
    return bool(record.entry and record.facts and record.facts["length"] > record.entry.length)
