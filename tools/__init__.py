"""Tools that an agent can call. `@tool` makes one of a typed function."""

from .definition import Tool
from .outcomes import ToolError
from .user.tool import tool

__all__ = ["Tool", "ToolError", "tool"]
