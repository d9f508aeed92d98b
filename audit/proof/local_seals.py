"""Keeps each batch's latest seal outside the database, where it exposes a rollback or a deleted batch."""

import hashlib
import json
from pathlib import Path

from ...errors import ReactqError
from ...models.database import engine_arguments
from ...trail.encoding import encode
from ...trail.seals import Seal
from .keys import write_privately

NAME_DIGITS = 16  # This much of a hash keeps apart the few databases and batches that one machine sees.
POSTGRES_PORT = 5432


class LocalSeals:
    """The seals of one database that this machine has made or verified."""

    def __init__(self, home: Path, database_url: str) -> None:
        # The folder is named by the database's address. An id stored in the database could change with the record.
        connect = engine_arguments(database_url)["connect_args"]
        address = [connect.get("host"), str(connect.get("port", POSTGRES_PORT)), connect.get("dbname")]
        self._folder = home / "seals" / hashlib.sha256(encode(address)).hexdigest()[:NAME_DIGITS]

    def batches(self) -> set[int]:
        return {int(path.parent.name) for path in self._folder.glob("*/*.json") if path.parent.name.isdigit()}

    def of_batch(self, batch: int) -> dict[Path, Seal]:
        """A batch's number has several seals if the database was made anew and has used the number again."""
        return {path: _read(path) for path in (self._folder / str(batch)).glob("*.json")}

    def keep(self, seal: Seal) -> None:
        """Keep a seal, unless a later one of its batch is kept already."""
        path = self._folder / str(seal.says["batch"]) / f"{seal.says['first_act'][:NAME_DIGITS]}.json"
        if not path.exists() or _read(path).says["number"] < seal.says["number"]:
            write_privately(path, encode(seal.to_json()), replace=True)


def _read(path: Path) -> Seal:
    try:
        seal = Seal(**json.loads(path.read_bytes()))
        if {"number", "first_act", "at"} <= seal.says.keys():
            return seal
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise ReactqError(f"{path} is not a seal. Restore it from a backup, or remove it.")
