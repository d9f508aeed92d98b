"""How much input reactq takes. Each limit is far above real use, and stops a wrong file before it fills the memory."""

MAX_CELL_CHARACTERS = 10_000_000  # a question too
MAX_LINE_CHARACTERS = 50_000_000
MAX_COLUMNS = 10_000
MAX_NESTING = 64
MAX_JSON_CHARACTERS = 250_000_000  # an object is parsed whole, even one that wraps all the rows
MAX_XLSX_UNPACKED_BYTES = 1_000_000_000
MAX_XLSX_CELLS = 50_000_000  # counting the blank ones to the left of a row's last
PARQUET_ROWS_AT_ONCE = 32  # a long value that is stored once is unpacked for each row that has it
HEADER_SEARCH_ROWS = 50
