"""Question files in, results files out. A format's library is imported only when that format is used."""

from .options import ReadOptions
from .reading.questions import Questions, read_questions
from .writing.destination import Written, write_lines
from .writing.results import check_destination, write_results

__all__ = ["Questions", "ReadOptions", "Written", "check_destination", "read_questions", "write_lines", "write_results"]
