"""Check a value against a JSON Schema, in bounded time and without the network."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .shapes import Schema

# Checks run on the worker's event loop, so these bound their time.
PATTERN_SECONDS = 0.25
_MOST_FLAWS = 100
_LONGEST_MESSAGE = 300  # jsonschema's messages quote the whole value.
_SHORTEST_PROSE = 30  # A lower maxLength is that of a code or a name.
_ABOUT_ABSENCE = ("required", "dependentRequired", "minProperties")

# jsonschema calls a keyword's check with the validator, the keyword's rule, the value and the schema.
Keyword = Callable[[Any, Any, Any, Schema], Any]


@dataclass(frozen=True)
class Flaw:
    text: str  # one sentence for the model
    path: tuple[str | int, ...] = ()
    value: Any = None  # what stands there
    is_extra_field: bool = False  # The object's own fields may be sound.
    is_long_prose: bool = False  # Sentences may stand there, only not so many.


def flaws(value: Any, schema: Schema, allow_gaps: bool = False) -> list[Flaw]:
    """How the value fails to fit. With `allow_gaps`, null fits anywhere and a field may be absent."""
    from jsonschema import exceptions, validators  # It is slow to import, and most agents need none of it.
    from referencing import Registry

    standard = validators.validator_for(schema)
    keywords = dict(standard.VALIDATORS) | {"uniqueItems": _unique_items, "pattern": _pattern}
    if allow_gaps:
        keywords["oneOf"] = keywords["anyOf"]  # A value with gaps may fit several alternatives.
        keywords = {name: _allowing_gaps(name, keyword) for name, keyword in keywords.items()}
    validator_class = validators.extend(standard, keywords)
    # Without $schema, a reference to the root keeps these keywords. With an empty registry, none is ever fetched.
    rules = {name: rule for name, rule in schema.items() if name != "$schema"}
    validator = validator_class(rules, registry=Registry(), format_checker=validator_class.FORMAT_CHECKER)
    try:
        errors = [exceptions.best_match([error]) for error in islice(validator.iter_errors(value), _MOST_FLAWS)]
    except (OverflowError, RecursionError):
        return [Flaw("The answer holds a value that is too large or too deeply nested to check.")]
    except TimeoutError:
        return [Flaw("The answer takes too long to check against a pattern in the JSON Schema.")]
    found = []
    for error in errors:
        text = f"The answer does not fit the JSON Schema, at {error.json_path}: {error.message[:_LONGEST_MESSAGE]}."
        is_extra_field = error.validator == "additionalProperties"
        is_long_prose = error.validator == "maxLength" and error.validator_value >= _SHORTEST_PROSE
        found.append(Flaw(text, tuple(error.absolute_path), error.instance, is_extra_field, is_long_prose))
    return found


def _allowing_gaps(name: str, keyword: Keyword) -> Keyword:
    def check(validator: Any, rule: Any, value: Any, schema: Schema) -> Any:
        is_gap = value is None or name in _ABOUT_ABSENCE or (name in ("minItems", "minLength") and not value)
        return () if is_gap else keyword(validator, rule, value, schema)

    return check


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
    return (bool, value) if isinstance(value, bool) else value  # In JSON, true is not 1.
