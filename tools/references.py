"""Names a tool that was given as an object, so that workers, which are other processes, can import it."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError
from .arguments import callables
from .builtin.catalog import BUILT_IN
from .definition import Tool
from .function_tool import FunctionTool
from .user.loading import not_a_tool
from .user.own_modules import is_own_file


def tool_reference(tool: Tool | str) -> str:
    if isinstance(tool, str):
        return tool
    if not isinstance(tool, FunctionTool):
        raise InputError(not_a_tool(callables.name_of(tool), tool))
    if BUILT_IN.get(tool.name) is tool:
        return tool.name
    for module in _modules(tool):
        is_importable = module.get("__name__") != "__main__" and module.get("__file__")
        if is_importable and (name := _name_in(module, tool)):
            place = module["__name__"] if module.get("__package__") else Path(module["__file__"]).absolute()
            return f"{place}:{name}"
    owner = getattr(tool.function, "__self__", None)
    what = tool.name if owner is None else f"the object that has the method {tool.name}"
    raise InputError(
        f"Workers are separate processes, and cannot import {what} from a notebook, a running script or inside a "
        "function. Move it to the top level of a file such as my_tools.py, then import it from there."
    )


def _modules(tool: FunctionTool) -> Iterator[dict[str, Any]]:
    """The variables of the function's own module, and then of the user's others, where an instance may be made."""
    yield getattr(callables.underlying(tool.function), "__globals__", {})
    for module in list(sys.modules.values()):
        variables = getattr(module, "__dict__", {})
        if isinstance(variables.get("__file__"), str) and is_own_file(variables["__file__"]):
            yield variables


def _name_in(module: dict[str, Any], tool: FunctionTool) -> str | None:
    """The module's name for the tool. For a method it is INSTANCE.METHOD or CLASS.METHOD."""
    owner = getattr(tool.function, "__self__", None)
    method = callables.name_of(tool.function)
    for name, value in list(module.items()):
        if value is tool:
            return name
        if value is owner or isinstance(value, type):
            found = getattr(value, method, None)
            if isinstance(found, FunctionTool) and found.function == tool.function:
                return f"{name}.{method}"
    return None
