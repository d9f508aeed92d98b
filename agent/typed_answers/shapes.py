"""What a JSON Schema allows at one place in a value, seen through its references and alternatives."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import unquote

Schema = dict[str, Any]
_COMBINERS = ("anyOf", "oneOf", "allOf")
_TYPE_NAMES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


@dataclass(frozen=True)
class Shape:
    """It guides the reading of a value. Only a validator says whether the value fits."""

    schemas: list[Any]
    root: Schema

    @classmethod
    def of(cls, schema: Schema) -> "Shape":
        return cls([schema], schema)

    @cached_property
    def parts(self) -> list[Schema]:
        """Every schema that applies here, through references and alternatives."""
        found: dict[int, Schema] = {}  # by identity, since references may form a circle
        todo = list(self.schemas)
        while todo:
            part = todo.pop(0)
            if isinstance(part, dict) and id(part) not in found:
                found[id(part)] = part
                todo += [each for combiner in _COMBINERS for each in part.get(combiner, ())]
                todo.append(self._look_up(part.get("$ref")))
        return list(found.values())

    def _look_up(self, reference: Any) -> Any:
        """Follow a JSON Pointer such as #/$defs/City. A reference to another document leads nowhere."""
        if not isinstance(reference, str) or reference.partition("/")[0] != "#":
            return None
        part: Any = self.root
        for name in reference.split("/")[1:]:
            name = unquote(name).replace("~1", "/").replace("~0", "~")
            part = part.get(name) if isinstance(part, dict) else None
        return part

    @cached_property
    def choices(self) -> list[Any]:
        return [choice for part in self.parts for choice in _choices(part)]

    @cached_property
    def words(self) -> list[str]:
        """The choices that are text."""
        return [choice for choice in self.choices if isinstance(choice, str)]

    @cached_property
    def types(self) -> set[str]:
        """The JSON types that are allowed. The set is empty if any type will do."""
        return {name for part in self.parts for name in _types(part)}

    @property
    def takes_null(self) -> bool:
        return not self.types or "null" in self.types

    @property
    def takes_any_text(self) -> bool:
        return not self.types or any("string" in _types(part) and not _choices(part) for part in self.parts)

    @property
    def sole_type(self) -> str | None:
        """The only type that is allowed besides null, if there is only one."""
        types = self.types - {"null"}
        if types == {"integer", "number"}:
            return "number"
        return next(iter(types)) if len(types) == 1 else None

    @cached_property
    def names(self) -> list[str]:
        """The names of an object's fields."""
        names = [name for part in self.parts for name in part.get("properties", ())]
        return list(dict.fromkeys(names))

    @cached_property
    def required(self) -> list[str]:
        """The fields that every alternative requires."""
        objects = [part for part in self.parts if "properties" in part or "required" in part]
        names = dict.fromkeys(name for part in objects for name in part.get("required", ()))
        if any("anyOf" in part or "oneOf" in part for part in self.parts):
            return [name for name in names if all(name in part.get("required", ()) for part in objects)]
        return list(names)

    def field(self, name: str) -> "Shape":
        schemas = [part.get("properties", {}).get(name, part.get("additionalProperties")) for part in self.parts]
        return Shape(schemas, self.root)

    def item(self, index: int) -> "Shape":
        schemas = []
        for part in self.parts:
            items = part.get("items")
            by_position = items if isinstance(items, list) else part.get("prefixItems", [])
            schemas.append(by_position[index] if index < len(by_position) else items)
        return Shape(schemas, self.root)


def _choices(part: Schema) -> list[Any]:
    return [part["const"]] if "const" in part else part.get("enum", [])


def _types(part: Schema) -> list[str]:
    if choices := _choices(part):
        return [_TYPE_NAMES[type(choice)] for choice in choices]
    types = part.get("type", "object" if "properties" in part else [])
    return [types] if isinstance(types, str) else types
