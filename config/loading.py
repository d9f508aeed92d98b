"""Reading the settings: the environment and `.env` come before `reactq.toml`."""

import difflib
import io
import os
import tomllib
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from ..errors import InputError
from .settings import MAX_NESTING, Settings, process_environment, validate

ENVIRONMENT_KEYS = ("database_url", "redis_url", "home", "model", "contact", "lease_seconds", "signing_key", "project")
MAX_FILE_CHARACTERS = 10_000_000
CURLY_QUOTES = tuple("“”‘’„")  # as word processors and chat apps write them


def load_settings(path: Path | str | None = None) -> Settings:
    """Read the settings. `.env` stays out of `os.environ`, where the next project's client would find its keys."""
    own_variables = process_environment()
    local_dotenv = _read_dotenv(Path(".env"))
    named = path or (local_dotenv | own_variables).get("REACTQ_CONFIG")
    file = _settings_file(named)
    if _is_of_another_project(local_dotenv, file):
        local_dotenv = {}
    is_local = file.parent.resolve() == Path.cwd()  # its .env may be a pipe, which can be read only once
    dotenv = local_dotenv if is_local else local_dotenv | _read_dotenv(file.parent / ".env")

    values = _read_toml(file) if named or file.exists() else {}
    if isinstance(folder := values.get("folder", "."), str):
        values["folder"] = file.parent / os.path.expanduser(folder)
    variables = _from_environment(dotenv | own_variables)
    validate(Settings, variables, "the environment or .env")
    values |= variables
    if not values.get("database_url"):
        values.setdefault("project", str(file.parent.resolve()))
    return validate(Settings, values, file.name).with_dotenv(dotenv)


def _settings_file(named: Path | str | None) -> Path:
    return Path(os.path.expanduser(named or "reactq.toml")).absolute()


def _is_of_another_project(local_dotenv: dict[str, str], file: Path) -> bool:
    """Whether the working directory's `.env` goes with settings other than those in `file`."""
    own_file = _settings_file(local_dotenv.get("REACTQ_CONFIG"))
    return own_file.exists() and file.parent.resolve() not in (own_file.parent.resolve(), Path.cwd())


def _read_text(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig") as opened:
            text = opened.read(MAX_FILE_CHARACTERS + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:  # UTF-16 can pass for UTF-8
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8.")
    if len(text) > MAX_FILE_CHARACTERS:
        raise InputError(f"{file} is over {MAX_FILE_CHARACTERS:,} characters long, so it cannot be settings.")
    return text


def _read_toml(file: Path) -> dict[str, Any]:
    text = _read_text(file)
    try:
        return tomllib.loads(text)
    except RecursionError:
        problem = f"they are nested over {MAX_NESTING} levels deep."
    except ValueError as error:  # the line is not quoted, since it may hold a password
        problem = f"{error}."
        if any(quote in text for quote in CURLY_QUOTES):
            problem += ' Text goes in straight quotes ("), not curly ones.'
        if "\\" in text:
            problem += " Text with backslashes goes in single quotes."
    raise InputError(f"Cannot read the settings in {file}: {problem}")


def _read_dotenv(file: Path) -> dict[str, str]:
    if not (file.is_file() or file.is_fifo()):  # a folder of this name is a virtual environment
        return {}
    text = _read_text(file)
    for entry in parse_stream(io.StringIO(text)):
        # dotenv would skip such a line, and without REACTQ_DATABASE_URL the private database would be used.
        if entry.error or (entry.key or "").startswith("$") or (entry.value or "").startswith(CURLY_QUOTES):
            written = entry.original.string
            line = entry.original.line + written.removesuffix(written.lstrip()).count("\n")
            raise InputError(f"{file}, line {line}: write it as NAME=value, with any quotes straight and closed.")
    found = dotenv_values(stream=io.StringIO(text), interpolate=False)  # a $ in a password is a $
    return {name: value for name, value in found.items() if value is not None}


def _from_environment(environment: dict[str, str]) -> dict[str, str]:
    keys = {f"REACTQ_{key.upper()}": key for key in ENVIRONMENT_KEYS}
    for variable in environment:
        # A misspelt REACTQ_DATABASE_URL would quietly select the private database.
        if variable not in keys and (near := difflib.get_close_matches(variable.upper(), keys, n=1, cutoff=0.92)):
            raise InputError(f"Unknown environment variable {variable}. Did you mean {near[0]}?")
    # A shell that sources a file from Windows leaves a carriage return on each value.
    values = {key: value for variable, key in keys.items() if (value := environment.get(variable, "").strip())}
    if not values.get("home", "~").startswith("~"):  # relative to where it was typed, unlike one in the file
        values["home"] = str(Path(values["home"]).absolute())
    return values
