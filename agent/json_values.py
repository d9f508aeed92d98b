"""Reads values out of a provider's JSON. A provider may send anything, so a value of the wrong type counts as empty."""

from typing import Any

Json = dict[str, Any]
IMPLAUSIBLE_AMOUNT = 10**9  # No call takes this many tokens, and the sum of larger counts could overflow a column.


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def is_amount(value: Any) -> bool:
    """Whether the value could be a count of tokens or a price."""
    return type(value) in (int, float) and 0 <= value < IMPLAUSIBLE_AMOUNT


def as_count(value: Any) -> int:
    return int(value) if is_amount(value) else 0


def objects(value: Any, of_type: str | None = None) -> list[Json]:
    """The objects in a list. With `of_type`, only those whose "type" it is."""
    if not isinstance(value, list):
        return []
    found = [each for each in value if isinstance(each, dict)]
    if of_type is None:
        return found
    return [each for each in found if each.get("type") == of_type]


def joined(parts: list[Json], field: str, separator: str = "") -> str:
    """The text that the parts have in one field, leaving out the parts that have none."""
    texts = [as_text(part.get(field)) for part in parts]
    return separator.join(text for text in texts if text)
