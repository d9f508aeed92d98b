"""`@tool`: a typed function, its schema for the model, and the check on its arguments."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, update_wrapper
from typing import Annotated, Any, TypedDict, Unpack, get_type_hints, overload

import docstring_parser
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_jsonable_python

from ..trail.steps import Caveat
from .context import Context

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
        update_wrapper(self, function, updated=())
        self.function = function
        self.name = name or function.__name__
        self.read_only = read_only
        self.provider = provider
        self.aliases = list(aliases)
        self.idempotent = idempotent
        self.approval = approval
        self.from_row = [from_row] if isinstance(from_row, str) else list(from_row)
        takes_key = idempotent and IDEMPOTENCY_KEY in inspect.signature(function).parameters
        self.supplied = [*supplied, *[IDEMPOTENCY_KEY] * takes_key]
        self.is_async = inspect.iscoroutinefunction(function)
        self._docstring = docstring_parser.parse(inspect.getdoc(function) or "")
        self.description = " ".join((self._docstring.description or "").split())

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    @cached_property
    def context_parameter(self) -> str | None:
        return next((name for name, hint in get_type_hints(self.function).items() if hint is Context), None)

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        notes = {parameter.arg_name: parameter.description for parameter in self._docstring.params}
        fields: dict[str, Any] = {}
        for name, parameter in inspect.signature(self.function).parameters.items():
            if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise TypeError(f"a model can only pass arguments by name, and {parameter} is not one")
            if name == self.context_parameter or name in self.supplied:
                continue
            # Under an alias, a parameter may have any name, even one that BaseModel uses.
            naming = Field(alias=name, description=notes[name]) if notes.get(name) else Field(alias=name)
            hint, default = hints.get(name, Any), parameter.default
            if isinstance(default, FieldInfo):
                hint, default = Annotated[hint, default], parameter.empty
            typed = Annotated[hint, naming]
            fields[f"argument_{len(fields)}"] = typed if default is parameter.empty else (typed, default)
        if absent := set(self.from_row) - inspect.signature(self.function).parameters.keys():
            raise TypeError(f"from_row names {min(absent)!r}, which is not one of its parameters")
        return create_model(self.name, __config__=ConfigDict(extra="forbid", coerce_numbers_to_str=True), **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        schema = self._arguments.model_json_schema(schema_generator=_LeanSchema)
        for name in self.from_row:
            del schema["properties"][name]
            schema["required"] = [each for each in schema.get("required", []) if each != name]
        # Some providers refuse additionalProperties, and `check` enforces it anyway.
        return {key: value for key, value in schema.items() if key not in ("title", "additionalProperties")}

    def check(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        """The model's arguments, and the row's, as the function's types."""
        try:
            checked = self._arguments.model_validate(args | {name: row[name] for name in self.from_row})
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
            raise ToolError(f"Bad arguments for {self.name}. {'; '.join(faults)}.") from None
        return dict(zip(self._names, vars(checked).values(), strict=True))

    @cached_property
    def _names(self) -> list[str]:
        return [str(field.alias) for field in self._arguments.model_fields.values()]


def as_text(result: Any) -> str:
    if isinstance(result, str):
        return result
    try:
        return json.dumps(result, ensure_ascii=False, default=lambda value: to_jsonable_python(value, fallback=str))
    except (TypeError, ValueError):
        return str(result)  # the tool did its work, so this must not look like a failure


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
    return Tool(function, **options) if function else lambda function: Tool(function, **options)
