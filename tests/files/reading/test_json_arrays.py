"""An array reads as the standard parser reads it, wherever its blocks happen to end."""

import io
import json
import random

import pytest

from reactq.files.reading import json_arrays

VALUES = [12345, -1.5e30, "a, b]", "北京\n", {"k": [1, {"x": None}]}, [], True, ""]


def read(text):
    return list(json_arrays.items(io.StringIO(text), json.JSONDecoder().raw_decode))


def outcome(parse, text):
    try:
        return parse(text)
    except json.JSONDecodeError:
        return "refused"


def test_sound_and_damaged_arrays_read_as_the_standard_parser_reads_them(monkeypatch):
    chance = random.Random(1)
    for _ in range(3000):
        monkeypatch.setattr(json_arrays, "BLOCK", chance.randint(1, 20))
        values = chance.choices(VALUES, k=chance.randint(0, 6))
        text = f" {json.dumps(values, indent=chance.choice([None, 2]), ensure_ascii=False)}\n"
        assert read(text) == values
        at = chance.randint(2, len(text))
        damaged = text[:at] + chance.choice(["", ",", "]", "1", '"']) + text[at + chance.randint(0, 2) :]
        assert outcome(read, damaged) == outcome(json.loads, damaged), damaged


@pytest.mark.parametrize("block", [1, 7, 1000])
def test_a_fault_is_placed_in_the_whole_file(monkeypatch, block):
    monkeypatch.setattr(json_arrays, "BLOCK", block)
    with pytest.raises(json.JSONDecodeError) as raised:
        read('[\n"one",\n"two", "three", "four", oops]')
    assert (raised.value.lineno, raised.value.colno) == (3, 25)
