"""Question files in, results files out. A format's library is imported only when that format is used."""

from .destination import Written, write_lines
from .options import ReadOptions
from .questions import Questions, read_questions
from .results import check_destination, write_results

__all__ = ["Questions", "ReadOptions", "Written", "check_destination", "read_questions", "write_lines", "write_results"]
