"""Writing a batch to a file: its results or its steps here, and the safe way that bundles and reports share."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from .. import files
from ..models import batches
from ..models.reading import listing, sealed
from ..models.records import Batch
from ..models.selection import Selection
from ..operations import results
from ..operations.exported import Exported
from ..trail.encoding import encode, json_lines
from .base import Base, BatchRef

Output = Path | str | None  # None and "-" are standard output


def output_path(output: Output) -> Path | None:
    return None if output is None or output == "-" else Path(os.path.expanduser(output))


def input_path(batch: Batch) -> Path | None:
    return Path(batch.source) if batch.source else None


class Exporting(Base):
    def export(self, batch: BatchRef, output: Output, *, steps: bool = False, format: str | None = None) -> Path | None:
        """Write the results, or with `steps` every trail, to a file or to standard output.

        Returns where they went: beside `output`, if that is a file that reactq did not write.
        """
        found, path = self.batch(batch), output_path(output)
        if path:
            files.check_destination(path, input_path(found), format)
        with self.servers.transaction() as connection:
            sealed.freeze_view(connection)  # the batch may be submitted again meanwhile
            return (self._export_steps if steps else self._export_results)(connection, found, path, format)

    def _export_results(
        self, connection: Connection, batch: Batch, path: Path | None, format: str | None
    ) -> Path | None:
        layout = batches.layout(connection, batch.number)
        table = results.Results(batches.snapshot(connection, batch.snapshot).answer_schema)
        rows = map(table.row, listing.read_jobs(connection, Selection(batch.number)))
        return self._write(partial(files.write_results, path, layout, table.columns, rows, format=format))

    def _export_steps(self, connection: Connection, batch: Batch, path: Path | None, format: str | None) -> Path | None:
        steps = listing.read_all_steps(connection, batch.number)
        suffix = format or (path.suffix.lower().lstrip(".") if path else "") or "jsonl"
        if suffix in ("json", "jsonl", "ndjson"):
            return self._write_lines(path, json_lines(map(encode, steps), array=suffix == "json"))
        columns, rows = results.STEP_COLUMNS, results.step_rows(steps)
        return self._write(partial(files.write_results, path, {"columns": []}, columns, rows, format=format))

    def _write_lines(self, path: Path | None, lines: Iterable[bytes], bundle_of: int | None = None) -> Path | None:
        return self._write(partial(files.write_lines, path, lines), bundle_of)

    def _write(self, write: Callable[..., files.Written], bundle_of: int | None = None) -> Path | None:
        """Lets `write` replace only a file that reactq wrote. Returns where the bytes went."""
        exported = Exported(self.servers, self.settings.home)
        written = write(is_ours=exported.is_ours, remember=partial(exported.remember, bundle_of=bundle_of))
        for note in written.notes:
            self._say(note)
        return written.path
