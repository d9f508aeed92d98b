"""Questions from Parquet."""

from collections.abc import Iterator
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from ..arrow import json_rows
from ..limits import MAX_LINE_CHARACTERS, PARQUET_ROWS_AT_ONCE
from ..rows import BadRow, QuestionRow
from .columns import unique_names
from .read_pass import ReadPass
from .records import read_records

BUFFER_BYTES = 2**20  # Without a buffer, Arrow reads a whole column of a row group into memory.


def read_parquet(file: BinaryIO, reading: ReadPass) -> Iterator[QuestionRow]:
    try:
        parquet = pq.ParquetFile(file, buffer_size=BUFFER_BYTES, pre_buffer=False)
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        if any(group.total_byte_size > max(group.num_rows, 1) * MAX_LINE_CHARACTERS for group in groups):
            raise reading.error(f"its rows unpack to over {MAX_LINE_CHARACTERS:,} bytes each.")
        schema = parquet.schema_arrow.remove_metadata()  # What pandas notes there would not describe the results.
        columns = unique_names(schema.names)
        reading.layout.update(columns=list(columns), arrow_schema=schema.serialize().to_pybytes().hex())
        batches = parquet.iter_batches(PARQUET_ROWS_AT_ONCE, use_threads=False)
        rows = (row for batch in batches for row in json_rows(batch))
        records = (dict(zip(columns, row, strict=True)) for row in rows)
        yield from read_records(enumerate(records, 1), reading, "row")
    except (pa.ArrowException, OSError, ValueError, BadRow) as error:
        raise reading.error(f"this is not a readable Parquet file ({str(error).strip()})") from None
