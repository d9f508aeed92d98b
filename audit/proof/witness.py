"""The latest seal of each batch, kept outside the database, where it exposes a rollback or a deleted batch."""

import hashlib
import json
from pathlib import Path

from ...errors import ReactqError
from ...models.database import engine_arguments
from ...trail.encoding import encode
from ...trail.keys import write_privately
from ...trail.seals import Seal


class Witness:
    def __init__(self, home: Path, database_url: str) -> None:
        # Named by the database's address. An id that it stored could be changed along with the record.
        given = engine_arguments(database_url)["connect_args"]
        address = [given.get("host"), str(given.get("port", 5432)), given.get("dbname")]
        self._folder = home / "seals" / hashlib.sha256(encode(address)).hexdigest()[:16]

    def batches(self) -> set[int]:
        return {int(path.parent.name) for path in self._folder.glob("*/*.json") if path.parent.name.isdigit()}

    def seals(self, batch: int) -> dict[Path, Seal]:
        """Several, if the database was made anew and has used the number again."""
        return {path: _read(path) for path in (self._folder / str(batch)).glob("*.json")}

    def keep(self, seal: Seal) -> None:
        path = self._folder / str(seal.says["batch"]) / f"{seal.says['first_act'][:16]}.json"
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
