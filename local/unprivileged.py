"""Postgres refuses to run as root. These ways round that need no new account, and open no folder to others."""

import os
import subprocess
from typing import NamedTuple

from ..errors import ReactqError
from .processes import NOBODY


class RunAs(NamedTuple):
    """A way to run a command as a user other than root."""

    wrapper: list[str]  # the words to put in front of a command
    uid: int  # the owner of the files that the command makes


# In a user namespace the process only looks like nobody to itself. Its files are root's.
IN_NAMESPACE = RunAs(["unshare", f"--map-user={NOBODY}", f"--map-group={NOBODY}"], 0)

# Docker refuses user namespaces by default. There, become nobody, but keep the capability to enter root's folders.
# Without no_setuid_fixup, access(2) would ignore that capability, and Postgres would not find its own programs.
AS_NOBODY = RunAs(
    [
        "setpriv",
        f"--reuid={NOBODY}",
        f"--regid={NOBODY}",
        "--clear-groups",
        "--securebits=+no_setuid_fixup",
        "--inh-caps=+dac_override",
        "--ambient-caps=+dac_override",
    ],
    NOBODY,
)


def choose_identity() -> RunAs:
    if os.geteuid() != 0:
        return RunAs([], os.geteuid())
    for identity in (IN_NAMESPACE, AS_NOBODY):
        if _works(identity):
            return identity
    raise ReactqError(
        "Postgres does not run as root, and neither unshare nor setpriv (both from util-linux) works here. "
        "Run reactq as an ordinary user, or set REACTQ_DATABASE_URL to use a server of your own."
    )


def _works(identity: RunAs) -> bool:
    try:
        return subprocess.run([*identity.wrapper, "true"], capture_output=True).returncode == 0
    except FileNotFoundError:
        return False
