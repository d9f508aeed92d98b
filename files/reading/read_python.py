"""Questions from Python values. Data frames are recognised by their methods, so no library of theirs is imported."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..rows import BadRow, QuestionRow
from .columns import unique_names
from .read_pass import ReadPass
from .records import read_records

ARROW_ROWS_AT_ONCE = 1000  # A table is converted in parts, so that it is never in memory twice.
MISSING_MARKS = ("nan", "NaT", "<NA>")  # how a data frame's missing values print


def read_python(source: Any, reading: ReadPass) -> Iterator[QuestionRow]:
    try:
        records = _records(source)
    except BadRow as problem:
        raise reading.error(problem) from None
    return read_records(enumerate(map(_with_none_for_missing, records), 1), reading, "row")


def _records(source: Any) -> Iterable[Any]:
    if hasattr(source, "itertuples"):  # pandas
        if any(name is not None and name not in source.columns for name in source.index.names):
            source = source.reset_index(allow_duplicates=True)  # A named index is data, such as an id.
        return _as_dicts(source.columns, source.itertuples(index=False, name=None))
    if hasattr(source, "iter_rows"):  # polars
        return _as_dicts(source.columns, source.iter_rows())
    if hasattr(source, "to_batches"):  # pyarrow
        from ..arrow import json_rows

        rows = (row for batch in source.to_batches(ARROW_ROWS_AT_ONCE) for row in json_rows(batch))
        return _as_dicts(source.column_names, rows)
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise BadRow(f"give a path, a list of strings or of dicts, or a data frame, not {type(source).__name__}.")
    return source


def _as_dicts(headers: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Iterator[dict[str, Any]]:
    columns = unique_names([str(header) for header in headers])
    return (dict(zip(columns, row, strict=True)) for row in rows)


def _with_none_for_missing(record: Any) -> Any:
    if isinstance(record, Mapping):
        return {key: None if _is_missing(value) else value for key, value in record.items()}
    return None if _is_missing(record) else record


def _is_missing(value: Any) -> bool:
    # Text, a collection or an integer is never a missing value, and may be costly to print.
    if hasattr(value, "__len__") or isinstance(value, int):
        return False
    return str(value) in MISSING_MARKS
