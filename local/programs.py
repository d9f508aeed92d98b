"""Fetch the Postgres and Redis programs from conda-forge, once for each home."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from ..errors import ReactqError
from .daemon import Say

# A data folder can be read only by the major version of Postgres that made it. Valkey is the open fork of Redis.
PACKAGES = ["postgresql 18.*", "valkey-server"]
DOWNLOAD_SECONDS = 600  # This allows for a slow line.


def ensure_programs(prefix: Path, say: Say) -> None:
    if _is_installed(prefix):
        return
    say("Fetching Postgres and Redis (about 50 MB, once)")
    # The fetch has a process of its own, since rattler starts threads that would make it unsafe for our caller to fork.
    fetch = subprocess.run(
        [sys.executable, "-P", "-m", __name__, prefix],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if not _is_installed(prefix):
        reason = " ".join(fetch.stderr.split()) or "the download was interrupted"
        raise ReactqError(
            f"Could not fetch Postgres and Redis: {reason}\n"
            "Check the network (HTTPS_PROXY is honoured, and REACTQ_CONDA_CHANNEL names a mirror of conda-forge), "
            "or set REACTQ_DATABASE_URL and REACTQ_REDIS_URL to use servers of your own."
        )


def _is_installed(prefix: Path) -> bool:
    # The receipt is written last. It names the folder, as the programs have that path built in and cannot be moved.
    receipt = prefix / "installed"
    return receipt.exists() and receipt.read_bytes() == bytes(prefix)


def _install(prefix: Path) -> None:
    with FileLock(prefix.with_suffix(".lock")):
        if _is_installed(prefix):
            return
        shutil.rmtree(prefix, ignore_errors=True)
        downloads = prefix.with_name("downloads")
        asyncio.run(_download(prefix, downloads))
        shutil.rmtree(downloads, ignore_errors=True)
        (prefix / "installed").write_bytes(bytes(prefix))


async def _download(prefix: Path, cache: Path) -> None:
    # Only the fetching process may load rattler.
    from rattler import Client, Gateway, VirtualPackage, install, solve

    channel = os.environ.get("REACTQ_CONDA_CHANNEL") or "conda-forge"
    client = Client.default_client(timeout=DOWNLOAD_SECONDS)
    gateway = Gateway(cache / "index", client=client)
    records = await solve([channel], PACKAGES, gateway, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache / "packages", client=client, show_progress=False)


if __name__ == "__main__":
    try:
        _install(Path(sys.argv[1]))
    except Exception as error:  # rattler's errors share no base class.
        sys.exit(str(error))
