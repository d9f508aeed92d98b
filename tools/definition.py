"""`@tool`: a typed function, its schema for the model, and the check on its arguments."""

import copy
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cached_property, update_wrapper
from typing import Annotated, Any, TypedDict, Unpack, get_type_hints, overload

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema

from ..trail.steps import Caveat
from . import callables
from .context import Context
from .docstrings import split_docstring
from .repair import repaired
from .schemas import portable

IDEMPOTENCY_KEY = "idempotency_key"


class ToolError(Exception):
    """A refusal: the tool has done nothing, and the message is all that the model needs to see."""


class Weakened(str):
    """A tool's result that is less than what was asked for. The row's warnings say so."""

    caveats: list[Caveat]


def weakened(text: str, *caveats: Caveat) -> Weakened:
    result = Weakened(text)
    result.caveats = list(caveats)
    return result


class _LeanSchema(GenerateJsonSchema):
    """Titles only cost tokens, and a default may well be a key or a password."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])


class Tool:
    def __init__(
        self,
        function: Callable[..., Any],
        name: str | None = None,
        read_only: bool = False,
        provider: str | None = None,
        aliases: Sequence[str] = (),
        idempotent: bool = False,
        from_row: Sequence[str] | str = (),
        supplied: Sequence[str] = (),
        approval: bool = False,
    ) -> None:
        """`supplied` names further parameters that the worker fills in, and the model never sees."""
        if problem := callables.why_not_a_tool(function):
            raise TypeError(problem)
        update_wrapper(self, function, updated=())
        self.function = function
        self.name = name or callables.name_of(function)
        self.read_only = read_only
        self.provider = provider
        self.aliases = [aliases] if isinstance(aliases, str) else list(aliases)
        self.idempotent = idempotent
        self.approval = approval
        self.from_row = [from_row] if isinstance(from_row, str) else list(from_row)
        self.supplied = list(supplied)
        parameters = inspect.signature(callables.underlying(function)).parameters
        if idempotent and IDEMPOTENCY_KEY in parameters:
            self.supplied.append(IDEMPOTENCY_KEY)
        self.description, self._notes = split_docstring(callables.docstring_of(function), parameters)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __get__(self, instance: Any, owner: type | None = None) -> "Tool":
        """On a method, the tool is bound to the instance as its function would be."""
        if not callables.awaits_binding(self.function):
            return self
        method: Any = self.function
        return self.bound(method.__get__(instance, owner))

    def bound(self, method: Callable[..., Any]) -> "Tool":
        bound = copy.copy(self)
        for name in ("schema", "_arguments", "_names"):  # these are kept from their first use
            vars(bound).pop(name, None)
        update_wrapper(bound, method, updated=())
        bound.function = method
        return bound

    @cached_property
    def is_async(self) -> bool:
        return callables.is_async(self.function)

    @cached_property
    def context_parameter(self) -> str | None:
        hints = get_type_hints(callables.underlying(self.function))
        return next((name for name, hint in hints.items() if hint is Context), None)

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        hints = get_type_hints(callables.underlying(self.function), include_extras=True)
        parameters = callables.open_parameters(self.function)
        if next(iter(parameters), None) in ("self", "cls"):
            raise TypeError(f"it is a method, so list it on an instance: FILE.py:INSTANCE.{self.name}")
        fields: dict[str, Any] = {}
        for name, parameter in parameters.items():
            if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise TypeError(
                    f"a model can only pass arguments by name, and {parameter} is not one. "
                    "Wrap it in a function that names its parameters"
                )
            if name != self.context_parameter and name not in self.supplied:
                fields[f"argument_{len(fields)}"] = _field(parameter, hints.get(name, Any), self._notes.get(name))
        if absent := set(self.from_row) - parameters.keys():
            raise TypeError(f"from_row names {min(absent)!r}, which is not one of its parameters")
        return create_model(self.name, __config__=ConfigDict(extra="forbid", coerce_numbers_to_str=True), **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        schema = self._arguments.model_json_schema(schema_generator=_LeanSchema)
        for name in self.from_row:
            del schema["properties"][name]
            schema["required"] = [each for each in schema.get("required", []) if each != name]
        # Some providers refuse additionalProperties, and `check` enforces it anyway.
        return portable({key: value for key, value in schema.items() if key not in ("title", "additionalProperties")})

    def check(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        """The model's arguments, and the row's, as the function's types. Raises only ToolError."""
        given = repaired(args, self.schema) | {name: row[name] for name in self.from_row}
        try:
            checked = self._arguments.model_validate(given)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
            raise ToolError(f"Bad arguments for {self.name}. {'; '.join(faults)}.") from None
        except BaseException as error:  # from a validator of the tool's own
            raise ToolError(f"Bad arguments for {self.name}. {describe(error)}") from None
        return dict(zip(self._names, vars(checked).values(), strict=True))

    def comparable(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        """Equal for two calls that ask for the same thing. Raises only ToolError."""
        first, second = self.check(args, row), self.check(args, row)
        return _agreed(first, second)

    @cached_property
    def _names(self) -> list[str]:
        return [str(field.alias) for field in self._arguments.model_fields.values()]


def _field(parameter: inspect.Parameter, hint: Any, note: str | None) -> Any:
    """A parameter, as `create_model` takes a field."""
    default = parameter.default
    if isinstance(default, FieldInfo):
        hint, default = Annotated[hint, default], parameter.empty
    remarks = [each.description if isinstance(each, FieldInfo) else each for each in getattr(hint, "__metadata__", ())]
    notes = dict.fromkeys(each for each in (*remarks, note) if isinstance(each, str))
    # Under an alias, a parameter may have any name, even one that BaseModel uses.
    naming = Field(alias=parameter.name, description=" ".join(notes)) if notes else Field(alias=parameter.name)
    typed = Annotated[hint, naming]
    return typed if default is parameter.empty else (typed, default)


def _agreed(first: Any, second: Any) -> Any:
    """The value without the parts that are new each time, such as an id or a time from a default factory."""
    if isinstance(first, BaseModel):
        return type(first), _agreed(dict(first), dict(second))
    if is_dataclass(first):
        names = list(first.__dataclass_fields__)
        return type(first), [_agreed(getattr(first, name), getattr(second, name)) for name in names]
    if isinstance(first, dict):
        return {name: _agreed(value, second.get(name)) for name, value in first.items()}
    if isinstance(first, list | tuple):
        return [_agreed(*pair) for pair in zip(first, second, strict=False)]
    try:
        return first if first == second else None
    except Exception:  # an array, say, is neither equal nor unequal
        return None


def describe(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"
    except Exception:  # its own __str__ is broken
        return type(error).__name__


class ToolOptions(TypedDict, total=False):
    name: str  # that the model uses, if not the function's
    aliases: Sequence[str]
    read_only: bool  # it changes nothing, so it may be run again after a crash, and alongside other calls
    idempotent: bool  # running it twice with one `idempotency_key` is like running it once
    approval: bool  # each call waits for a person, whatever the settings say
    provider: str  # the [providers.NAME] table whose limits, retries and cache apply to it
    from_row: Sequence[str] | str  # parameters that come from the job's row, and not from the model


@overload
def tool(function: Callable[..., Any], /) -> Tool: ...
@overload
def tool(**options: Unpack[ToolOptions]) -> Callable[[Callable[..., Any]], Tool]: ...
def tool(
    function: Callable[..., Any] | None = None, /, **options: Unpack[ToolOptions]
) -> Tool | Callable[[Callable[..., Any]], Tool]:
    """Make a tool of a typed function, sync or async. The model sees its name, docstring and parameters."""
    if function is None:
        return lambda function: Tool(function, **options)
    return Tool(function, **options)
