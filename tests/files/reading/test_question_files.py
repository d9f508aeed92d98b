"""Question files as people save them."""

import csv
import hashlib
import io
import json
import subprocess
import sys
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reactq.errors import InputError
from reactq.files import ReadOptions, read_questions
from reactq.files.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_NESTING


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(name, content, **options):
        data = content.encode() if isinstance(content, str) else content
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        else:
            name = tmp_path / name
            name.write_bytes(data)
        return read_questions(name, ReadOptions(**options))

    return read


def asked(questions):
    return [question for question, _ in questions]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'id,question\n007,"A, b?"\n8,C?\n',
        '\ufeffid,question\r\n007,"A, b?"\r\n8,C?',
        'id,question\r007,"A, b?"\r8,C?\r',
        "id;question\n007;A, b?\n8;C?\n",
        "id\tquestion\n007\tA, b?\n8\tC?\n",
        "sep=;\nid;question\n007;A, b?\n8;C?\n",
        '\n,\nid,question\n\n007,"A, b?"\n , \n8,C?\n,\n',
        '"Survey" of 2024\n\nid,question\n007,"A, b?"\n8,C?\n',
        'Questions,\nid,question\n007,"A, b?"\n8,C?\n',
        'Exported,2024\n\nid,question\n007,"A, b?"\n8,C?\n',
        'id, question \n007, "A, b?"\n8, C?\n',
        'id,question\n007,"A, b?",\n8,C?,\n',
        'id,question\n007,"A, b?"\nid,question\n8,C?\n',
        '```csv\nid,question\n007,"A, b?"\n8,C?\n```\n',
    ],
)
def test_a_csv_file_however_saved_gives_the_same_rows(read, content):
    expected = [("A, b?", {"id": "007", "question": "A, b?"}), ("C?", {"id": "8", "question": "C?"})]
    assert list(read("q.csv", content)) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.csv", "Question \nA, b?\nC?\n"),
        ("q.csv", "My list\n问题\nA, b?\nC?\n"),
        ("q.csv", 'question\n"A, b?",\nC?,\n'),
        ("q.csv", '"A, b?"\nC?\n'),
        ("q.csv", 'text,question,Question\nx,"A, b?",x\nx,C?,x\n'),
        ("q.tsv", "Prompt\tanswer\nA, b?\t1\nC?\n"),
        ("q.txt", "\ufeffA, b?\r\n\r\n  C?"),
        ("q.txt", "id\tquestion\n1\tA, b?\n2\tC?\n"),
        ("q.json", '["A, b?", "C?"]'),
        ("q.json", '{"tags": ["x"], "data": [{"query": "A, b?"}, {"query": "C?"}]}'),
        ("q.json", '{"question": "A, b?"}\n{"question": "C?"}\n'),
        ("q.jsonl", '{"question": "A, b?"}\n\n"C?"\n'),
        ("q.jsonl", '[\n"A, b?",\n"C?"\n]'),
        ("q.xlsx", workbook(Notes=[["Read me"]], Data=[["Title"], [], ["n", "问题"], [1, "A, b?"], [], [2, "C?"]])),
        ("q.xlsx", workbook(Data=[[None, "A, b?"], [None, "C?"]])),
        ("-", "A, b?\nC?\n"),
        ("-", 'id,question\n1,"A, b?"\n2,C?\n'),
        ("-", 'Title\nid,question\n1,"A, b?"\n2,C?\n'),
        ("-", '{"question": "A, b?"}\n{"question": "C?"}\n'),
        ("-", '[\n "A, b?", "C?"]'),
        ("-", workbook(Data=[["question"], ["A, b?"], ["C?"]])),
    ],
    ids=lambda value: value if isinstance(value, str) else "workbook",
)
def test_every_format_gives_the_questions(read, name, content):
    assert asked(read(name, content)) == ["A, b?", "C?"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", 'id,question\n1,"A\nB"\n2,"C\n3,D\n', "line 4: a quote is not closed"),
        ("q.csv", 'id,question\n1,"A\n2,"B"\n', "line 2: a quote is not closed"),
        ("q.csv", "sep=,\nid,question\n1,A\n2,B, c\n", "line 4: there are 3 cells"),
        ("q.csv", "question,answer\nA,\nIs 1,000 big?,\n", "line 3: there are 3 cells"),
        ("q.csv", "question\nA?\nCapital of Peru?,Lima\n", "line 3: there are 2 cells"),
        ("q.csv", "id,question\n1,A\n2, \n", "line 3: the question .* is empty"),
        ("q.csv", "query,prompt\nA,B\n", "could be in 'query', 'prompt'"),
        ("q.csv", "question,question\nA,B\n", "could be in 'question', 'question_2'"),
        ("q.csv", "type,body\nquestion,A?\nquestion,B?\n", "--column: 'type', 'body'"),
        ("q.csv", "What is A?\nExplain this, text\nAnd, then?\n", "--format text"),
        ("q.csv", "What is A?,1\nWhat is B?,2\n", "no header"),
        ("q.csv", "Summarise Hamlet\nSummarise Emma\n", "--format text"),
        ("q.csv", "question\n", "no questions"),
        ("q.csv", "", "no questions"),
        ("q.csv", "question\nA\n北京\n".encode("gbk"), "line 3: .*--encoding"),
        ("q.txt", "What is A?\n".encode("utf-16-le"), "--encoding"),
        ("q.jsonl", '"A"\n\n{"question": \n', "line 3: this is not valid JSON"),
        ("q.jsonl", '{"question": "A"}\n{"id": 2}\n', "line 2: the question .* is empty"),
        ("q.jsonl", '{"question": ["A"]}\n', "line 1: 'question' is not text"),
        ("q.json", '[\n"A",\n"B" "C"]', "line 3: this is not valid JSON"),
        ("q.txt", '// exported\n{"question": "A"}\n', "line 1: this is not valid JSON"),
        ("q.json", '["A", 2]', "item 2: a row must be"),
        ("q.json", '{"train": ["A"], "test": ["B"]}', "could be in 'train', 'test'"),
        ("q.xlsx", workbook(A=[["id", "question"], [], [1, None]]), "row 3: the question .* is empty"),
        ("q.xlsx", workbook(A=[["question"], ["#N/A"]]), "row 2: .*#N/A"),
        ("q.xlsx", workbook(A=[["question"], ["=B1&B2"]]), "row 2: the formula in A2 has no saved result"),
        ("q.xlsx", workbook(A=[["question"], ["A"]], B=[["question"], ["B"]]), "'A', 'B'. Choose one with --sheet"),
        ("q.xlsx", "question\nA\n", "not a readable XLSX"),
        ("q.xls", "x", "does not read .xls"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        list(read(name, content))


def test_limits(read):
    deep = '{"question": "A", "x": %s}'
    for name, content, message in [
        ("q.csv", "question\n" + "x" * (MAX_CELL_CHARACTERS + 1), "line 2: a value is over"),
        ("q.csv", "question" + ",x" * MAX_COLUMNS, "line 1: there are over"),
        ("q.jsonl", deep % ("[" * (MAX_NESTING + 1) + "]" * (MAX_NESTING + 1)), "line 1: values are nested"),
        ("q.json", "[" * 100_000, "nested"),
        ("q.jsonl", deep % ("9" * 5000), "line 1: a number"),
    ]:
        with pytest.raises(InputError, match=message):
            list(read(name, content))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": "qeustion"}, "Did you mean 'question'"),
        ({"template": "{nope}"}, "no column 'nope'"),
        ({"template": "no names"}, "names no column"),
        ({"template": '{"id": 1}'}, "literal braces"),
        ({"template": "{id"}, "literal braces"),
        ({"column": "id", "template": "{id}"}, "not both"),
        ({"encoding": "base64"}, "Unknown encoding"),
        ({"format": "cvs"}, "Did you mean 'csv'"),
        ({"sheet": "A"}, "--sheet is for XLSX"),
        ({"limit": 0}, "1 or more"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(InputError, match=message):
        list(read("q.csv", "id,question\n1,A\n", **options))


def test_options(read):
    table = "Customer ID,a.b,answer\n007,北京,secret\n"
    assert asked(read("q.csv", table, template="{{{customer_id}}}: {a.b}")) == ["{007}: 北京"]
    assert asked(read("-", table.encode("gbk"), column="a.b", encoding="gbk")) == ["北京"]
    assert asked(read("q.csv", "question\nA\n", format="text")) == ["question", "A"]
    sheets = workbook(A=[["question"], ["A"]], B=[["question"], ["B"]])
    assert asked(read("q.xlsx", sheets, sheet="b")) == ["B"]
    with pytest.raises(InputError, match=r"no sheet has a column like 'firm'.*Firm Name"):
        asked(read("q.xlsx", workbook(Readme=[["Hello"]], A=[["id", "Firm Name"], [1, "A"]]), template="{Firm}?"))


def test_limit_stops_reading_and_a_sample_is_seeded_and_in_order(read):
    assert asked(read("q.jsonl", '"A"\n"B"\nbroken', limit=2)) == ["A", "B"]
    numbers = "".join(f"{number:03}\n" for number in range(500))
    few, many = (asked(read("q.txt", numbers, sample=count, seed=1)) for count in (5, 50))
    assert len(few) == 5
    assert many == sorted(many)
    assert set(few) < set(many)
    assert few != asked(read("q.txt", numbers, sample=5, seed=2))


def test_the_source_is_described(read, tmp_path):
    content = "Title\nquestion,,x,x\nA,1,2,3\n"
    questions = read("q.csv", content)
    assert list(questions) == list(questions) == [("A", {"question": "A", "column_2": "1", "x": "2", "x_4": "3"})]
    assert questions.layout["columns"] == ["question", "column_2", "x", "x_4"]
    assert questions.notes[0].startswith("Skipped 1 title row")
    assert questions.path == tmp_path / "q.csv"
    assert read("-", content).path is None
    assert questions.digest == read("-", content).digest == hashlib.sha256(content.encode()).hexdigest()
    with pytest.raises(InputError, match="Cannot read"):
        read_questions(tmp_path / "missing.csv")


def test_odd_text_is_kept(read):
    assert list(read("q.csv", 'id,question\n1,"A\r\nB\0"\n')) == [("A\nB\0", {"id": "1", "question": "A\r\nB\0"})]
    assert asked(read("q.csv", "question\n" + "x" * 500_000)) == ["x" * 500_000]
    assert asked(read("q.csv", 'question\nSay,"hi"\n"Why?,no"\n')) == ['Say,"hi"', "Why?,no"]
    assert asked(read("q.jsonl", '{"question": "\\ud83d \u2028 x"}')) == ["\ud83d \u2028 x"]
    assert list(read("q.json", '{"question": "A", "x": [1], "x": 2}')) == [("A", {"question": "A", "x": [1], "x_3": 2})]


def test_a_formula_gives_its_saved_result(read):
    from xlsxwriter import Workbook

    with Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["question", "A"])
        sheet.write_formula(2, 0, '=A2&"B"', None, "AB")
        sheet.write_formula(4, 0, '=A3&"C"', None, "ABC")
    assert asked(read("q.xlsx", saved.getvalue())) == ["A", "AB", "ABC"]


def test_python_values():
    questions = read_questions(iter(["A", " ", "B"]))
    assert asked(questions) == ["A", "B"]
    assert questions.path is None
    assert questions.digest is None
    row = {"question": "A", "on": date(2024, 1, 2), "price": Decimal("1.10"), "gap": float("nan"), 3: ("nan",)}
    fields = {"question": "A", "on": "2024-01-02", "price": "1.10", "gap": None, "3": ["nan"]}
    assert list(read_questions([row])) == [("A", fields)]
    with pytest.raises(InputError, match="not dict"):
        list(read_questions({"question": "A"}))


@pytest.mark.parametrize(("library", "maker"), [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "table")])
def test_data_frames(library, maker):
    columns = {"question": ["A", "B"], "x": [0.5, float("nan")], "at": [datetime(2024, 1, 2, 3), None]}
    (_, first), (_, second) = read_questions(getattr(pytest.importorskip(library), maker)(columns))
    assert first["x"] == 0.5
    assert datetime.fromisoformat(first["at"]) == datetime(2024, 1, 2, 3)
    assert second == {"question": "B", "x": None, "at": None}


def test_libraries_load_only_for_their_formats():
    code = "import sys, reactq.files; print({'openpyxl', 'xlsxwriter', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    rows=st.lists(st.lists(st.text('a ?,;\t|"\r\n\0é问'), min_size=3, max_size=3), min_size=1, max_size=5),
    count=st.integers(1, 3),
    delimiter=st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows, count, delimiter):
    header, rows = ["question", "x", "y"][:count], [["Q" + row[0], *row[1:count]] for row in rows]
    path = tmp_path_factory.getbasetemp() / ("any.tsv" if delimiter == "\t" else "any.csv")
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter if count > 1 or delimiter == "\t" else ",").writerows([header, *rows])
    assert [list(fields.values()) for _, fields in read_questions(path)] == rows


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    pieces=st.lists(
        st.sampled_from(["question", "sep=", "1e999", "\xff", "null", *'a?,;\t"\r\n\0[]{}: ']), max_size=25
    ),
    suffix=st.sampled_from(["", ".csv", ".json", ".jsonl", ".txt"]),
)
def test_any_bytes_give_questions_or_an_input_error(tmp_path_factory, pieces, suffix):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    path.write_bytes("".join(pieces).encode("latin-1"))
    try:
        rows = list(read_questions(path))
    except InputError as error:
        assert path.name in str(error)
    else:
        assert all(question.strip() and json.dumps(fields) for question, fields in rows)


@pytest.mark.parametrize(
    ("name", "content", "places"),
    [
        ("q.csv", 'Title\n\nid,question\n1,"A\na?"\n2,B?\n\n3,C?\n', ["line 4", "line 6", "line 8"]),
        ("q.jsonl", '"A?"\n\n"B?"\n"C?"\n', ["line 1", "line 3", "line 4"]),
        ("q.json", '["A?", "", "B?", "C?"]', ["item 1", "item 3", "item 4"]),
        ("q.xlsx", workbook(Sheet=[["question"], ["A?"], [], ["B?"], ["C?"]]), ["row 2", "row 4", "row 5"]),
    ],
    ids=["csv", "jsonl", "json", "xlsx"],
)
def test_a_question_knows_its_place_in_the_file(read, name, content, places):
    questions = read(name, content)
    assert [questions.place(position) for position in range(len(list(questions)))] == places


def test_a_sampled_question_knows_its_place_in_the_file(read):
    questions = read("q.txt", "".join(f"line {number}\n" for number in range(1, 100)), sample=20)
    assert asked(questions) == [questions.place(position) for position in range(20)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.tsv", 'id\tquestion\n1\t"To be: who wrote it?\n2\tWhat is 2+2?\n3\tConvert 6"\n'),
        ("q.tsv", 'question\ttopic\r\n"To be?\tplays\r\n\r\nConvert 6"\tsums\r\n'),
        ("q.csv", 'id,question\nq9,"To be?\nq10,Convert 6"\nq11,Why?\n'),
    ],
)
def test_stray_quotes_do_not_swallow_rows(read, name, content):
    with pytest.raises(InputError, match=r"line 2: .*quote.* rows"):
        list(read(name, content))


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize(
    "cell",
    ["A\nB", "Dear Bob\nThanks, Ann", "def f():\n\treturn 1", "Sum:\na\tb\nc\td", "Sum:\n5,3\n8,1", 'A "b"\n2\tc'],
)
def test_real_cells_may_have_many_lines(read, delimiter, cell):
    csv.writer(saved := io.StringIO(), delimiter=delimiter).writerows([["id", "question"], [1, cell], [2, "Why?"]])
    assert asked(read("q.csv", saved.getvalue())) == [cell, "Why?"]


def test_a_merged_cell_counts_in_each_of_its_rows(read):
    book = openpyxl.Workbook()
    for row in [["firm", "year"], ["A", 2025], ["B", 2025], [None, 2026], [None, None], [None, 2027]]:
        book.active.append(row)
    book.active.merge_cells("A3:A5")
    book.save(saved := io.BytesIO())
    rows = list(read("q.xlsx", saved.getvalue(), template="{firm} in {year}"))
    assert asked(rows) == ["A in 2025", "B in 2025", "B in 2026", "in 2027"]
    assert rows[2][1] == {"firm": None, "year": 2026}
