"""Writing results. `results.py` is the way in, and each format has a `write_*.py`."""
