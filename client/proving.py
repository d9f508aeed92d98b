"""The client's side of proof: keys, seals, verification and bundles."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from ..audit import bundles
from ..audit.notary import Notary
from ..audit.verifying import Verdict
from ..errors import InputError, ReactqError
from ..models import copies, listing, sealed
from ..models.records import batch_label
from ..trail.keys import Keys, public_keys
from . import files
from .base import Base, BatchRef, Target, job_id


def verify_bundle(path: Path | str, *keys: str) -> Verdict:
    """Needs no database and no settings. Each key is a public key in hex, or a file that holds one."""
    return bundles.Bundle(path).verify(public_keys(keys))


class Proving(Base):
    @cached_property
    def _notary(self) -> Notary:
        return Notary(self.settings, self.servers.database_url, self.servers.transaction)

    def public_key(self, *, new: bool = False) -> str:
        """What an auditor needs. `new` makes another signing key; the old one's seals still verify here."""
        keys = Keys(self.settings)
        keys.create(replace=True) if new else self._make_first_key()
        return keys.public()

    def trusted_keys(self) -> list[str]:
        return sorted(Keys(self.settings).trusted())

    def _make_first_key(self) -> None:
        """Where something is sealed already, the deployment has its key, and no one would trust a second."""
        keys = Keys(self.settings)
        if not keys.exists() and not self.settings.signing_key and not self.servers.run(sealed.any_seal):
            try:
                keys.create()
            except OSError as error:
                self._say(f"Cannot make a signing key in {keys.path.parent}: {error.strerror}.")

    def seal(self, batch: BatchRef) -> dict[str, Any]:
        """Sign the batch's record as it stands, unless it is signed already. Returns what the seal says."""
        number = self._number(batch)
        self._make_first_key()
        return self._notary.seal(number).says

    def is_sealed(self, batch: BatchRef) -> bool:
        """Whether it has a seal, and has not grown since. Only `verify` proves anything."""
        return self._notary.current_seal(self._number(batch)) is not None

    def _seal_if_settled(self, number: int) -> None:
        """The work is done and stored, so trouble with the seal is no reason to fail."""
        try:
            self._make_first_key()
            self._notary.seal_if_settled(number)
        except (ReactqError, OSError) as error:
            self._say(f"Warning: {batch_label(number)} is left unsealed. {error}")

    def verify(self, batch: BatchRef) -> Verdict:
        """Check every step and every job against the chains, the seal, and the seal that is kept outside."""
        gone = isinstance(batch, str) and re.fullmatch("b[0-9]{1,18}", batch)
        if gone and (number := int(gone[0][1:])) in self._notary.known_batches():
            return self._notary.verify(number)
        return self._notary.verify(self._number(batch))

    def verify_all(self) -> Iterator[Verdict]:
        """Every batch that there is, or that a seal says there was."""
        return map(self._notary.verify, self._notary.known_batches())

    def export_bundle(self, target: Target, output: Path | str | None) -> Path | None:
        """Seal a batch as it stands, and write it, or one job with its earlier tries and children, to one file."""
        job = self.job(str(job_id(target))) if job_id(target) is not None else None
        batch = self.batch(job.batch if job else target)  # pyright: ignore[reportArgumentType]
        path = None if output is None or output == "-" else Path(output).expanduser()
        if path:
            files.check_destination(path, Path(batch.source) if batch.source else None, "jsonl")
        self._make_first_key()
        with self._notary.sealed_view(batch.number) as (connection, seal):
            only = copies.with_parts(connection, job.id) if job else None
            written = files.write_lines(
                path,
                map(_readable, bundles.write(connection, seal, only, job.id if job else None)),
                is_ours=lambda digest: self.servers.run(listing.is_export, digest),
                remember=lambda digest: self.servers.run(listing.note_export, digest),
            )
        for note in written.notes:
            self._say(note)
        return written.path


def _readable(line: bytes) -> bytes:
    if len(line) >= bundles.LONGEST_LINE:
        raise InputError(f"A step takes over {bundles.LONGEST_LINE // 2**20} MiB, which is too much for a bundle.")
    return line
