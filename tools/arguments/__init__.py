"""The parameters of a tool: how they are read from a function, shown to a model, and checked."""
