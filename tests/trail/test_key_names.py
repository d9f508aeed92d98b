"""A variable that ends in _KEY may hold a name."""

import pytest

from reactq.trail.redaction import MARK, Redactor


@pytest.mark.parametrize("value", ["orders-2026-eu-west-1", "sales-by-region-and-month", "exports/daily-eu-west-1-a"])
def test_a_long_name_is_no_key(value):
    assert Redactor({"CACHE_KEY": value}).text(f"See {value}.") == f"See {value}."
    assert Redactor({"ENCRYPTION_KEY": value}).text(f"See {value}.") == f"See {MARK}."


@pytest.mark.parametrize("value", ["qwzx tkpd mnbv ghjk", "AB12-CDE34-EF56-GH78", "123e4567-e89b-12d3-a456-4266141740"])
def test_groups_of_random_characters_are_no_name(value):
    assert Redactor({"SHOP_KEY": value}).text(f"See {value}.") == f"See {MARK}."
