"""Turns an `answer_type`, however it is given, into a JSON Schema."""

import json
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

from pydantic import PydanticUserError, TypeAdapter

from ...agent.typed_answers.answers import NUMBER, YES_OR_NO
from ...agent.typed_answers.shapes import Schema
from ...config.validation import check_json
from ...errors import InputError
from ...tools.loading import load_object

_INTEGER: Schema = {"type": "integer"}
_NAMED_TYPES: dict[Any, Schema | None] = {
    "number": NUMBER,
    "float": NUMBER,
    float: NUMBER,
    "integer": _INTEGER,
    "int": _INTEGER,
    int: _INTEGER,
    "yes/no": YES_OR_NO,
    "yes-no": YES_OR_NO,
    "yesno": YES_OR_NO,
    "boolean": YES_OR_NO,
    "bool": YES_OR_NO,
    bool: YES_OR_NO,
    "text": None,
    str: None,
    None: None,
}
_CHOICE_SEPARATORS = "|,，"  # The first that is present is used, so choices that hold commas can be split by bars.
# A schema that has none of these would accept any answer.
_CONSTRAINING_KEYWORDS = {"type", "enum", "const", "properties", "anyOf", "oneOf", "allOf", "$ref"}


def answer_schema(given: Any, folder: Path) -> Schema | None:
    """Returns None for plain text. A file that `given` names is looked for in `folder`."""
    if isinstance(given, list | tuple):
        return _of_choices(given)
    if isinstance(given, dict):
        return _checked(given)
    if isinstance(given, Hashable) and given in _NAMED_TYPES:
        return _NAMED_TYPES[given]
    if isinstance(given, str):
        return answer_schema(_parse(given.strip(), folder), folder)
    return _of_type(given)


def _of_choices(given: Sequence[Any]) -> Schema:
    if any(isinstance(choice, list | dict) for choice in given):
        raise InputError("answer_type's choices must be plain words. For more, give a JSON Schema.")
    choices = list(dict.fromkeys(str(choice).strip() for choice in given))
    if len(choices) < 2 or "" in choices:
        raise InputError("answer_type needs at least two different choices, none of them empty.")
    return {"enum": choices}


def _parse(text: str, folder: Path) -> Any:
    """Returns the schema, the list of choices or the Python type that the text stands for."""
    try:
        if text.startswith(("{", "[")):
            return json.loads(text)
        if text.endswith(".json"):
            return json.loads((folder / text).read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"Cannot read the answer_type {text:.80}: {error}") from None
    if ".py:" in text:
        return load_object(text, folder)
    for separator in _CHOICE_SEPARATORS:
        if separator in text:
            return text.split(separator)
    raise InputError(
        f"Unknown answer_type {text!r}. Use number, integer, yes/no, choices such as red,green,blue, "
        "a JSON Schema or its .json file, or a pydantic model as FILE.py:CLASS."
    )


def _of_type(kind: Any) -> Schema:
    """`kind` is a pydantic model, or any type that one of its fields could have."""
    _refuse_validators(kind)
    try:
        schema = TypeAdapter(kind).json_schema()
    except (PydanticUserError, TypeError):
        advice = "Use a type such as int, list[str] or a pydantic model, a list of choices, or a JSON Schema."
        raise InputError(f"{kind!r} cannot be an answer_type. {advice}") from None
    return _checked(schema)


def _refuse_validators(kind: Any) -> None:
    """Workers get only the schema, and would accept answers that the model's own code refuses."""
    decorators = getattr(kind, "__pydantic_decorators__", None)
    if decorators and (decorators.field_validators or decorators.model_validators):
        raise InputError(f"{kind.__name__} has validators, which a JSON Schema cannot hold. Use Field constraints.")
    for part in get_args(kind):
        _refuse_validators(part)


def _checked(schema: Schema) -> Schema:
    from jsonschema import SchemaError, validators  # It is slow to import, and only a schema of the user's needs it.

    try:
        check_json(schema)
    except ValueError as error:
        raise InputError(f"answer_type is not a valid JSON Schema: {error}.") from None
    if not isinstance(schema.get("$schema", ""), str):
        raise InputError("answer_type is not a valid JSON Schema: $schema must be a URL.")
    try:
        validators.validator_for(schema).check_schema(schema)
    except SchemaError as error:
        raise InputError(f"answer_type is not a valid JSON Schema, at {error.json_path}: {error.message}") from None
    if not schema.keys() & _CONSTRAINING_KEYWORDS:
        raise InputError(
            'answer_type would accept anything. A JSON Schema looks like {"type": "object", "properties": ...}.'
        )
    _check_references(schema)
    return schema


def _check_references(schema: Schema) -> None:
    """A bad $ref would otherwise come to light in a worker, after each answer had been paid for."""
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    resolver = Registry().resolver_with_root(DRAFT202012.create_resource(schema))

    def look_up(target: str) -> Schema | bool:
        try:
            part = resolver.lookup(target).contents
        except (Unresolvable, TypeError, ValueError):
            part = None
        if not isinstance(part, dict | bool):
            raise InputError(f"answer_type has a $ref that leads to no schema: {target}")
        return part

    for reference in _references(schema):
        if not reference.startswith("#"):
            raise InputError("answer_type refers to another document with $ref. Put that part under $defs.")
        followed: set[str] = set()
        target = reference
        while isinstance(target, str):
            if target in followed:
                raise InputError(f"answer_type has a $ref that leads back to itself: {reference}")
            followed.add(target)
            part = look_up(target)
            target = part.get("$ref") if isinstance(part, dict) else None


def _references(value: Any) -> Iterator[str]:
    """Yields every reference in a schema, at any depth."""
    if isinstance(value, dict):
        for keyword in ("$ref", "$dynamicRef"):
            if isinstance(value.get(keyword), str):
                yield value[keyword]
        for part in value.values():
            yield from _references(part)
    elif isinstance(value, list):
        for part in value:
            yield from _references(part)
