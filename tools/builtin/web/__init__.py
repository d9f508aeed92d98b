"""The `search`, `fetch`, `wikipedia` and `arxiv` tools."""
