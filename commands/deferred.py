"""The commands' one way into the rest of reactq.

Importing the client takes about half a second, which `--help` and each press of Tab must not pay. So each function
here imports what it needs when it is called.
"""

import gc
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..audit.proof.verifying import Verdict
    from ..client import BundleReader, Client
    from ..operations.doctor import Check


def new_client(say: Callable[[str], None]) -> "Client":
    # What is imported stays for good. Walking it, now and at exit, would take a warm `ask` over a second.
    gc.disable()
    from ..client import Client

    gc.freeze()
    gc.enable()
    return Client(say=say)


def read_bundle(path: str) -> "BundleReader":
    from ..client import BundleReader

    return BundleReader(path)


def verify_bundle(path: str, keys: Iterable[str]) -> "Verdict":
    from ..client import verify_bundle

    return verify_bundle(path, *keys)


def report_bundle(path: str, destination: str, keys: Iterable[str]) -> Path | None:
    from ..client import report_bundle

    return report_bundle(path, destination, *keys)


def run_checks(client: "Client", *, only_worker: bool) -> Iterable["Check"]:
    from ..operations.doctor import diagnose, worker_here

    return [worker_here(client.context)] if only_worker else diagnose(client.context)


def step_kinds() -> list[str]:
    from ..trail.steps import KINDS

    return list(KINDS)


def reply_text(thought: dict[str, Any]) -> Any:
    """Return what the model wrote in the reply that this step recorded."""
    from ..agent.dialects import dialect_of_shown

    return dialect_of_shown(thought).read(thought["raw"]).message.get("content")


def encode_json(value: Any) -> str:
    from ..trail.encoding import encode_text

    return encode_text(value)


def json_array_lines(encoded_values: Iterable[bytes]) -> Iterable[bytes]:
    from ..trail.encoding import json_lines

    return json_lines(encoded_values, array=True)


def is_abandonment(interrupt: KeyboardInterrupt) -> bool:
    """Whether a second Ctrl-C ended the workers before their calls in flight were stored."""
    from ..worker.supervisor import Abandoned

    return isinstance(interrupt, Abandoned)
