"""Signing keys, seals and verification."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...audit.proof.bundles import Bundle
from ...audit.proof.keys import Keys, public_keys
from ...audit.proof.verifying import Verdict
from ...models.records import batch_number
from ..context import Context
from ..lookup import BatchRef, find_batch_number, find_own_batch
from ..sealing import make_first_key

_BATCH_ID = re.compile("b[0-9]{1,18}")  # More digits could overflow Postgres's bigint.


def public_key(context: Context, *, new: bool = False) -> str:
    keys = Keys(context.settings)
    if new:
        keys.create(replace=True)
    else:
        make_first_key(context)
    return keys.public()


def trusted_keys(context: Context) -> list[str]:
    return sorted(Keys(context.settings).trusted())


def seal(context: Context, batch: BatchRef) -> dict[str, Any]:
    number = find_own_batch(context, batch).number
    make_first_key(context)
    return context.notary.seal(number, thorough=True).says


def is_sealed(context: Context, batch: BatchRef) -> bool:
    return context.notary.current_seal(find_batch_number(context, batch)) is not None


def verify(context: Context, batch: BatchRef) -> Verdict:
    # A batch that was pruned or deleted cannot be looked up, and is known only by its seals.
    if isinstance(batch, str) and _BATCH_ID.fullmatch(batch):
        number = batch_number(batch)
        if number in context.notary.known_batches():
            return context.notary.verify(number)
    return context.notary.verify(find_batch_number(context, batch))


def verify_all(context: Context) -> Iterator[Verdict]:
    return map(context.notary.verify, context.notary.known_batches())


def verify_bundle(path: Path | str, *keys: str) -> Verdict:
    """Verifies a bundle with no database and no settings. Each key is a public key in hex, or a file that holds one."""
    return Bundle(path).verify(public_keys(keys))
