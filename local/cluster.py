"""Create Postgres's data folder. It gets its real name only when it is complete."""

import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

from ..errors import ReactqError
from .daemon import Say
from .processes import clean_environment
from .unprivileged import RunAs

INITDB_OPTIONS = [
    "--username=reactq",
    "--auth-local=trust",
    "--auth-host=reject",
    "--encoding=UTF8",
    "--locale=C",
    # The built-in collation never changes with the operating system, which would corrupt indexes.
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
    # Text search still asks the system what a letter is.
    "--lc-ctype=" + ("en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"),
    "--set=timezone=UTC",
]


def ensure_cluster(cluster: Path, programs: Path, identity: RunAs, say: Say) -> None:
    if not cluster.exists():
        say(f"Creating a private database in {cluster}")
        _create(cluster, programs, identity)
    if os.geteuid() == 0 and cluster.stat().st_uid != identity.uid:
        # Root's way to run Postgres has changed, as when a volume moves to another container. The top folder goes
        # last, so that an interrupted change is taken up again.
        for path in [*cluster.rglob("*"), cluster]:
            os.lchown(path, identity.uid, identity.uid)


def _create(cluster: Path, programs: Path, identity: RunAs) -> None:
    for abandoned in cluster.parent.glob("unfinished-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    # The name is new each time, because the initdb of a command that was killed may still be writing.
    draft = cluster.with_name(f"unfinished-{secrets.token_hex(4)}")
    _run([*identity.wrapper, programs / "initdb", "-D", draft, *INITDB_OPTIONS])
    _run(
        [*identity.wrapper, programs / "postgres", "--single", "-D", draft, "--exit_on_error=on", "postgres"],
        stdin="CREATE DATABASE reactq\n",
    )
    draft.rename(cluster)


def _run(command: list[str | Path], stdin: str = "") -> None:
    done = subprocess.run(
        command, input=stdin, capture_output=True, text=True, errors="replace", cwd="/", env=clean_environment()
    )
    if done.returncode != 0:
        raise ReactqError(
            f"Could not create the private database: {done.stderr.strip()}\n"
            "Choose another REACTQ_HOME, or set REACTQ_DATABASE_URL to use a server of your own."
        )
