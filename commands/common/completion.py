"""What Tab offers. It runs at each key press, so it imports little, starts no server and never complains."""

import os
import re
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem
from dotenv import dotenv_values

from .. import deferred

Completer = Callable[[click.Context, click.Parameter, str], list[Any]]

# These are copies, since the originals' modules are slow to import. A test keeps them equal.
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


def files(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[Any]:
    return [CompletionItem(typed, type="file")]  # The shell lists the files.


def one_of(words: Iterable[str]) -> Completer:
    return lambda _context, _parameter, typed: _starting_with(words, typed)


def one_of_or_file(words: Iterable[str]) -> Completer:
    return lambda context, parameter, typed: _starting_with(words, typed) or files(context, parameter, typed)


def step_kinds(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[Any]:
    return _starting_with((kind for kind in deferred.step_kinds() if kind != "act"), typed)


def agents(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[Any]:
    names = dict.fromkeys(["default", *_configured_agents()])
    # Bash puts a word on the command line unquoted, so only plain names are offered.
    return _starting_with((name for name in names if re.fullmatch(r"[\w.-]+", name)), typed)


def _configured_agents() -> list[str]:
    """Read the settings' file as `load_settings` finds it, but without the checks, which are slow to import."""
    try:
        variables = dotenv_values(".env", interpolate=False, encoding="utf-8-sig") | os.environ
        file = Path(variables.get("REACTQ_CONFIG") or "reactq.toml").expanduser()
        agents = tomllib.loads(file.read_text("utf-8-sig")).get("agents")
    except (OSError, ValueError):
        return []
    return list(agents) if isinstance(agents, dict) else []


def _starting_with(words: Iterable[str], typed: str) -> list[Any]:
    return [word for word in words if word.startswith(typed)]
