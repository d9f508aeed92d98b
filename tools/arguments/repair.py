"""Mends the slips in a model's arguments that have only one meaning under the tool's schema.

A value of a type that the schema allows is never changed, so text stays text. Only a decimal in the place of
text is refused, since its spelling is lost by now: 1.10 would arrive as "1.1".
"""

from typing import Any

from ...agent.parsing.loose_json import parse_whole
from .schemas import ANY_TYPE, Schema, alternatives, properties_of, type_of, types_of


def repaired(args: dict[str, Any], schema: Schema, *, with_defaults: bool = False) -> dict[str, Any]:
    """`with_defaults` spells out the schema's defaults too."""
    return _Repair(schema, with_defaults).members(args, [schema])


class _Repair:
    def __init__(self, root: Schema, with_defaults: bool) -> None:
        self._root = root
        self._with_defaults = with_defaults

    def members(self, given: dict[str, Any], forms: list[Schema]) -> dict[str, Any]:
        mended: dict[str, Any] = {}
        for name, value in given.items():
            naming = [form for form in forms if name in properties_of(form)]
            schemas = [properties_of(form)[name] for form in naming]
            value = self._value(value, schemas or [form.get("additionalProperties") for form in forms])
            is_optional = bool(naming) and not any(_requires(form, name) for form in naming)
            if value is None and is_optional and not self._takes_null(schemas):
                continue  # models write null for what they leave out
            mended[name] = value
        if self._with_defaults and len(forms) == 1:
            for name, schema in properties_of(forms[0]).items():
                if isinstance(schema, dict) and "default" in schema:
                    mended.setdefault(name, schema["default"])
        return mended

    def _value(self, value: Any, schemas: list[Any]) -> Any:
        if isinstance(value, str) and isinstance(schemas[0], dict) and schemas[0].get("type") == "string":
            return value  # by far the commonest case
        forms = self._forms(schemas)
        if not any(type_of(value) in types_of(form) for form in forms):
            value = _converted(value, forms)
        fitting = [form for form in forms if type_of(value) in types_of(form)]
        if fitting and isinstance(value, dict):
            return self.members(value, fitting)
        if fitting and isinstance(value, list):
            return [self._value(item, [_item(form, index) for form in fitting]) for index, item in enumerate(value)]
        return value

    def _forms(self, schemas: list[Any]) -> list[Schema]:
        return [form for schema in schemas for form in alternatives(schema, self._root)]

    def _takes_null(self, schemas: list[Any]) -> bool:
        """By name. A parameter with no type has said nothing about null."""
        return any("null" in types for types in map(types_of, self._forms(schemas)) if types is not ANY_TYPE)


def _converted(value: Any, forms: list[Schema]) -> Any:
    allowed = {kind for form in forms for kind in types_of(form)}
    if isinstance(value, str):
        if value.strip() in ("null", "None"):
            return None
        decoded = parse_whole(value)
        if isinstance(decoded, float) and decoded.is_integer() and "number" not in allowed:
            decoded = int(decoded)
        return decoded if decoded is not None and type_of(decoded) in allowed else value
    if isinstance(value, float) and value.is_integer() and "integer" in allowed:
        return int(value)
    # With a format, such as a duration's, the number may mean something that its digits do not.
    takes_any_text = any("string" in types_of(form) and "format" not in form for form in forms)
    if isinstance(value, float) and takes_any_text:
        from ..outcomes import ToolError  # which imports this module

        raise ToolError(f"The number {value} stands where text is wanted. Send it as a string, with all its digits.")
    return str(value) if type(value) is int and takes_any_text else value


def _requires(form: Schema, name: str) -> bool:
    required = form.get("required")
    return isinstance(required, list) and name in required


def _item(form: Schema, index: int) -> Any:
    leading = form.get("prefixItems", form.get("items"))
    if isinstance(leading, list) and index < len(leading):
        return leading[index]
    return form.get("items")
