"""Cells that are merged over several rows. Excel keeps the value in the first row only."""

import re
from collections.abc import Iterator
from typing import Any

from openpyxl.utils import column_index_from_string

BLOCK_BYTES = 2**20
LONGEST_TAG = 200  # Blocks overlap by this much, so that no tag is missed for spanning two.
MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")


class MergedCells:
    def __init__(self, sheet: Any) -> None:
        self._starting: dict[int, dict[int, int]] = {}  # by first row and by column's index: the last row
        self._open: dict[int, tuple[int, Any]] = {}  # by column's index: the last row and the value
        for column, first, last in _ranges(sheet):
            index = column_index_from_string(column.decode()) - 1
            self._starting.setdefault(int(first), {})[index] = int(last)

    def fill(self, number: int, values: list[Any]) -> list[Any]:
        """Return the row as a person sees it. Rows must come in order."""
        for index, last in self._starting.pop(number, {}).items():
            if index < len(values):
                self._open[index] = last, values[index]
        shown = list(values)
        for index, (last, value) in self._open.items():
            if number <= last and index < len(shown):
                shown[index] = value
        return shown


def _ranges(sheet: Any) -> Iterator[tuple[bytes, bytes, bytes]]:
    """Yield each merged range's first column, first row and last row.

    The XML is searched directly, since openpyxl reads the ranges only with the whole sheet in memory.
    """
    with sheet._get_source() as source:
        tail = b""
        while block := source.read(BLOCK_BYTES):
            yield from MERGE.findall(tail + block)
            tail = block[-LONGEST_TAG:]
