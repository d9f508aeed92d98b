"""Writes a batch's results, or all of its steps, to a file."""

from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from ... import files
from ...models import batches
from ...models.reading import listing, sealed
from ...models.records import Batch
from ...models.selection import Selection
from ...trail.encoding import encode, json_lines
from ..context import Context
from ..lookup import BatchRef, find_batch
from .columns import STEP_COLUMNS, ResultColumns, step_rows
from .writing import Output, input_path, output_path, write_file, write_lines


def export(
    context: Context, batch: BatchRef, output: Output, *, steps: bool = False, format: str | None = None
) -> Path | None:
    found = find_batch(context, batch)
    path = output_path(output)
    if path:
        files.check_destination(path, input_path(found), format)
    with context.servers.transaction() as connection:
        sealed.freeze_view(connection)  # The batch may be submitted again meanwhile.
        if steps:
            return _write_steps(context, connection, found, path, format)
        return _write_results(context, connection, found, path, format)


def _write_results(
    context: Context, connection: Connection, batch: Batch, path: Path | None, format: str | None
) -> Path | None:
    layout = batches.layout(connection, batch.number)
    columns = ResultColumns(batches.snapshot(connection, batch.snapshot).answer_schema)
    rows = map(columns.row, listing.read_jobs(connection, Selection(batches=[batch.number])))
    return write_file(context, partial(files.write_results, path, layout, columns.kinds, rows, format=format))


def _write_steps(
    context: Context, connection: Connection, batch: Batch, path: Path | None, format: str | None
) -> Path | None:
    steps = listing.read_all_steps(connection, batch.number)
    suffix = path.suffix.lower().lstrip(".") if path else ""
    chosen_format = format or suffix or "jsonl"
    if chosen_format in ("json", "jsonl", "ndjson"):
        return write_lines(context, path, json_lines(map(encode, steps), array=chosen_format == "json"))
    layout = {"columns": []}  # A step has none of the input's columns.
    return write_file(
        context, partial(files.write_results, path, layout, STEP_COLUMNS, step_rows(steps), format=format)
    )
