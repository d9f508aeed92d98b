"""Results files: the input untouched, the model's text harmless, and nobody's work overwritten."""

import csv
import json
import os
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reactq.errors import InputError
from reactq.files import check_destination, read_questions, write_lines, write_results
from reactq.trail.encoding import encode

ADDED = {"agent_answer": "text"}
ANYTHING_IS_OURS = {"is_ours": lambda _: True, "remember": lambda _: None}


def export(source, path, answers=None, added=ADDED, **options):
    """From questions to results, with the fields and the layout stored as JSON in between."""
    questions = read_questions(source)
    stored = [json.loads(encode(fields)) for _, fields in questions]
    layout = json.loads(json.dumps(questions.layout, sort_keys=True))
    rows = zip(stored, answers or [["ok"]] * len(stored), strict=True)
    return write_results(path, layout, added, rows, **(ANYTHING_IS_OURS | options))


def saved(path, text):
    path.write_bytes(text.encode())
    return path


def cells(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.values]


def test_csv_keeps_the_header_the_values_and_the_delimiter(tmp_path):
    source = saved(tmp_path / "q.csv", 'id;Question ;;id\n00123;"A\rB";=1+1;1,50\n')
    added = {"agent_answer": "text", "agent_cost": "number", "sure": "boolean", "steps": "integer"}
    export(source, out := tmp_path / "out.csv", [["x;y", Decimal("1E-8"), True, None]], added)
    assert out.read_bytes() == (
        b'id;Question ;;id;agent_answer;agent_cost;sure;steps\n00123;"A\rB";=1+1;1,50;"x;y";0.00000001;true;\n'
    )


def test_csv_has_a_byte_order_mark_only_where_excel_needs_one(tmp_path, capsysbinary):
    questions, out = ["A"] * 2500, tmp_path / "out.csv"
    export(questions, out)
    assert out.read_bytes() == b"question,agent_answer\n" + b"A,ok\n" * 2500
    export([*questions, "北京", *questions], out)
    assert (
        out.read_bytes().decode() == "\ufeffquestion,agent_answer\n" + "A,ok\n" * 2500 + "北京,ok\n" + "A,ok\n" * 2500
    )
    export(["北京"], None)
    assert capsysbinary.readouterr().out.decode() == "question,agent_answer\n北京,ok\n"


FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-5\n=1"]
HARMLESS = ["-5", "-0.25", "+3", "-1e-3", "a=b", "{=1}", "https://example.com", "<r><t>a & b</t></r>"]


@pytest.mark.parametrize(("name", "delimiter"), [("out.csv", ","), ("out.tsv", "\t")])
def test_a_models_text_is_no_formula_in_csv(tmp_path, name, delimiter):
    answers = FORMULAS + HARMLESS
    written = export(["A"] * len(answers), tmp_path / name, [[answer] for answer in answers])
    with written.path.open(newline="") as file:
        found = [row["agent_answer"] for row in csv.DictReader(file, delimiter=delimiter)]
    assert found == ["'" + formula for formula in FORMULAS] + HARMLESS
    assert "formula" in written.notes[0]


def test_text_stays_text_in_xlsx(tmp_path):
    texts = [*FORMULAS, *HARMLESS, "00123", "2024-01-02", "#N/A"]
    export(texts, out := tmp_path / "out.xlsx", [[text] for text in texts])
    rows = list(openpyxl.load_workbook(out).active)[1:]
    assert [[(cell.value, cell.data_type) for cell in row] for row in rows] == [[(text, "s")] * 2 for text in texts]


def test_xlsx_keeps_dates_numbers_and_their_formats(tmp_path):
    rows = [
        ["question", "on", "at", "long", "share", "flag", "id"],
        ["A", datetime(2024, 1, 2), time(3, 4, 5), timedelta(hours=26), 0.25, True, 123],
        ["B", "2024-05-06", datetime(2024, 1, 2, 3, 4, 5), None, None, "#N/A", "x"],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active["B2"].number_format, book.active["E2"].number_format = "dd.mm.yyyy", "0%"
    book.active["G2"].number_format = "00000"
    book.save(source := tmp_path / "q.xlsx")
    export(source, out := tmp_path / "out.xlsx")
    rows[1][2], rows[1][6] = timedelta(hours=3, minutes=4, seconds=5), "00123"  # to Excel, a time is a short duration
    assert [row[:-1] for row in cells(out)] == rows
    sheet = openpyxl.load_workbook(out).active
    assert (sheet["B2"].number_format, sheet["E2"].number_format) == ("dd.mm.yyyy", "0%")


def test_xlsx_rounds_no_number(tmp_path):
    export([{"question": "A", "id": 2**63, "x": 0.1 + 0.2}], out := tmp_path / "out.xlsx", [[Decimal("0.0012")]])
    assert cells(out)[1] == ["A", str(2**63), 0.1 + 0.2, 0.0012]


def test_xlsx_continues_long_texts_and_full_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr("reactq.files.writing.write_xlsx.MAX_ROWS", 3)
    long = "😀" * 20_000 + "x" * 30_000
    written = export(["A", "B", "C"], out := tmp_path / "out.xlsx", [["a"], [long], ["c"]])
    first, second = (list(sheet.values) for sheet in openpyxl.load_workbook(out))
    assert first[0] == second[0] == ("question", "agent_answer", "agent_answer (part 2)", "agent_answer (part 3)")
    assert "".join(first[2][1:]) == long
    assert all(len(piece.encode("utf-16-le")) <= 2 * 32_767 for piece in first[2])
    assert second[1] == ("C", "c", None, None)
    assert len(written.notes) == 2


@pytest.mark.parametrize("name", ["out.json", "out.jsonl"])
def test_json_keeps_long_numbers_and_missing_keys(tmp_path, name):
    first = (
        '{"question":"A","n":123456789012345678901234567890,"x":{"y":[0.12345678901234567890123,1e999]},"id":"1e999"'
    )
    source = saved(tmp_path / "q.jsonl", first + '}\n{"question":"B","z":null}\n')
    export(source, out := tmp_path / name, [[Decimal("1.00000000000000000001")], [None]])
    rows = [first + ',"agent_answer":1.00000000000000000001}', '{"question":"B","z":null,"agent_answer":null}']
    assert out.read_text() == ("[\n{},\n{}\n]\n" if name == "out.json" else "{}\n{}\n").format(*rows)


def test_parquet_keeps_its_types(tmp_path):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "question": pa.array(["A", "B"], pa.large_string()),
        "at": pa.array([1_700_000_000_123_456_789, -5 * 10**18], pa.timestamp("ns", "Asia/Shanghai")),
        "time": pa.array([123_456_789, None], pa.time64("ns")),
        "took": pa.array([5, None], pa.duration("ns")),
        "price": pa.array([Decimal("1.10"), Decimal(0)], pa.decimal128(38, 10)),
        "id": pa.array([2**64 - 1, 0], pa.uint64()),
        "score": pa.array([0.1, None], pa.float32()),
        "kind": pa.array(["a", None]).dictionary_encode(),
        "nested": pa.array([{"bytes": b"\xff", "days": [date(2024, 1, 2)]}, None]),
        "map": pa.array([[("k", 1)], None], pa.map_(pa.string(), pa.int8())),
    }
    pq.write_table(pa.table(columns), source := tmp_path / "q.parquet")
    added = {"agent_cost": "number", "agent_steps": "integer"}
    export(source, out := tmp_path / "out.parquet", [[Decimal("0.5"), None], [None, None]], added)
    expected = pq.read_table(source).append_column("agent_cost", [[0.5, None]])
    assert pq.read_table(out).equals(expected.append_column("agent_steps", pa.nulls(2, pa.int64())))


def test_parquet_finds_types_that_lose_nothing(tmp_path):
    pq = pytest.importorskip("pyarrow.parquet")
    usual = {"question": "A", "n": 1, "x": 1, "mixed": 1, "big": 1}
    last = {"question": "B", "n": None, "x": 0.5, "mixed": [1], "big": 2**70 + 1}
    export([usual] * 1500 + [last], out := tmp_path / "out.parquet")
    table = pq.read_table(out)
    assert [str(kind) for kind in table.schema.types] == ["string", "int64", "double", "string", "string", "string"]
    assert table.to_pylist()[-1] == last | {"mixed": "[1]", "big": str(2**70 + 1), "agent_answer": "ok"}


@pytest.fixture(scope="module", params=["csv", "tsv", "xlsx", "json", "jsonl", "parquet"])
def out(request, tmp_path_factory):
    if request.param == "parquet":
        pytest.importorskip("pyarrow")
    return tmp_path_factory.mktemp("results") / f"out.{request.param}"


def test_results_fed_back_in_lose_no_value(out):
    export([{"question": "A", "agent_answer": "old", "previous_agent_answer": "older"}], out)
    [(_, fields)] = read_questions(out)
    assert list(fields.items())[1:] == [
        ("previous_previous_agent_answer", "old"),
        ("previous_agent_answer", "older"),
        ("agent_answer", "ok"),
    ]


def test_nul_and_lone_surrogates_are_written(out):
    written = export([{"question": "A\0", "\ud83d": "x"}], out, [["\0\ud83d"]])
    half = "\ud83d" if "json" in out.suffix else "\\ud83d"
    assert list(read_questions(out)) == [("A\0", {"question": "A\0", half: "x", "agent_answer": "\0" + half})]
    assert bool(written.notes) == (half != "\ud83d")


def test_no_rows_still_make_a_file(out):
    write_results(out, {"columns": ["question"]}, ADDED, [], **ANYTHING_IS_OURS)
    with pytest.raises(InputError, match="no questions"):
        list(read_questions(out))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(rows=st.lists(st.tuples(st.text(), st.text(',;"\t\r\n <&_x0'), st.text()), min_size=1, max_size=5))
def test_any_text_comes_back(out, rows):
    fields = [{"question": "Q" + question, "note": "N" + note} for question, note, _ in rows]
    answers = [["A" + answer] for *_, answer in rows]
    export(fields, out, answers)
    expected = [row | {"agent_answer": answer} for row, [answer] in zip(fields, answers, strict=True)]
    assert [found for _, found in read_questions(out)] == expected


def test_only_our_own_file_is_replaced(tmp_path):
    ours, out, beside = set(), tmp_path / "results.jsonl", tmp_path / "results.1.jsonl"

    def write(line):
        return write_lines(out, [line], is_ours=ours.__contains__, remember=ours.add)

    out.touch(0o600)
    assert write(b"1").path == write(b"2\n").path == out
    assert out.read_bytes() == b"2\n"
    assert out.stat().st_mode & 0o777 == 0o600
    out.write_bytes(b"edited")
    assert write(b"3").path == (written := write(b"4")).path == beside
    assert str(beside) in written.notes[0]
    assert (out.read_bytes(), beside.read_bytes()) == (b"edited", b"4\n")
    assert sorted(tmp_path.iterdir()) == [beside, out]


def test_a_failure_leaves_the_old_file_and_nothing_else(out):
    def rows():
        yield {"question": "A"}, ["a"]
        raise KeyboardInterrupt

    out.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_results(out, {"columns": ["question"]}, ADDED, rows(), **ANYTHING_IS_OURS)
    assert out.read_bytes() == b"old"
    assert list(out.parent.iterdir()) == [out]


def test_links_and_pipes_stay_what_they_are(tmp_path):
    (link := tmp_path / "link.csv").symlink_to(tmp_path / "real.csv")
    export(["A"], link)
    assert link.is_symlink()
    assert link.read_text() == "question,agent_answer\nA,ok\n"
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        check_destination(pipe, None)
        export(["A"], pipe, format="jsonl")
        assert reader.read() == b'{"question":"A","agent_answer":"ok"}\n'
    assert export(["A"], Path(os.devnull)).path == Path(os.devnull)


def test_a_bad_destination_is_refused_beforehand(tmp_path, monkeypatch):
    source = saved(tmp_path / "q.csv", "question\nA\n")
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    monkeypatch.setattr("reactq.files.formats.find_spec", lambda _: None)
    refusals = {
        **dict.fromkeys(["q.csv", "soft.csv", "hard.csv"], "is the input file"),
        **dict.fromkeys(["out.doc", "out.txt", "out"], r"Use one of \.csv"),
        ".": "is a folder",
        "missing/out.csv": "there is no folder",
        "x" * 300 + ".csv": "too long",
        "out.parquet": r"pip install pyarrow",
    }
    for name, message in refusals.items():
        with pytest.raises(InputError, match=message):
            check_destination(tmp_path / name, source)
    check_destination(tmp_path / "out", source, "csv")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.fixture
def terminal():
    screen, device = os.openpty()
    yield Path(os.ttyname(device)), lambda: os.read(screen, 4096).decode()
    os.close(screen)
    os.close(device)


@pytest.mark.parametrize("format", ["csv", "tsv", "json", "jsonl"])
@pytest.mark.parametrize("is_standard_output", [True, False])
def test_a_terminal_is_shown_control_codes_as_escapes(terminal, monkeypatch, format, is_standard_output):
    device, shown = terminal
    with device.open("w") as opened:
        monkeypatch.setattr("sys.stdout", opened)
        export(["q"], None if is_standard_output else device, [["é\x1b[2J\x9b\u202e"]], format=format)
    text = ""
    while "[2J" not in text:
        text += shown()
    assert "é\\u001b[2J\\u009b\\u202e" in text


def test_a_terminal_is_not_sent_a_workbook(terminal):
    with pytest.raises(InputError, match="terminal cannot show"):
        export(["q"], terminal[0], format="xlsx")
