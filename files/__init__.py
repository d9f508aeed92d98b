"""Question files in (`reading/`), and results files out (`writing/`).

The libraries for XLSX and Parquet are slow to import, so each is imported only when its format is used.
"""

from .reading.questions import Questions, read_questions
from .reading.read_options import ReadOptions
from .writing.destination import WriteOutcome, write_lines
from .writing.results import check_destination, write_results

__all__ = [
    "Questions",
    "ReadOptions",
    "WriteOutcome",
    "check_destination",
    "read_questions",
    "write_lines",
    "write_results",
]
