"""Reads what a JSON Schema allows. A schema may come from anyone's MCP server, so no part of it is taken on trust."""

from typing import Any
from urllib.parse import unquote

Schema = dict[str, Any]
CHOICES = ("anyOf", "oneOf")
COMBINATIONS = ("allOf", *CHOICES)
DEEPEST = 8  # References and combinations are followed only so far, since a schema may refer to itself.
_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}
ANY_TYPE = frozenset([*_TYPES.values(), "null"])


def alternatives(schema: Any, root: Schema, depth: int = 0) -> list[Schema]:
    """The forms that a value may take, each with no reference or combination at its top. `{}` allows anything."""
    if not isinstance(schema, dict) or depth > DEEPEST:
        return [{}]
    forms = [{key: value for key, value in schema.items() if key not in (*COMBINATIONS, "$ref")}]
    for options in _demands(schema, root):
        others = [form for option in options for form in alternatives(option, root, depth + 1)]
        forms = [_merged(form, other) for form in forms for other in others]
    return forms


def _demands(schema: Schema, root: Schema) -> list[list[Any]]:
    """A value must fit one schema out of each of these lists."""
    demands = [[part] for part in as_list(schema.get("allOf"))]
    for key in CHOICES:
        if options := as_list(schema.get(key)):
            demands.append(options)
    if isinstance(schema.get("$ref"), str):
        demands.append([resolve(schema["$ref"], root)])
    return demands


def _merged(first: Schema, second: Schema) -> Schema:
    merged = first | second
    if "required" in merged:
        required = as_list(first.get("required")) + as_list(second.get("required"))
        merged["required"] = list(dict.fromkeys(required))
    if "properties" in merged:
        properties = dict(properties_of(first))
        for name, schema in properties_of(second).items():
            known = properties.get(name)
            if isinstance(known, dict) and isinstance(schema, dict):
                schema = known | schema
            properties[name] = schema
        merged["properties"] = properties
    return merged


def resolve(reference: str, root: Schema) -> Any:
    """The part of `root` that a `$ref` points to. Nothing is fetched, so a reference to elsewhere allows anything."""
    if reference != "#" and not reference.startswith("#/"):
        return {}
    found: Any = root
    for part in unquote(reference).split("/")[1:]:
        key = part.replace("~1", "/").replace("~0", "~")  # These are JSON Pointer's escapes.
        try:
            found = found[int(key) if isinstance(found, list) else key]
        except (LookupError, TypeError, ValueError):
            return {}
    return found


def as_list(value: Any) -> list[Any]:
    """The value if it is a list, and otherwise an empty one."""
    return value if isinstance(value, list) else []


def properties_of(form: Schema) -> Schema:
    properties = form.get("properties")
    return properties if isinstance(properties, dict) else {}


def type_of(value: Any) -> str:
    return _TYPES.get(type(value), "null")


def types_of(form: Schema) -> frozenset[str]:
    """The JSON types that one of `alternatives` allows."""
    stated = form.get("type")
    if isinstance(stated, str):
        types = {stated}
    elif isinstance(stated, list):
        types = set(map(str, stated))
    elif values := as_list(form.get("enum")):
        types = set(map(type_of, values))
    elif "const" in form:
        types = {type_of(form["const"])}
    elif "properties" in form:
        types = {"object"}
    else:
        return ANY_TYPE
    if "number" in types:
        types.add("integer")
    if form.get("nullable") is True:  # This is OpenAPI's spelling.
        types.add("null")
    return frozenset(types)
