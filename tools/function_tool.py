"""A tool whose name, description and parameters are read from a typed Python function."""

import copy
import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, update_wrapper
from typing import Any, Self

from .arguments import callables
from .arguments.docstrings import split_docstring
from .arguments.model import ArgumentModel
from .definition import Tool


class FunctionTool(Tool):
    """It can still be called as the function that it was made of. A subclass says how the worker runs it."""

    def __init__(
        self,
        function: Callable[..., Any],
        *,
        name: str | None = None,
        read_only: bool = False,
        provider: str | None = None,
        aliases: Sequence[str] = (),
        idempotent: bool = False,
        from_row: Sequence[str] | str = (),
        approval: bool = False,
    ) -> None:
        if problem := callables.why_not_a_tool(function):
            raise TypeError(problem)
        update_wrapper(self, function, updated=())
        self.function = function
        self.name = name or callables.name_of(function)
        self.read_only = read_only
        self.provider = provider
        self.aliases = _as_list(aliases)
        self.idempotent = idempotent
        self.approval = approval
        self.from_row = _as_list(from_row)
        parameters = inspect.signature(callables.underlying(function)).parameters
        self.description, self._notes = split_docstring(callables.docstring_of(function), parameters)
        self._supplied = [name for name in self._offered_parameters() if name in parameters]

    def _offered_parameters(self) -> list[str]:
        """The parameters that the worker fills in if the function has them. A model never sees them."""
        return []

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __get__(self, instance: Any, owner: type | None = None) -> Self:
        """On a method, the tool is bound to the instance as its function would be."""
        if not callables.awaits_binding(self.function):
            return self
        method: Any = self.function
        return self.bound(method.__get__(instance, owner))

    def bound(self, method: Callable[..., Any]) -> Self:
        bound = copy.copy(self)
        vars(bound).pop("_arguments", None)  # The cached model would be that of the unbound function.
        update_wrapper(bound, method, updated=())
        bound.function = method
        return bound

    @cached_property
    def is_async(self) -> bool:
        return callables.is_async(self.function)

    @cached_property
    def _arguments(self) -> ArgumentModel:
        """It is made on first use, since a method is not yet bound when it is decorated."""
        return ArgumentModel(self.name, self.function, self._notes, self._supplied, self.from_row)

    @property
    def schema(self) -> dict[str, Any]:
        return self._arguments.schema

    def check(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        return self._arguments.check(args, row)

    def comparable(self, args: dict[str, Any], row: Mapping[str, Any] = {}) -> dict[str, Any]:
        return self._arguments.comparable(args, row)


def _as_list(names: Sequence[str] | str) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
