"""Hashes cover these bytes, so they must never change."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from reactq.trail.encoding import encode, encode_text

TEXT = st.text(st.characters())
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=10,
)


@given(VALUES)
@settings(derandomize=True, deadline=None)
def test_values_are_encoded_as_the_standard_library_does(value):
    standard = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")
    assert encode(value) == encode_text(value).encode() == standard
