"""How settings are checked, and how a bad one is reported."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import (
    BaseModel,
    ValidationError,
)

from ..errors import InputError

MAX_NESTING = 64  # This is far above real use, and far below Python's recursion limit.
# Where a setting takes one of several types, pydantic puts the type that it tried into the error's location.
UNION_MEMBER_NAMES = ("str", "bool", "Example")

T = TypeVar("T", bound=BaseModel)


def check_json(value: Any, depth: int = 0) -> Any:
    """Return the value, or raise ValueError if it cannot be stored and sent to a provider as JSON."""
    if not isinstance(value, dict | list | tuple):
        try:
            json.dumps(value, allow_nan=False)
        except (TypeError, ValueError):
            raise ValueError(f"JSON cannot hold the {type(value).__name__} {value}. Put it in quotes") from None
        return value
    if depth >= MAX_NESTING:
        raise ValueError(f"it is nested over {MAX_NESTING} levels deep")
    items = value.values() if isinstance(value, dict) else value
    for item in items:
        check_json(item, depth + 1)
    return value


def expand_path(given: Any) -> Any:
    """Expand a leading ~. A value of another type is left for pydantic to refuse."""
    if not isinstance(given, str | Path):
        return given
    # An empty path would stand for the whole working directory.
    if not str(given).strip() or "\0" in str(given):
        raise ValueError("a path cannot be empty or hold a NUL")
    try:
        return Path(given).expanduser()
    except RuntimeError:
        raise ValueError(f"{Path(given).parts[0]} is nobody's home folder. Yours is ~/") from None


def validate(table: type[T], values: dict[str, Any], source: str) -> T:
    """Build the table, or raise an InputError about its first bad setting. `source` says where the values are from."""
    try:
        return table.model_validate(values)
    except ValidationError as error:
        all_errors = error.errors()
    setting = _setting_name(all_errors[0]["loc"])
    errors = [each for each in all_errors if _setting_name(each["loc"]) == setting]
    # A setting that takes several types has an error for each. An error that is not about the type says the most.
    value_errors = [each for each in errors if not each["type"].endswith("_type")]
    problem = "; or: ".join(each["msg"].removeprefix("Value error, ") for each in value_errors or errors)
    raise InputError(f"Bad setting in {source}, at {setting}: {problem}")


def _setting_name(location: tuple[int | str, ...]) -> str:
    """Return pydantic's path to a value, without the names of the types that it tried."""
    parts = [part for part in map(str, location) if "[" not in part and part not in UNION_MEMBER_NAMES]
    return ".".join(parts) or "top level"
