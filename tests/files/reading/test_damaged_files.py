"""Question files that are damaged, oversized or misleading."""

import io
import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reactq.errors import InputError
from reactq.files import read_questions


def parquet(table, **options):
    file = io.BytesIO()
    pq.write_table(table, file, **options)
    return file.getvalue()


@pytest.mark.parametrize("format", ["csv", "json", "jsonl", "txt", "parquet"])
def test_a_damaged_file_gives_questions_or_an_error_that_names_it(tmp_path, format):
    rows = [{"id": "007", "question": 'What is 1,5 + "2"?'}, {"id": "8", "question": "Où est 北京?"}]
    good = {
        "csv": 'id,question\n007,"What is 1,5 + ""2""?"\n8,Où est 北京?\n'.encode(),
        "json": json.dumps(rows).encode(),
        "jsonl": "\n".join(map(json.dumps, rows)).encode(),
        "txt": "Why, then?\nOù est 北京?\n".encode(),
        "parquet": parquet(pa.Table.from_pylist(rows)),
    }[format]
    path, chance = tmp_path / f"q.{format}", random.Random(0)
    for _ in range(200):
        damaged, at = bytearray(good), chance.randrange(len(good))
        junk = chance.choice([chance.randbytes(1), b"", b'"', b"\r", b"\0", b"[" * 2000, b"9" * 5000, rb"\ud83d"])
        damaged[at : at + chance.choice([0, 1, len(good)])] = junk
        path.write_bytes(damaged)
        try:
            assert all(question.strip() for question, _ in read_questions(path))
        except InputError as error:
            assert path.name in str(error)


def test_utf16_at_the_end_of_a_file_is_not_asked(tmp_path):
    (tmp_path / "q.txt").write_bytes(b"Why?\r\n" + "And how?\r\n".encode("utf-16-le"))
    with pytest.raises(InputError, match="line 2: this does not read as text"):
        list(read_questions(tmp_path / "q.txt"))


def test_parquet_rows_that_are_too_large_are_refused_before_they_are_unpacked(tmp_path):
    table = pa.table({"question": ["q"], "film": [bytes(60_000_000)]})
    (tmp_path / "q.parquet").write_bytes(parquet(table, write_statistics=False))
    with pytest.raises(InputError, match="rows unpack to over"):
        list(read_questions(tmp_path / "q.parquet"))


def test_a_value_that_parquet_stores_once_is_not_unpacked_for_all_rows_at_once(tmp_path):
    column = pa.DictionaryArray.from_arrays([0] * 1000, ["a" * 200_000])
    (tmp_path / "q.parquet").write_bytes(parquet(pa.table({"question": column}), store_schema=False))
    before, rows = pa.total_allocated_bytes(), iter(read_questions(tmp_path / "q.parquet"))
    assert len(next(rows)[0]) == 200_000
    assert pa.total_allocated_bytes() - before < 50_000_000
