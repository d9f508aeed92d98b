"""A row of the input, and the layout that lets the results be written back in the input's own shape."""

from typing import Any

Fields = dict[str, Any]  # a row's values, as plain JSON, by column
QuestionRow = tuple[str, Fields]  # a question, and the fields of the row that it came from

# What a reader learns about its source, for the writers. It is stored with the batch, as JSON. Its keys are:
#   columns            a unique name for each column, in order
#   format             the file's format
#   headers            the header of a CSV file or a sheet, as it was written
#   delimiter          a CSV file's delimiter
#   long_number_keys   the JSON keys whose numbers are kept as text (see `values.LongNumber`)
#   arrow_schema       a Parquet file's types
#   date_formats, number_formats, dates_as_text   a sheet's look (see `xlsx_cells.ColumnFormats`)
Layout = dict[str, Any]


class BadRow(Exception):
    """Something is wrong with a row. The reader that catches this adds where the row is."""
