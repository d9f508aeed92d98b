"""Tools over a small shop database."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from reactq.tools import tool


def query(sql: str, *values: str) -> list[dict[str, Any]]:
    with closing(sqlite3.connect(":memory:")) as database:  # a real shop would connect to its own
        database.executescript(Path(__file__).with_name("shop.sql").read_text())
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(sql, values)]


# The id comes from the ticket's row, so no wording of a question can reach another customer's orders.
@tool(read_only=True, from_row=["customer_id"])
def my_orders(customer_id: str) -> list[dict[str, Any]]:
    """List this customer's orders, with their status."""
    return query("SELECT id, product, status FROM orders WHERE customer = ?", customer_id)


@tool(read_only=True)
def stock(product: str) -> list[dict[str, Any]]:
    """Find products by part of their name, with how many are in stock."""
    return query("SELECT name, in_stock FROM products WHERE instr(lower(name), lower(?))", product)
