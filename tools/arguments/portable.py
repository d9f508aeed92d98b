"""Puts a tool's JSON Schema into the form that every provider takes."""

from typing import Any

from .schemas import COMBINATIONS, Schema, alternatives, as_list, resolve, types_of

# One of these at the root of one tool's schema gets the whole request refused.
_REFUSED_AT_ROOT = (*COMBINATIONS, "$ref", "enum", "const", "not")
# What a reference that begins like this points to is lost when the root is flattened.
_INTO_ROOT_COMBINATION = tuple(f"#/{key}/" for key in COMBINATIONS)


def portable(schema: Schema) -> Schema:
    """A plain object with the arguments of all of `schema`'s forms. The tool itself refuses a wrong mixture."""
    new_definitions: Schema = {}
    plain = _tidied(schema, schema, new_definitions)
    if any(key in plain for key in _REFUSED_AT_ROOT):
        plain = _flattened(plain)
    if new_definitions:
        plain["$defs"] = plain.get("$defs", {}) | new_definitions
    plain.setdefault("properties", {})
    return plain | {"type": "object"}


def _tidied(part: Any, root: Schema, new_definitions: Schema) -> Any:
    """A copy without `$schema`, in which each array has `items`, and no reference leads into a root combination."""
    if isinstance(part, list):
        return [_tidied(each, root, new_definitions) for each in part]
    if not isinstance(part, dict):
        return part
    copy = {key: _tidied(value, root, new_definitions) for key, value in part.items()}
    if isinstance(copy.get("$schema"), str):  # Otherwise it is a parameter of that name.
        del copy["$schema"]
    is_array = copy.get("type") == "array" or "array" in as_list(copy.get("type"))
    if is_array and not isinstance(copy.get("items"), dict):
        _add_items(copy)
    reference = copy.get("$ref")
    if isinstance(reference, str) and reference.startswith(_INTO_ROOT_COMBINATION):
        copy["$ref"] = _define(reference, root, new_definitions)
    return copy


def _define(reference: str, root: Schema, new_definitions: Schema) -> str:
    """Copy what a reference points to into the definitions, and return a reference to the copy."""
    name = "".join(letter if letter.isalnum() else "_" for letter in reference.removeprefix("#/"))
    if name not in new_definitions:
        new_definitions[name] = {}  # The name is taken first, as the definition may refer to itself.
        new_definitions[name] = _tidied(resolve(reference, root), root, new_definitions)
    return f"#/$defs/{name}"


def _add_items(array: Schema) -> None:
    """OpenAI and Gemini refuse an array without one schema for all its items, and a tuple has only one for each."""
    if isinstance(array.get("items"), list):  # This is the older drafts' spelling.
        array["prefixItems"] = array["items"]
    places = as_list(array.get("prefixItems"))
    if array.get("items") is False:
        array.setdefault("maxItems", len(places))
    array["items"] = _any_of(places)


def _flattened(schema: Schema) -> Schema:
    forms = alternatives(schema, schema)
    object_forms = [form for form in forms if "object" in types_of(form)]
    forms = object_forms or forms
    variants = _variants_by_name(forms)
    required_lists = [form.get("required", []) for form in forms]

    flat = {key: value for key, value in schema.items() if key not in (*_REFUSED_AT_ROOT, "discriminator")}
    flat["properties"] = {name: _any_of(options) for name, options in variants.items()}
    flat["required"] = [name for name in variants if all(name in required for required in required_lists)]
    if any(form.get("additionalProperties") for form in forms):
        flat["additionalProperties"] = True
    distinct_sets = dict.fromkeys(f"({', '.join(required)})" for required in required_lists)
    if len(distinct_sets) > 1 and all(required_lists):
        advice = f"Give one of these sets of arguments: {' or '.join(distinct_sets)}."
        flat["description"] = f"{schema.get('description', '')} {advice}".strip()
    return flat


def _variants_by_name(forms: list[Schema]) -> dict[str, list[Any]]:
    """For each argument, the schemas that the forms give it. One that is only listed as required has none."""
    variants: dict[str, list[Any]] = {}
    for form in forms:
        for name, variant in form.get("properties", {}).items():
            variants.setdefault(name, []).append(variant)
        for name in form.get("required", []):
            variants.setdefault(name, [])
    return variants


def _any_of(options: list[Any]) -> Any:
    distinct: list[Any] = []
    for option in options:
        if option not in distinct:
            distinct.append(option)
    if len(distinct) > 1:
        return {"anyOf": distinct}
    return distinct[0] if distinct else {}
