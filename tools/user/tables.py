"""Tables and arrays that a tool returns. They are known by their methods, so that no library need be installed."""

from typing import Any

# Arrow's tables, Arrow's scalars, and several libraries' series have these.
_TO_PLAIN_METHODS = ("to_pylist", "as_py", "to_list")
_NUMPY_TIME_KINDS = ("M", "m")  # datetime64 and timedelta64


def unpacked(value: Any) -> Any:
    """A table or an array, one step nearer to plain lists. Any other value is returned as it is."""
    kind = type(value)
    if hasattr(kind, "itertuples"):
        return _pandas_frame(value)
    if hasattr(kind, "reset_index"):  # a series of pandas
        return value.to_frame(name="value" if value.name is None else value.name)
    if hasattr(kind, "collect_schema") and hasattr(kind, "collect"):  # a lazy frame of Polars
        return value.collect()
    if hasattr(kind, "iter_rows") and hasattr(kind, "schema"):  # a frame of Polars
        return {"columns": value.columns, "rows": value.iter_rows()}
    for method in _TO_PLAIN_METHODS:
        if hasattr(kind, method):
            return getattr(value, method)()
    if hasattr(kind, "tolist"):
        return _array(value)
    return value


def _pandas_frame(frame: Any) -> dict[str, Any]:
    index_holds_data = frame.index.name is not None or type(frame.index).__name__ != "RangeIndex"
    if index_holds_data:
        frame = frame.reset_index(allow_duplicates=True)
    cells = frame.astype(object).where(frame.notna(), None)
    return {"columns": list(frame.columns), "rows": cells.itertuples(index=False, name=None)}


def _array(array: Any) -> Any:
    """It is an array or a scalar of NumPy's, or a tensor."""
    dtype = getattr(array, "dtype", None)
    if getattr(dtype, "kind", "") in _NUMPY_TIME_KINDS:  # Times would otherwise become bare numbers.
        return array.astype(str).tolist()
    return array.tolist()
