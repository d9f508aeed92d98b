"""Reading the settings: the environment and `.env` come before `reactq.toml`."""

import difflib
import io
import os
import tomllib
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from dotenv.parser import Binding, parse_stream

from ..errors import InputError
from .environment import process_environment
from .settings import Settings
from .validation import MAX_NESTING, validate

# Each of these settings can also be given as a variable, such as REACTQ_DATABASE_URL.
ENVIRONMENT_KEYS = (
    "database_url",
    "redis_url",
    "result_backend",
    "home",
    "model",
    "contact",
    "lease_seconds",
    "signing_key",
    "project",
)
# This is high enough to catch only a slip of a letter or two, and to leave the user's other REACTQ_ variables alone.
MISSPELLING_SIMILARITY = 0.92
MAX_FILE_CHARACTERS = 10_000_000  # A file that is named by mistake must not fill the memory.
CURLY_QUOTES = tuple("“”‘’„")  # Word processors and chat apps put these in place of straight quotes.


def load_settings(path: Path | str | None = None) -> Settings:
    """Read the settings. `.env` stays out of `os.environ`, where the next project's client would find its keys."""
    process_variables = process_environment()
    dotenv = _read_dotenv(Path(".env"))
    named = path or (dotenv | process_variables).get("REACTQ_CONFIG")
    file = _settings_file(named)
    if _is_of_another_project(dotenv, file):
        dotenv = {}
    # The working directory's .env is not read again, since it may be a pipe.
    if file.parent.resolve() != Path.cwd():
        dotenv |= _read_dotenv(file.parent / ".env")

    values = _read_toml(file) if named or file.exists() else {}
    folder = values.get("folder", ".")
    if isinstance(folder, str):  # Validation refuses any other type.
        values["folder"] = file.parent / os.path.expanduser(folder)

    overrides = _from_environment(dotenv | process_variables)
    # The variables are checked on their own first, so that the file is not blamed for a bad one.
    validate(Settings, overrides, "the environment or .env")
    values |= overrides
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
    if text is None or "\0" in text:  # UTF-16 can pass for UTF-8.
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
    except ValueError as error:  # The line is not quoted, since it may hold a password.
        problem = f"{error}."
        if any(quote in text for quote in CURLY_QUOTES):
            problem += ' Text goes in straight quotes ("), not curly ones.'
        if "\\" in text:
            problem += " Text with backslashes goes in single quotes."
    raise InputError(f"Cannot read the settings in {file}: {problem}")


def _read_dotenv(file: Path) -> dict[str, str]:
    """Read a `.env` file. Values are taken literally, so that a $ in a password stays a $."""
    if not (file.is_file() or file.is_fifo()):  # A folder of this name is a virtual environment.
        return {}
    values: dict[str | None, str | None] = {}
    # `dotenv_values` would skip a bad line. Without its REACTQ_DATABASE_URL, the private database would be used.
    for entry in parse_stream(io.StringIO(_read_text(file))):
        if _is_malformed(entry):
            advice = "write it as NAME=value, with any quotes straight and closed."
            raise InputError(f"{file}, line {_line_number(entry)}: {advice}")
        values[entry.key] = entry.value
    return {name: value for name, value in values.items() if name is not None and value is not None}


def _is_malformed(entry: Binding) -> bool:
    is_powershell = (entry.key or "").startswith("$")  # as in $env:NAME="value"
    return entry.error or is_powershell or (entry.value or "").startswith(CURLY_QUOTES)


def _line_number(entry: Binding) -> int:
    """Return the entry's own line. dotenv counts the blank lines above an entry as a part of it."""
    text = entry.original.string
    leading_space = text.removesuffix(text.lstrip())
    return entry.original.line + leading_space.count("\n")


def _from_environment(environment: dict[str, str]) -> dict[str, str]:
    """Return the settings that are given as variables."""
    keys_by_variable = {f"REACTQ_{key.upper()}": key for key in ENVIRONMENT_KEYS}
    _refuse_misspelt_variables(environment, known=keys_by_variable)
    values = {}
    for variable, key in keys_by_variable.items():
        # A shell that sources a file from Windows leaves a carriage return on each value.
        if value := environment.get(variable, "").strip():
            values[key] = value
    # A home in a variable is relative to the working directory, whereas one in the file is relative to `folder`.
    if "home" in values and not values["home"].startswith("~"):
        values["home"] = str(Path(values["home"]).absolute())
    return values


def _refuse_misspelt_variables(variables: Iterable[str], known: Collection[str]) -> None:
    """Refuse a near miss, since a misspelt REACTQ_DATABASE_URL would quietly select the private database."""
    for variable in variables:
        if variable in known:
            continue
        if nearest := difflib.get_close_matches(variable.upper(), known, n=1, cutoff=MISSPELLING_SIMILARITY):
            raise InputError(f"Unknown environment variable {variable}. Did you mean {nearest[0]}?")
