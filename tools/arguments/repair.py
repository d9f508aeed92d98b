"""Mends the slips in a model's arguments that have only one meaning under the tool's schema.

A value of a type that the schema allows is never changed, so text stays text. Only a decimal in the place of
text is refused, since its spelling is lost by now: 1.10 would arrive as "1.1".
"""

from typing import Any

from ...agent.parsing.loose_json import parse_whole
from ..outcomes import ToolError
from .schemas import ANY_TYPE, Schema, alternatives, properties_of, type_of, types_of


def repaired(args: dict[str, Any], schema: Schema, *, with_defaults: bool = False) -> dict[str, Any]:
    """The arguments, mended. `with_defaults` also fills in the schema's defaults. Raises only ToolError."""
    return _Repair(schema, with_defaults).members(args, [schema])


class _Repair:
    def __init__(self, root: Schema, with_defaults: bool) -> None:
        self._root = root
        self._with_defaults = with_defaults

    def members(self, given: dict[str, Any], forms: list[Schema]) -> dict[str, Any]:
        """Mend an object that may take any of these forms."""
        mended: dict[str, Any] = {}
        for name, value in given.items():
            forms_with_name = [form for form in forms if name in properties_of(form)]
            if not forms_with_name:
                mended[name] = self._value(value, [form.get("additionalProperties") for form in forms])
                continue
            schemas = [properties_of(form)[name] for form in forms_with_name]
            value = self._value(value, schemas)
            is_optional = not any(_requires(form, name) for form in forms_with_name)
            if value is None and is_optional and not self._names_null(schemas):
                continue  # Models write null for what they leave out.
            mended[name] = value
        if self._with_defaults and len(forms) == 1:
            for name, schema in properties_of(forms[0]).items():
                if isinstance(schema, dict) and "default" in schema:
                    mended.setdefault(name, schema["default"])
        return mended

    def _value(self, value: Any, schemas: list[Any]) -> Any:
        if isinstance(value, str) and isinstance(schemas[0], dict) and schemas[0].get("type") == "string":
            return value  # This is by far the commonest case.
        forms = self._forms(schemas)
        if not _fitting(value, forms):
            value = _converted(value, forms)
        fitting = _fitting(value, forms)
        if fitting and isinstance(value, dict):
            return self.members(value, fitting)
        if fitting and isinstance(value, list):
            return self._items(value, fitting)
        return value

    def _items(self, given: list[Any], forms: list[Schema]) -> list[Any]:
        mended: list[Any] = []
        for index, item in enumerate(given):
            schemas = [_item_schema(form, index) for form in forms]
            mended.append(self._value(item, schemas))
        return mended

    def _forms(self, schemas: list[Any]) -> list[Schema]:
        return [form for schema in schemas for form in alternatives(schema, self._root)]

    def _names_null(self, schemas: list[Any]) -> bool:
        """Whether one of them allows null explicitly. A parameter with no type has said nothing about null."""
        return any("null" in types for types in map(types_of, self._forms(schemas)) if types is not ANY_TYPE)


def _fitting(value: Any, forms: list[Schema]) -> list[Schema]:
    return [form for form in forms if type_of(value) in types_of(form)]


def _converted(value: Any, forms: list[Schema]) -> Any:
    """The value as a type that one of the forms allows, or as it is if it has no such reading."""
    allowed = {kind for form in forms for kind in types_of(form)}
    if isinstance(value, str):
        return _decoded(value, allowed)
    if isinstance(value, float) and value.is_integer() and "integer" in allowed:
        return int(value)
    # With a format, such as a duration's, the number may mean something that its digits do not.
    takes_any_text = any("string" in types_of(form) and "format" not in form for form in forms)
    if takes_any_text and isinstance(value, float):
        raise ToolError(f"The number {value} stands where text is wanted. Send it as a string, with all its digits.")
    if takes_any_text and type_of(value) == "integer":
        return str(value)
    return value


def _decoded(text: str, allowed: set[str]) -> Any:
    """Models often write a number, a list or an object inside a string."""
    if text.strip() in ("null", "None"):
        return None
    decoded = parse_whole(text)
    if isinstance(decoded, float) and decoded.is_integer() and "number" not in allowed:
        decoded = int(decoded)
    if decoded is not None and type_of(decoded) in allowed:
        return decoded
    return text


def _requires(form: Schema, name: str) -> bool:
    required = form.get("required")
    return isinstance(required, list) and name in required


def _item_schema(form: Schema, index: int) -> Any:
    """A tuple has a schema for each place, under `prefixItems` or, in the older drafts, under `items`."""
    leading = form.get("prefixItems", form.get("items"))
    if isinstance(leading, list) and index < len(leading):
        return leading[index]
    return form.get("items")
