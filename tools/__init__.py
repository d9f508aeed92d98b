"""Tools that an agent can call. `@tool` makes one of a typed function."""

from .definition import Tool, ToolError, tool

__all__ = ["Tool", "ToolError", "tool"]
