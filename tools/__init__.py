"""Tools that an agent can call. `@tool` makes one of a typed function."""

from .definition import Tool, tool

__all__ = ["Tool", "tool"]
