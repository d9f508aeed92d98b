"""Answers that must fit a JSON Schema.

`answers.py` is the entry point. It reads a value out of the text, guided by `shapes.py`. `unknowns.py` and `gaps.py`
turn "I could not find it" into null, and `validation.py` checks the result. `drafts.py` and `agreement.py` compare
an answer with the earlier ones that were sent back.
"""
