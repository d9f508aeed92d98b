"""Where each question stands in its source, so that a later message can name its line."""

from array import array
from bisect import bisect_right


class Places:
    """Only the start of each run of consecutive lines is kept, so an ordinary file takes one entry."""

    def __init__(self) -> None:
        self.count = 0
        self._unit = "line"
        self._next_number = -1
        self._first_positions = array("q")
        self._first_numbers = array("q")

    def add(self, unit: str, number: int) -> None:
        """Record that the next question starts at this line, row or item."""
        if number != self._next_number:
            self._unit = unit
            self._first_positions.append(self.count)
            self._first_numbers.append(number)
        self._next_number = number + 1
        self.count += 1

    def of(self, position: int) -> str:
        """Return the place, such as "line 7", of the question at this position. The first has position 0."""
        run = bisect_right(self._first_positions, position) - 1
        offset = position - self._first_positions[run]
        return f"{self._unit} {self._first_numbers[run] + offset}"
