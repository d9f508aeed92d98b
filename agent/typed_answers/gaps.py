"""The values that a typed answer lacks: putting null where they belong, and keeping those that were found."""

import difflib
from typing import Any

from ..parsing.arguments import LONGEST_QUOTED_NAME
from .shapes import Schema, Shape
from .unknowns import bare, is_word_for_unknown, means_unknown
from .validation import flaws

Path = tuple[str | int, ...]  # the keys and indexes that lead to a part of a value
_ANYTHING = Shape.of({})
_MOST_ROUNDS = 4  # Each round validates the whole value again, and one that needs more has little left to keep.


def settle(value: Any, shape: Shape, question: str = "") -> Any:
    """The value with each unknown part as its type can hold it: a choice that says so, no field at all, or null."""
    if isinstance(value, list):
        return [settle(item, shape.item(index), question) for index, item in enumerate(value)]
    if isinstance(value, dict):
        return _settle_fields(value, shape, question)
    if value in shape.choices or (value is None and shape.takes_null):
        return value
    if value is None or (isinstance(value, str) and means_unknown(value, shape, question)):
        return _unknown_as(shape, written=value or "")
    return value


def _unknown_as(shape: Shape, written: str) -> Any:
    """What stands for an unknown value in this shape."""
    for word in shape.words:
        if bare(word) == bare(written):
            return word
    for word in shape.words:
        if is_word_for_unknown(word):
            return word
    # An object that may not be null can still have null in every field.
    if not shape.takes_null and shape.names and all(shape.field(name).takes_null for name in shape.required):
        return {name: None for name in shape.names if shape.field(name).takes_null}
    return None


def _settle_fields(written: dict[str, Any], shape: Shape, question: str) -> dict[str, Any]:
    fields = {}
    for name in dict.fromkeys([*written, *shape.required]):
        field = shape.field(name)
        value = settle(written.get(name), field, question)
        has_no_room = value is None and not field.takes_null
        if name in shape.required or not has_no_room:
            fields[name] = value
    return fields


def misnamed(written: Any, shape: Shape) -> str | None:
    """The problem, if a field is absent only because its value stands under another name."""
    if isinstance(written, list):
        problems = (misnamed(item, shape.item(index)) for index, item in enumerate(written))
        return next(filter(None, problems), None)
    if not isinstance(written, dict):
        return None
    absent = [name for name in shape.required if name not in written]
    has_own_field = any(name in written for name in shape.names)
    for name, value in written.items():
        if name in shape.names or name in shape.required:
            if problem := misnamed(value, shape.field(name)):
                return problem
        elif absent and not is_blank(value):
            is_remark = isinstance(value, str) and not difflib.get_close_matches(name.lower(), absent)
            says_why = isinstance(value, str) and means_unknown(value, shape)
            if not says_why and not (is_remark and has_own_field):
                quoted = name[:LONGEST_QUOTED_NAME]
                return f"The answer has the field {quoted!r}, where the JSON Schema has {', '.join(absent)}."
    return None


def has_unknown(value: Any, shape: Shape) -> bool:
    return _holds_unknown(settle(value, shape))


def _holds_unknown(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return any(map(_holds_unknown, value))
    return value is None or (isinstance(value, str) and is_word_for_unknown(value))


def is_blank(value: Any, shape: Shape = _ANYTHING) -> bool:
    """Whether it holds no value that was found. `shape` says how to read any text in it."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return all(is_blank(item, shape) for item in value)
    return value is None or (isinstance(value, str) and (not value or means_unknown(value, shape)))


def sound_parts(value: Any, schema: Schema) -> Any:
    """An object or a list, with null for each part that does not fit. It is None if nothing is left."""
    # Among alternatives, only one flaw is reported at a time.
    for _ in range(_MOST_ROUNDS):
        wrong = [flaw.path for flaw in flaws(value, schema, allow_gaps=True) if not flaw.is_extra_field]
        if not wrong:
            return value if isinstance(value, dict | list) and not is_blank(value) else None
        value = without(value, wrong)
    return None


def without(value: Any, wrong: list[Path]) -> Any:
    """The value, with null at each of these paths."""

    def inside(key: str | int) -> list[Path]:
        return [path[1:] for path in wrong if path[:1] == (key,)]

    if () in wrong:
        return None
    if isinstance(value, dict):
        return {name: without(item, inside(name)) for name, item in value.items()}
    if isinstance(value, list):
        return [without(item, inside(index)) for index, item in enumerate(value)]
    return value
