"""What a model must be told about a function, a method, a partial or an object that can be called."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

_WRAP_IT = "Wrap it in a function with typed parameters and a docstring, and put @tool above that function."


def why_not_a_tool(given: Any) -> str | None:
    """What the user should do instead, or None if `@tool` can take it."""
    if isinstance(given, str):
        return f'@tool takes its options by name. Write @tool(name="{given}"), and describe it in the docstring.'
    if inspect.isroutine(given) or isinstance(given, partial):
        return None
    # LangChain's, LlamaIndex's and others' tools keep their parameters where no signature shows them.
    is_foreign = any(hasattr(given, name) for name in ("args_schema", "params_json_schema", "to_openai_tool"))
    if is_foreign or not callable(given):
        return f"@tool cannot take an object of the type {type(given).__name__}. {_WRAP_IT}"
    return None


def underlying(given: Any) -> Any:
    """The function that holds the code, and so the type hints."""
    given = inspect.unwrap(given)
    if isinstance(given, partial):
        return underlying(given.func)
    if inspect.isroutine(given) or inspect.isclass(given):
        return given
    return inspect.unwrap(given.__call__)


def awaits_binding(given: Any) -> bool:
    """Whether it was defined in a class, and is not yet bound. A function that is merely kept in one is no method."""
    owner = getattr(given, "__qualname__", "").rpartition(".")[0]
    is_from_a_class = bool(owner) and not owner.endswith("<locals>")
    return is_from_a_class and hasattr(given, "__get__") and not inspect.ismethod(given)


def name_of(given: Any) -> str:
    if hasattr(given, "__name__"):
        return given.__name__
    return name_of(given.func) if isinstance(given, partial) else type(given).__name__


def docstring_of(given: Any) -> str:
    if isinstance(given, partial) and "__doc__" not in vars(given):
        return docstring_of(given.func)
    if hasattr(given, "__name__") or isinstance(given, partial):
        return inspect.getdoc(given) or ""
    parts = [type(given).__doc__, given.__call__.__doc__]  # It is an object that can be called.
    return "\n\n".join(inspect.cleandoc(part) for part in parts if part)


def is_async(given: Any) -> bool:
    if isinstance(given, partial):
        return is_async(given.func)
    function = given if inspect.isroutine(given) else type(given).__call__
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def open_parameters(given: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The parameters that are left to fill in. A model must not replace what a partial has fixed."""
    fixed = given.keywords if isinstance(given, partial) else {}
    return {name: each for name, each in inspect.signature(given).parameters.items() if name not in fixed}
