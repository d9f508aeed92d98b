"""The results as every writer sees them: the input's columns, then the agent's."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from ..rows import Fields, Layout

CHUNK_ROWS = 1000  # This spreads the cost of a column's checks, and takes little memory.
ResultRow = tuple[Fields, list[Any]]  # the input's fields, and the values of the added columns
Chunk = list[list[Any]]  # some rows, as a list of values for each column


class ResultTable:
    def __init__(self, layout: Layout, added: dict[str, str], rows: Iterable[ResultRow]) -> None:
        self.layout = layout
        self.added = added  # the kind of each column that the agent adds, by name
        self.rows = iter(rows)
        self.notes: list[str] = []
        self.inputs: list[str] = layout["columns"]
        self.renamed = self._rename_clashing_inputs()
        # Formats with named fields need distinct names. The others get the header as it was, blanks and all.
        self.names: list[str] = [self.renamed.get(column, column) for column in self.inputs] + list(added)
        headers = zip(self.inputs, layout.get("headers", self.inputs), strict=True)
        self.headers: list[str] = [self.renamed.get(column) or header for column, header in headers] + list(added)

    def _rename_clashing_inputs(self) -> dict[str, str]:
        """Choose new names for the input's columns that clash with the agent's, as when results are fed back in."""
        taken = {*self.inputs, *self.added}
        renamed = {}
        for column in self.inputs:
            if column in self.added:
                name = column
                while name in taken:
                    name = f"previous_{name}"
                taken.add(name)
                renamed[column] = name
        if renamed:
            self.note(f"The input already has {', '.join(renamed)}. Those values are kept under previous_ names.")
        return renamed

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def chunks(self) -> Iterator[Chunk]:
        """Yield the rows column by column, so that a writer decides once for many values what to do with them."""
        while rows := list(islice(self.rows, CHUNK_ROWS)):
            inputs = [[fields.get(column) for fields, _ in rows] for column in self.inputs]
            added = [[values[index] for _, values in rows] for index in range(len(self.added))]
            yield inputs + added

    def utf8(self, text: str) -> bytes:
        try:
            return text.encode()
        except UnicodeEncodeError:
            self.note(
                "Some text holds half of a character (a lone surrogate). It is written as an escape, like \\ud83d."
            )
            return text.encode(errors="backslashreplace")


@contextmanager
def spooled(chunks: Iterable[Chunk]) -> Iterator[Iterator[Chunk]]:
    """Run through the chunks, then give them again from disk. In some formats, the header depends on every row."""
    with tempfile.TemporaryFile() as file:
        count = 0
        for chunk in chunks:
            pickle.dump(chunk, file)
            count += 1
        file.seek(0)
        yield (pickle.load(file) for _ in range(count))
