"""Questions from Python values. Data frames are recognised by their methods, so no library of theirs is imported."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..options import BadRow, Reading, Row
from .columns import unique_names
from .records import read_records


def read_python(source: Any, reading: Reading) -> Iterator[Row]:
    try:
        records = _records(source)
    except BadRow as problem:
        raise reading.error(problem) from None
    return read_records(enumerate(map(_without_gaps, records), 1), reading, "row")


def _records(source: Any) -> Iterable[Any]:
    if hasattr(source, "itertuples"):  # pandas
        if any(name is not None and name not in source.columns for name in source.index.names):
            source = source.reset_index(allow_duplicates=True)  # a named index is data, such as an id
        return _named(source.columns, source.itertuples(index=False, name=None))
    if hasattr(source, "iter_rows"):  # polars
        return _named(source.columns, source.iter_rows())
    if hasattr(source, "to_batches"):  # pyarrow
        from ..arrow import plain_rows

        return _named(source.column_names, (row for batch in source.to_batches(1000) for row in plain_rows(batch)))
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise BadRow(f"give a path, a list of strings or of dicts, or a data frame, not {type(source).__name__}.")
    return source


def _named(headers: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Iterator[dict[str, Any]]:
    columns = unique_names([str(header) for header in headers])
    return (dict(zip(columns, row, strict=True)) for row in rows)


def _without_gaps(record: Any) -> Any:
    if isinstance(record, Mapping):
        return {key: None if _is_missing(value) else value for key, value in record.items()}
    return None if _is_missing(record) else record


def _is_missing(value: Any) -> bool:
    """Data frames mark a gap with NaN, NaT or NA."""
    return not hasattr(value, "__len__") and not isinstance(value, int) and str(value) in ("nan", "NaT", "<NA>")
