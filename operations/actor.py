"""The person to whom an act is attributed."""

import getpass
import os
import socket
from dataclasses import dataclass


@dataclass(frozen=True)
class Actor:
    name: str  # The record stores this as the act's `by`.


def process_user() -> Actor:
    """Returns the user who runs this process, as USER@HOST."""
    try:
        user = getpass.getuser()
    except (OSError, KeyError):  # A container's user may have no name.
        user = str(os.getuid())
    return Actor(f"{user}@{socket.gethostname()}")
