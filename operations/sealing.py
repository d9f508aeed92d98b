"""Seals a batch in passing, for the operations that finish it or change it."""

from ..audit.proof.keys import Keys
from ..errors import ReactqError
from ..models import database
from ..models.reading import sealed
from ..models.records import batch_label
from .context import Context
from .lookup import find_batch, is_own


def make_first_key(context: Context) -> None:
    """Where something is sealed already, the deployment has its key, and no one would trust a second."""
    keys = Keys(context.settings)
    if keys.exists() or context.settings.signing_key or context.servers.run(sealed.any_seal):
        return
    try:
        keys.create()
    except OSError as error:
        context.say(f"Cannot make a signing key in {keys.path.parent}: {error.strerror}.")


def seal_if_settled(context: Context, number: int) -> None:
    """The work is done and stored, so trouble with the seal is only a warning."""
    label = batch_label(number)
    try:
        if context.servers.run(database.is_read_only) or not is_own(context, find_batch(context, label)):
            return
        make_first_key(context)
        context.notary.seal_if_settled(number)
    except (ReactqError, OSError) as error:
        context.say(f"Warning: {label} is left unsealed. {error}")
