"""The client's side of proof: keys, seals, verification and bundles."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from .. import files
from ..audit.proof import bundles
from ..audit.proof.notary import Notary
from ..audit.proof.verifying import Verdict
from ..errors import InputError, ReactqError
from ..models import database
from ..models.reading import sealed
from ..models.records import batch_label, batch_number
from ..models.retention import copies
from ..trail.keys import Keys, public_keys
from .base import BatchRef, Target
from .exporting import Exporting, Output, input_path, output_path


def verify_bundle(path: Path | str, *keys: str) -> Verdict:
    """Needs no database and no settings. Each key is a public key in hex, or a file that holds one."""
    return bundles.Bundle(path).verify(public_keys(keys))


class Proving(Exporting):
    @cached_property
    def _notary(self) -> Notary:
        return Notary(self.settings, self.servers.database_url, self.servers.transaction)

    def public_key(self, *, new: bool = False) -> str:
        """What an auditor needs. `new` makes another signing key; the old one's seals still verify here."""
        keys = Keys(self.settings)
        if new:
            keys.create(replace=True)
        else:
            self._make_first_key()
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
        """Verify the batch's record and sign it as it stands, unless it is signed already. Returns what is signed."""
        number = self._own_number(batch)
        self._make_first_key()
        return self._notary.seal(number, thorough=True).says

    def is_sealed(self, batch: BatchRef) -> bool:
        """Whether it has a seal, and has not grown since. Only `verify` proves anything."""
        return self._notary.current_seal(self._number(batch)) is not None

    def _seal_if_settled(self, number: int) -> None:
        """The work is done and stored, so trouble with the seal is no reason to fail."""
        try:
            if self.servers.run(database.is_read_only) or not self._is_own(self.batch(batch_label(number))):
                return
            self._make_first_key()
            self._notary.seal_if_settled(number)
        except (ReactqError, OSError) as error:
            self._say(f"Warning: {batch_label(number)} is left unsealed. {error}")

    def verify(self, batch: BatchRef) -> Verdict:
        """Check every step and every job against the chains, the seal, and the seal that is kept outside."""
        # A batch that was pruned or deleted is known only by its seals.
        is_id = isinstance(batch, str) and re.fullmatch("b[0-9]{1,18}", batch)
        if is_id and (number := batch_number(is_id[0])) in self._notary.known_batches():
            return self._notary.verify(number)
        return self._notary.verify(self._number(batch))

    def verify_all(self) -> Iterator[Verdict]:
        """Every batch that there is, or that a seal says there was."""
        return map(self._notary.verify, self._notary.known_batches())

    def export_bundle(self, target: Target, output: Output) -> Path | None:
        """Seal a batch as it stands, and write it, or one job with its earlier tries and children, to one file."""
        batch, job = self._batch_and_job(target)
        if path := output_path(output):
            files.check_destination(path, input_path(batch), "jsonl")
        if not self._is_own(batch) and not self.is_sealed(batch):
            raise InputError(
                f"{batch.id} belongs to the project {batch.project}, and is unsealed. Export it there, or sign it with "
                f"this project's key by `reactq seal {batch.id}`."
            )
        self._make_first_key()
        with self._notary.sealed_view(batch.number, thorough=True) as (connection, seal):
            only = copies.with_parts(connection, job.id) if job else None
            lines = bundles.write(connection, seal, only, job.id if job else None)
            return self._write_lines(path, map(_readable, lines), bundle_of=batch.number)


def _readable(line: bytes) -> bytes:
    if len(line) >= bundles.LONGEST_LINE:
        raise InputError(f"A step takes over {bundles.LONGEST_LINE // 2**20} MiB, which is too much for a bundle.")
    return line
