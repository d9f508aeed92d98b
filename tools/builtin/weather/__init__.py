"""The `weather` tool."""
