"""What the user says about a question file, and what its readers have in common."""

from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError

Fields = dict[str, Any]
Layout = dict[str, Any]
Row = tuple[str, Fields]  # a question, and the fields of the row that it came from


@dataclass(frozen=True)
class ReadOptions:
    column: str | None = None
    template: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    format: str | None = None
    limit: int | None = None
    sample: int | None = None
    seed: int = 0

    def check(self) -> None:
        if self.column is not None and self.template is not None:
            raise InputError("Give --column or --template, not both.")
        if self.limit is not None and self.sample is not None:
            raise InputError("Give --limit or --sample, not both.")
        if any(count is not None and not 1 <= count < 10**18 for count in (self.limit, self.sample)):
            raise InputError("--limit and --sample take a count of 1 or more.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(f"Unknown encoding {self.encoding!r}. Try gb18030, cp1252 or utf-16.") from None

    @property
    def names_columns(self) -> bool:
        return self.column is not None or self.template is not None


@dataclass
class Reading:
    """One pass over a source. The reader fills in the layout and the notes as it goes."""

    name: str  # the source, as messages call it
    options: ReadOptions
    layout: Layout = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unit: str = "line"  # what the source is counted in: "line", "row" or "item"
    number: int = 0  # of the unit at which the latest question starts
    system_message: str = ""  # of the latest question, if it is written as chat messages
    instructions: str = ""  # a system message that the agent has been given, and that questions so leave out

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def error(self, problem: object, place: str | None = None) -> InputError:
        return InputError(f"{self.name}, {place}: {problem}" if place else f"{self.name}: {problem}")


class BadRow(Exception):
    """What is wrong with a row. The reader that catches it adds where the row is."""
