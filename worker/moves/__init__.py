"""Carrying out the agent's moves: `ask_model`, `run_tools`, `delegate` and `find_examples`.

A move is given what it needs, and knows nothing of the attempt or the batch that it serves.
"""
