"""Checking numbers against a long source, which would take many minutes if it were quadratic."""

from hypothesis import given, settings
from hypothesis import strategies as st

from reactq.audit.checks.derivation import unsupported_numbers
from reactq.audit.checks.numbers import stated

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=100)


@SEEDED
@given(st.from_regex(r"(about )?[0-9]{1,3}([.,][0-9]{1,3})?k?", fullmatch=True), st.lists(st.floats(0, 2000)))
def test_a_number_is_found_among_its_neighbours_as_among_all(text, values):
    for number in stated(text):
        expected = any(abs(each - value) <= slack for each in values for value, slack in number.meanings)
        assert number.rounds_one_of(sorted(values)) == expected


def test_numbers_are_checked_against_a_long_source():
    source = " ".join(f"n {n}.5" for n in range(100_000, 120_000))
    assert unsupported_numbers("110000.5 and 7777.25", ["How many?"], [source], []) == ["7777.25"]
