"""What Tab offers. It runs at each key press, so it imports little, starts no server and never complains."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

Completer = Callable[[click.Context, click.Parameter, str], list[Any]]

# Copies, since the originals' modules are slow to import. A test keeps them equal.
STATUSES = ("queued", "running", "waiting", "paused", "answered", "failed", "cancelled")
FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl", "parquet", "text")
METRICS = ("exact_match", "f1", "numeric", "same_value")
FINDINGS = (
    "unsupported_number",
    "unsupported_name",
    "unsupported_link",
    "searches_failed",
    "invented_observation",
    "loop",
    "repaired_reply",
)


def files(_context: click.Context, _parameter: click.Parameter, begun: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(begun, type="file")]  # the shell lists them


def one_of(words: Iterable[str]) -> Completer:
    return lambda _context, _parameter, begun: _starting(words, begun)


def one_of_or_file(words: Iterable[str]) -> Completer:
    return lambda context, parameter, begun: _starting(words, begun) or files(context, parameter, begun)


def step_kinds(_context: click.Context, _parameter: click.Parameter, begun: str) -> list[Any]:
    from ...trail.steps import KINDS

    return _starting((kind for kind in KINDS if kind != "act"), begun)


def agents(_context: click.Context, _parameter: click.Parameter, begun: str) -> list[Any]:
    """Reads the settings' file as `load_settings` finds it, but without the checks, which are slow."""
    import tomllib

    from dotenv import dotenv_values

    try:
        named = (dotenv_values(".env", interpolate=False, encoding="utf-8-sig") | os.environ).get("REACTQ_CONFIG")
        settings = tomllib.loads(Path(named or "reactq.toml").expanduser().read_text("utf-8-sig"))
    except (OSError, ValueError):
        settings = {}
    names = table if isinstance(table := settings.get("agents"), dict) else {}
    # Bash puts a word on the command line unquoted, so only plain names are offered.
    return _starting((name for name in dict.fromkeys(["default", *names]) if re.fullmatch(r"[\w.-]+", name)), begun)


def _starting(words: Iterable[str], begun: str) -> list[Any]:
    return [word for word in words if word.startswith(begun)]
