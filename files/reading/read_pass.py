"""The state of one pass over a source, which every reader is given."""

from dataclasses import dataclass, field

from ...errors import InputError
from ..rows import Layout
from .read_options import ReadOptions


@dataclass
class ReadPass:
    """A reader fills in the layout and the notes as it goes, and says where it is before it yields a question."""

    name: str  # the source, as messages call it
    options: ReadOptions
    layout: Layout = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # sentences for the user, on what was skipped or assumed
    unit: str = "line"  # what the source is counted in: "line", "row" or "item"
    number: int = 0  # the line, row or item at which the latest question starts
    system_message: str = ""  # the latest question's, if it is written as chat messages
    instructions: str = ""  # a system message that the agent has been given, so that the questions leave it out

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def error(self, problem: object, place: str | None = None) -> InputError:
        where = f"{self.name}, {place}" if place else self.name
        return InputError(f"{where}: {problem}")
