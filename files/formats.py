"""The formats' names, and which of them a file has."""

from importlib.util import find_spec
from pathlib import Path

from ..config.suggestions import suggest
from ..errors import InputError

FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl", "parquet", "text")
OTHER_NAMES = {"txt": "text", "ndjson": "jsonl", "tab": "tsv", "xlsm": "xlsx", "pq": "parquet"}


def choose_format(path: Path | None, given: str | None) -> str | None:
    """Return the format that was given, or else the one that the extension names, or else None."""
    extension = path.suffix if path else ""
    name = (given or extension).lower().removeprefix(".")
    name = OTHER_NAMES.get(name, name)
    if given and name not in FORMATS:
        raise InputError(f"Unknown format {given!r}. {suggest(name, FORMATS)}")
    if name == "parquet" and find_spec("pyarrow") is None:
        raise InputError("Parquet needs an extra package. Install it with: pip install pyarrow")
    return name if name in FORMATS else None
