"""Reading questions. `questions.py` is the way in, and each format has a `read_*.py`."""
