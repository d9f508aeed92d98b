"""Puts a tool's JSON Schema into the form that every provider takes, and reads what a schema allows."""

from typing import Any
from urllib.parse import unquote

Schema = dict[str, Any]
CHOICES = ("anyOf", "oneOf")
COMBINATIONS = ("allOf", *CHOICES)
# One of these at the root of one tool's schema gets the whole request refused.
_REFUSED_AT_ROOT = (*COMBINATIONS, "$ref", "enum", "const", "not")
DEEPEST = 8  # references and combinations within each other; a schema may refer to itself


def portable(schema: Schema) -> Schema:
    """A plain object with the arguments of all of `schema`'s forms. The tool itself refuses a wrong mixture."""
    moved: Schema = {}
    plain = _tidied(schema, schema, moved)
    if any(key in plain for key in _REFUSED_AT_ROOT):
        plain = _flattened(plain)
    if moved:
        plain["$defs"] = plain.get("$defs", {}) | moved
    plain.setdefault("properties", {})
    return plain | {"type": "object"}


def _tidied(part: Any, root: Schema, moved: Schema) -> Any:
    """A copy without `$schema`. What is referred to inside the root's combinations is put into `moved`."""
    if isinstance(part, list):
        return [_tidied(each, root, moved) for each in part]
    if not isinstance(part, dict):
        return part
    copy = {key: _tidied(value, root, moved) for key, value in part.items()}
    if isinstance(copy.get("$schema"), str):  # otherwise it is a parameter of that name
        del copy["$schema"]
    if "array" in (copy.get("type"), *_listed(copy.get("type"))) and not isinstance(copy.get("items"), dict):
        _add_items(copy)
    reference = copy.get("$ref")
    if isinstance(reference, str) and reference.startswith(tuple(f"#/{key}/" for key in COMBINATIONS)):
        name = "".join(letter if letter.isalnum() else "_" for letter in reference[2:])
        if name not in moved:
            moved[name] = {}  # first, as it may refer to itself
            moved[name] = _tidied(_target(reference, root), root, moved)
        copy["$ref"] = f"#/$defs/{name}"
    return copy


def _add_items(array: Schema) -> None:
    """OpenAI and Gemini refuse an array without one schema for all its items, and a tuple has only one for each."""
    if isinstance(array.get("items"), list):  # the older drafts' spelling
        array["prefixItems"] = array["items"]
    places = _listed(array.get("prefixItems"))
    if array.get("items") is False:
        array.setdefault("maxItems", len(places))
    array["items"] = _any_of([each for index, each in enumerate(places) if each not in places[:index]])


def _flattened(schema: Schema) -> Schema:
    forms = alternatives(schema, schema)
    forms = [form for form in forms if "object" in types_of(form)] or forms
    variants: dict[str, list[Any]] = {}
    for form in forms:
        for name, variant in form.get("properties", {}).items():
            if variant not in variants.setdefault(name, []):
                variants[name].append(variant)
        for name in form.get("required", []):
            variants.setdefault(name, [])

    flat = {key: value for key, value in schema.items() if key not in (*_REFUSED_AT_ROOT, "discriminator")}
    flat["properties"] = {name: _any_of(options) for name, options in variants.items()}
    needs = [form.get("required", []) for form in forms]
    flat["required"] = [name for name in variants if all(name in names for names in needs)]
    if any(form.get("additionalProperties") for form in forms):
        flat["additionalProperties"] = True
    sets = dict.fromkeys(f"({', '.join(names)})" for names in needs)
    if len(sets) > 1 and all(needs):
        advice = f"Give one of these sets of arguments: {' or '.join(sets)}."
        flat["description"] = f"{schema.get('description', '')} {advice}".strip()
    return flat


def _any_of(options: list[Any]) -> Any:
    if len(options) > 1:
        return {"anyOf": options}
    return options[0] if options else {}


def alternatives(schema: Any, root: Schema, depth: int = 0) -> list[Schema]:
    """The forms that a value may take, each with no reference or combination at its top. `{}` allows anything."""
    if not isinstance(schema, dict) or depth > DEEPEST:
        return [{}]
    forms = [{key: value for key, value in schema.items() if key not in (*COMBINATIONS, "$ref")}]
    demands = [[part] for part in _listed(schema.get("allOf"))]
    demands += [_listed(schema[key]) for key in CHOICES if _listed(schema.get(key))]
    if isinstance(schema.get("$ref"), str):
        demands.append([_target(schema["$ref"], root)])
    for options in demands:
        others = [form for option in options for form in alternatives(option, root, depth + 1)]
        forms = [_both(form, other) for form in forms for other in others]
    return forms


def _both(first: Schema, second: Schema) -> Schema:
    both = first | second
    if "required" in both:
        both["required"] = list(dict.fromkeys(_listed(first.get("required")) + _listed(second.get("required"))))
    if "properties" in both:
        both["properties"] = dict(properties_of(first))
        for name, schema in properties_of(second).items():
            known = both["properties"].get(name)
            both["properties"][name] = (
                known | schema if isinstance(known, dict) and isinstance(schema, dict) else schema
            )
    return both


def _target(reference: str, root: Schema) -> Any:
    """Nothing is fetched, so a reference to elsewhere allows anything."""
    if reference != "#" and not reference.startswith("#/"):
        return {}
    found: Any = root
    for part in unquote(reference).split("/")[1:]:
        key = part.replace("~1", "/").replace("~0", "~")
        try:
            found = found[int(key) if isinstance(found, list) else key]
        except (LookupError, TypeError, ValueError):
            return {}
    return found


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def properties_of(form: Schema) -> Schema:
    properties = form.get("properties")
    return properties if isinstance(properties, dict) else {}


_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}
ANY_TYPE = frozenset([*_TYPES.values(), "null"])


def type_of(value: Any) -> str:
    return _TYPES.get(type(value), "null")


def types_of(form: Schema) -> frozenset[str]:
    """The JSON types that one of `alternatives` allows."""
    stated = form.get("type")
    if isinstance(stated, str):
        types = {stated}
    elif isinstance(stated, list):
        types = set(map(str, stated))
    elif "const" in form or _listed(form.get("enum")):
        types = {type_of(value) for value in _listed(form.get("enum")) or [form["const"]]}
    elif "properties" in form:
        types = {"object"}
    else:
        return ANY_TYPE
    if "number" in types:
        types.add("integer")
    if form.get("nullable") is True:  # OpenAPI's spelling
        types.add("null")
    return frozenset(types)
