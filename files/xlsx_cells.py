"""Excel's cells as JSON values, and back. A date travels as ISO text; the layout says which columns hold dates."""

import re
from datetime import datetime, time, timedelta
from typing import Any

from .rows import Layout
from .values import to_json_value

# These are Excel's own limits: of a sheet, of a cell's text, and of a number's precision.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CHARACTERS = 32_767
MAX_DIGITS = 15
FIRST_YEAR = "1900"  # Excel's calendar starts here.

DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?P<time>T[0-9:.]+)?")
CLOCK = re.compile(r"([0-9]+):([0-9]{2}):([0-9]{2}(?:\.[0-9]+)?)")
# XML cannot hold control characters, so XLSX spells them like _x000D_. Text that merely looks so is left alone.
ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005F|FFF[EF])_")


def cell_value(cell: Any) -> Any:
    """Return the JSON value of one of openpyxl's cells."""
    value = cell.value
    if isinstance(value, str):
        return to_json_value(ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, timedelta) and value >= timedelta():
        hours, rest = divmod(value, timedelta(hours=1))
        minutes_and_seconds = str(rest).removeprefix("0:")
        return f"{hours:02}:{minutes_and_seconds}"
    if type(value) is int and re.fullmatch("00+", cell.number_format):  # an id that is shown as 00123
        return str(value).zfill(len(cell.number_format))
    return to_json_value(value)


class ColumnFormats:
    """What a layout keeps of a sheet's look: each column's date and number format."""

    def __init__(self, layout: Layout) -> None:
        self.dates: dict[str, str | None] = layout.setdefault("date_formats", {})
        self.numbers: dict[str, str | None] = layout.setdefault("number_formats", {})
        # These dates were typed as text, and must not be taken for the column's real dates.
        self.dates_as_text: dict[str, dict[str, bool]] = layout.setdefault("dates_as_text", {})

    def record(self, column: str, cell: Any, value: Any) -> None:
        """Take note of one cell's format."""
        if cell.data_type == "d" or type(value) in (int, float):
            formats = self.dates if cell.data_type == "d" else self.numbers
            if formats.setdefault(column, cell.number_format) != cell.number_format:
                formats[column] = None  # The cells differ, and one's format could misrepresent another's value.
        elif isinstance(value, str) and (DATE.fullmatch(value) or CLOCK.fullmatch(value)):
            self.dates_as_text.setdefault(column, {})[value] = True

    def as_date(self, column: str | None, text: str) -> tuple[datetime | timedelta, str] | None:
        """Return the date or time that the text was read from, and its format, or None if it was text all along."""
        if column not in self.dates or text in self.dates_as_text.get(column, ()):
            return None
        if clock := CLOCK.fullmatch(text):
            span = timedelta(hours=int(clock[1]), minutes=int(clock[2]), seconds=float(clock[3]))
            return span, self.dates[column] or "[h]:mm:ss"
        date = DATE.fullmatch(text)
        if not date or text < FIRST_YEAR:
            return None
        default_format = "yyyy-mm-dd hh:mm:ss" if date["time"] else "yyyy-mm-dd"
        return datetime.fromisoformat(text), self.dates[column] or default_format
