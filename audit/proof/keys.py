"""The Ed25519 key that signs seals, and the public keys that are trusted. None of them is in the database."""

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from ...config.settings import Settings
from ...errors import InputError, ReactqError
from ...trail.encoding import encode_text
from ...trail.seals import Seal

_PUBLIC_KEY = re.compile("[0-9a-fA-F]{64}")
_DIGITS_IN_FILE_NAME = 16  # of a replaced key's public half; enough that no two keys share a name
_MOST_READ = 100  # characters of a key's file; enough for a key and white space, in case it is some huge file
_MOST_SHOWN = 80  # characters of what was given instead of a key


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
        if replace and self.exists():
            old = self.public()
            name = old[:_DIGITS_IN_FILE_NAME]
            write_privately(self._folder / f"{name}.pub", old.encode(), replace=True)
            write_privately(self._folder / f"{name}.pem", self.path.read_bytes(), replace=True)
        pem = Ed25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        write_privately(self.path, pem, replace=replace)

    def public(self) -> str:
        return self._private().public_key().public_bytes_raw().hex()

    def trusted(self) -> set[str]:
        listed = [*self._settings.trusted_keys, *map(str, self._folder.glob("*.pub"))]
        keys = public_keys(listed, self._settings.folder)
        if self.exists():
            keys.add(self.public())
        return keys

    def sign(self, says: dict[str, Any]) -> Seal:
        key = self._private()
        body = encode_text(says | {"key": key.public_key().public_bytes_raw().hex()})
        return Seal(body, key.sign(body.encode()).hex())

    def _private(self) -> Ed25519PrivateKey:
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
    """Read public keys, each of which is given as 64 hex digits or as a file that holds them."""
    found: set[str] = set()
    for each in given:
        key = each
        file = os.path.join(folder, os.path.expanduser(each))
        if os.path.isfile(file):
            with open(file, encoding="utf-8-sig", errors="replace") as opened:
                key = opened.read(_MOST_READ).strip()
        if not _PUBLIC_KEY.fullmatch(key):
            shown = each[:_MOST_SHOWN]
            raise InputError(f"{shown!r} is not a public key as `reactq key` prints it, nor a file that holds one.")
        found.add(key.lower())
    return found


def is_signed(seal: Seal) -> bool:
    """Whether the key that it names signed it. That key may be anyone's."""
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(seal.says["key"]))
        key.verify(bytes.fromhex(seal.signature), seal.body.encode())
    except (InvalidSignature, ValueError, TypeError, KeyError):
        return False
    return True


def write_privately(path: Path, content: bytes, *, replace: bool) -> None:
    """Write a file whole or not at all, so that only its owner can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if replace:
            os.replace(temporary, path)
        else:
            os.link(temporary, path)
    except FileExistsError:
        pass  # Another process wrote it first.
    finally:
        Path(temporary).unlink(missing_ok=True)
