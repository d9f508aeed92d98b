"""The tools that come with reactq."""
