"""A function's parameters as a pydantic model, which gives their schema and checks a call's arguments."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import is_dataclass
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema

from ..outcomes import ToolError, describe
from . import callables
from .portable import portable
from .repair import repaired

MOST_PROBLEMS_SHOWN = 5  # One mistake in a list can be a problem in each of its items.
_CONFIG = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class ArgumentModel:
    def __init__(
        self,
        tool_name: str,
        function: Callable[..., Any],
        notes: Mapping[str, str],
        supplied: Collection[str],
        from_row: Collection[str],
    ) -> None:
        """`notes` are the docstring's, by parameter. Raises TypeError if a model could not call the function."""
        hints = get_type_hints(callables.underlying(function), include_extras=True)
        parameters = callables.open_parameters(function)
        _check_parameters(tool_name, parameters, from_row)
        self._tool_name = tool_name
        self._from_row = from_row
        self._names = [name for name in parameters if name not in supplied]
        # The fields are numbered and aliased, so that a parameter may have any name, even one that BaseModel uses.
        fields: dict[str, Any] = {
            f"argument_{number}": _field(parameters[name], hints.get(name, Any), notes.get(name))
            for number, name in enumerate(self._names)
        }
        self._model = create_model(tool_name, __config__=_CONFIG, **fields)
        self.schema = self._schema_for_models()

    def _schema_for_models(self) -> dict[str, Any]:
        schema = self._model.model_json_schema(schema_generator=_LeanSchema)
        for name in self._from_row:
            del schema["properties"][name]
            schema["required"] = [required for required in schema.get("required", []) if required != name]
        schema.pop("title", None)
        schema.pop("additionalProperties", None)  # Some providers refuse it, and `check` enforces it anyway.
        return portable(schema)

    def check(self, args: dict[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
        """The model's arguments and the row's, as the function's types. Raises only ToolError."""
        given = repaired(args, self.schema) | {name: row[name] for name in self._from_row}
        try:
            checked = self._model.model_validate(given)
        except ValidationError as error:
            raise ToolError(f"Bad arguments for {self._tool_name}. {_list_problems(error)}.") from None
        except BaseException as error:  # A validator of the tool's own may raise anything.
            raise ToolError(f"Bad arguments for {self._tool_name}. {describe(error)}") from None
        return dict(zip(self._names, vars(checked).values(), strict=True))

    def comparable(self, args: dict[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments are checked twice, which shows the parts of them that are new each time."""
        return _stable_parts(self.check(args, row), self.check(args, row))


class _LeanSchema(GenerateJsonSchema):
    """Titles only cost tokens, and a default may well be a key or a password."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])


def _check_parameters(tool_name: str, parameters: dict[str, inspect.Parameter], from_row: Collection[str]) -> None:
    if next(iter(parameters), None) in ("self", "cls"):
        raise TypeError(f"it is a method, so list it on an instance: FILE.py:INSTANCE.{tool_name}")
    for parameter in parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(
                f"a model can only pass arguments by name, and {parameter} is not one. "
                "Wrap it in a function that names its parameters"
            )
    if absent := set(from_row) - parameters.keys():
        raise TypeError(f"from_row names {min(absent)!r}, which is not one of its parameters")


def _field(parameter: inspect.Parameter, hint: Any, note: str | None) -> Any:
    """A parameter, as `create_model` takes a field."""
    default = parameter.default
    if isinstance(default, FieldInfo):
        hint = Annotated[hint, default]
        default = parameter.empty
    descriptions = _descriptions(hint, note)
    if descriptions:
        hint = Annotated[hint, Field(alias=parameter.name, description=" ".join(descriptions))]
    else:
        hint = Annotated[hint, Field(alias=parameter.name)]
    return hint if default is parameter.empty else (hint, default)


def _descriptions(hint: Any, note: str | None) -> list[str]:
    """What `Annotated`, `Field` and the docstring say of a parameter, without repeats."""
    metadata = getattr(hint, "__metadata__", ())
    remarks = [each.description if isinstance(each, FieldInfo) else each for each in metadata]
    return list(dict.fromkeys(remark for remark in [*remarks, note] if isinstance(remark, str)))


def _list_problems(error: ValidationError) -> str:
    problems: list[str] = []
    for problem in error.errors()[:MOST_PROBLEMS_SHOWN]:
        path = ".".join(map(str, problem["loc"]))
        problems.append(f"{path}: {problem['msg']}")
    return "; ".join(problems)


def _stable_parts(first: Any, second: Any) -> Any:
    """A value without the parts in which its two makings differ, such as an id or a time from a default factory."""
    if isinstance(first, BaseModel):
        return type(first), _stable_parts(dict(first), dict(second))
    if is_dataclass(first):
        names = list(first.__dataclass_fields__)
        return type(first), [_stable_parts(getattr(first, name), getattr(second, name)) for name in names]
    if isinstance(first, dict):
        return {name: _stable_parts(value, second.get(name)) for name, value in first.items()}
    if isinstance(first, list | tuple):
        return [_stable_parts(*pair) for pair in zip(first, second, strict=False)]
    try:
        return first if first == second else None
    except Exception:  # An array, for one, is neither equal nor unequal.
        return None
