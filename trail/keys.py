"""The Ed25519 key that signs seals, and the public keys that are trusted. None of them is in the database.

`cryptography` is imported where it is used, since most commands never need it.
"""

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..config.settings import Settings
from ..errors import InputError, ReactqError
from .encoding import encode_text
from .seals import Seal

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


class Keys:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._folder = settings.home / "keys"
        named = settings.signing_key
        self.path = settings.folder / named if named else self._folder / "signing.pem"

    def exists(self) -> bool:
        return os.path.exists(self.path)

    def create(self, *, replace: bool = False) -> None:
        """Of several processes that try at once, one wins. A key that is replaced is kept, and stays trusted."""
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
        from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

        if replace and self.exists():
            old = self.public()
            write_privately(self._folder / f"{old[:16]}.pub", old.encode(), replace=True)
            write_privately(self._folder / f"{old[:16]}.pem", self.path.read_bytes(), replace=True)
        pem = Ed25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        write_privately(self.path, pem, replace=replace)

    def public(self) -> str:
        return self._private().public_key().public_bytes_raw().hex()

    def trusted(self) -> set[str]:
        listed = [*self._settings.trusted_keys, *map(str, self._folder.glob("*.pub"))]
        return public_keys(listed, self._settings.folder) | ({self.public()} if self.exists() else set())

    def sign(self, says: dict[str, Any]) -> Seal:
        key = self._private()
        body = encode_text(says | {"key": key.public_key().public_bytes_raw().hex()})
        return Seal(body, key.sign(body.encode()).hex())

    def _private(self) -> "Ed25519PrivateKey":
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
        from cryptography.hazmat.primitives.serialization import load_pem_private_key

        try:
            key = load_pem_private_key(self.path.read_bytes(), None)
        except FileNotFoundError:
            advice = "Set signing_key to the deployment's key, or make one with `reactq key --new`."
            raise ReactqError(f"There is no signing key at {self.path}. {advice}") from None
        except OSError as error:
            raise ReactqError(f"Cannot read the signing key {self.path}: {error.strerror}.") from None
        except (ValueError, TypeError):
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            raise ReactqError(f"{self.path} is not an Ed25519 private key in PEM form, without a password.")
        return key


def public_keys(given: Iterable[str], folder: Path = Path()) -> set[str]:
    """Each is 64 hex digits, or a file that holds them."""
    found: set[str] = set()
    for each in given:
        key, file = each, os.path.join(folder, os.path.expanduser(each))
        if os.path.isfile(file):
            with open(file, encoding="utf-8-sig", errors="replace") as opened:
                key = opened.read(100).strip()
        if not re.fullmatch("[0-9a-fA-F]{64}", key):
            raise InputError(f"{each[:80]!r} is not a public key as `reactq key` prints it, nor a file that holds one.")
        found.add(key.lower())
    return found


def is_signed(seal: Seal) -> bool:
    """Whether the key that it names signed it. That key may be anyone's."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(seal.says["key"]))
        key.verify(bytes.fromhex(seal.signature), seal.body.encode())
    except (InvalidSignature, ValueError, TypeError, KeyError):
        return False
    return True


def write_privately(path: Path, content: bytes, *, replace: bool) -> None:
    """Whole or not at all, and readable only by its owner."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        (os.replace if replace else os.link)(temporary, path)
    except FileExistsError:
        pass
    finally:
        Path(temporary).unlink(missing_ok=True)
