"""How much input reactq takes. Each limit is far above real use, and stops a wrong file before it fills the memory."""

MAX_CELL_CHARACTERS = 10_000_000  # This limits a question too.
MAX_LINE_CHARACTERS = 50_000_000
MAX_COLUMNS = 10_000
MAX_NESTING = 64
MAX_JSON_CHARACTERS = 250_000_000  # An object is parsed whole, even one that wraps all the rows.
MAX_XLSX_UNPACKED_BYTES = 1_000_000_000
MAX_XLSX_CELLS = 50_000_000  # The blank cells to the left of a row's last cell count too.
PARQUET_ROWS_AT_ONCE = 32  # This is small because a long value that is stored once is unpacked for each of its rows.
HEADER_SEARCH_ROWS = 50
