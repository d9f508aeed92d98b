"""Carrying out each of the agent's moves."""
