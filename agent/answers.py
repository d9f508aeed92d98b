"""Typed answers: what the model is told, and whether its answer fits. Nothing is guessed; a misfit goes back."""

import json
import re
import unicodedata
from collections.abc import Hashable, Iterator
from decimal import Decimal
from typing import Any

from ..trail.encoding import encode_text
from .arguments import unwrap
from .loose_json import parse_whole

Schema = dict[str, Any]
NUMBER: Schema = {"type": "number"}
YES_OR_NO: Schema = {"type": "boolean"}
PATTERN_SECONDS = 0.25

_DRESSING = " \t\n*_`'\"“”‘’「」"
# Only width is folded. Unicode's own compatibility form would turn 10² into 102.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("\u3000\u00a0\u202f￥￡", "   ¥£")
_NUMBER = re.compile(
    r"([-+]?)[$€£¥]?((?:[1-9]\d{0,2}(?:,\d{3})+|\d{0,300})(?:\.\d{1,300})?(?:e[-+]?\d{1,2})?)", re.ASCII
)
_TRUTH = {"yes": True, "true": True, "是": True, "是的": True, "对": True}
_TRUTH |= {"no": False, "false": False, "否": False, "不是": False, "不对": False}


class Misfit(Exception):
    """Holds one sentence for the model."""


def _choices(schema: Schema) -> list[str] | None:
    choices = schema.get("enum")
    return choices if choices and all(isinstance(choice, str) for choice in choices) else None


def describe(schema: Schema) -> str:
    if schema == NUMBER:
        return "a number alone, with no unit or other words"
    if schema == {"type": "integer"}:
        return "a whole number alone, with no unit or other words"
    if schema == YES_OR_NO:
        return "the one word yes or no"
    if choices := _choices(schema):
        return f"exactly one of: {' | '.join(choices)}"
    return f"JSON alone, fitting this JSON Schema: {encode_text(schema)}"


def fit(text: str, schema: Schema) -> tuple[str, Any]:
    """The answer's plain form and its value."""
    misfit = Misfit(f"The answer must be {describe(schema)}.")
    if schema == YES_OR_NO:
        if (truth := _TRUTH.get(_bare(text))) is None:
            raise misfit
        return "yes" if truth else "no", truth
    if choices := _choices(schema):
        matches = [c for c in choices if c == text.strip()] or [c for c in choices if _bare(c) == _bare(text)]
        if len(matches) != 1:
            raise misfit
        return matches[0], matches[0]
    if schema.get("type") in ("number", "integer"):
        found = _NUMBER.fullmatch(_bare(text).replace("−", "-"))
        if not found or not re.match(r"\.?\d", found[2]):
            raise misfit
        number = Decimal(found[1] + found[2].replace(",", ""))
        whole = number == number.to_integral_value()
        plain, value = (str(int(number)), int(number)) if whole else (f"{number:f}", float(number))
    elif schema.get("type") == "string":
        plain = value = parsed if isinstance(parsed := parse_whole(text), str) else text
    else:
        value = parse_whole(unwrap(text))
        if value is None and unwrap(text) != "null":
            raise misfit
        plain = json.dumps(value, ensure_ascii=False)
    if schema != NUMBER:
        _validate(value, schema)
    return plain, value


def _bare(text: str) -> str:
    text = unicodedata.normalize("NFC", text).translate(_NARROW)
    return text.casefold().strip(_DRESSING).rstrip(".。!").strip(_DRESSING)


def _validate(value: Any, schema: Schema) -> None:
    from jsonschema import exceptions, validators  # slow to import, and most agents need none of it
    from referencing import Registry

    kind = validators.extend(validators.validator_for(schema), {"uniqueItems": _unique_items, "pattern": _pattern})
    # An empty registry, so that a $ref is never fetched from the network.
    validator = kind(schema, registry=Registry(), format_checker=kind.FORMAT_CHECKER)
    try:
        error = exceptions.best_match(validator.iter_errors(value))
    except (OverflowError, RecursionError):
        raise Misfit("The answer holds a value that is too large or too deeply nested to check.") from None
    except TimeoutError:
        raise Misfit("The answer takes too long to check against a pattern in the JSON Schema.") from None
    if error:
        raise Misfit(f"The answer does not fit the JSON Schema, at {error.json_path}: {error.message[:300]}.")


def _unique_items(_validator: Any, wanted: bool, value: Any, _schema: Schema) -> Iterator[Any]:
    """jsonschema's own check compares every pair of objects, which holds a worker up on a long list."""
    from jsonschema import ValidationError

    if wanted and isinstance(value, list) and len(set(map(_frozen, value))) < len(value):
        yield ValidationError("an item is repeated")


def _pattern(_validator: Any, pattern: str, value: Any, _schema: Schema) -> Iterator[Any]:
    """`re` has no time limit, and an everyday pattern can take hours over a sentence that nearly fits."""
    import regex
    from jsonschema import ValidationError

    if isinstance(value, str) and not regex.search(pattern, value, timeout=PATTERN_SECONDS):
        yield ValidationError(f"{value!r:.100} does not match {pattern!r}")


def _frozen(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((key, _frozen(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return (bool, value) if isinstance(value, bool) else value  # in JSON, true is not 1
