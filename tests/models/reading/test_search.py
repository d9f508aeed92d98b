"""Searching trails, with and without the index, and the views for analysts."""

from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from psycopg.conninfo import make_conninfo
from sqlalchemy import event

from reactq.errors import InputError, ReactqError
from reactq.models import database
from reactq.models.reading import searching
from reactq.trail.encoding import encode_text

NOON = datetime(2027, 1, 5, 12, tzinfo=UTC)
AWKWARD = 'NUL \x00, half \ud83d, NaN, "Infinity" and C:\\u0000\\'
RAW = {"model": "m-1", "secretary": float("nan"), "low": -float("inf")}
STEPS = [
    (1, "question", {"text": "长江有多长？ Ask Émile", "snapshot": "cafe"}),
    (1, "thought", {"text": 'He said "100%_sure"\nthen left', "raw": RAW}),
    (1, "action", {"tool": "lookup", "args": {"query": {"deep": ["Yangtze length", 6300]}}, "call": "c1"}),
    (1, "observation", {"tool": "lookup", "call": "c1", "text": f"The YANGTZE. {AWKWARD}"}),
    (1, "answer", None),
    (2, "question", {"text": "x" * 100 + "Yangtze" + "y" * 200}),
    (2, "cancelled", {"by": "ann", "reason": "off topic"}),
]


@pytest.fixture
def stored(project, client):
    """A client on two batches of one job each."""
    opened = client()
    for question in (AWKWARD, "second"):
        opened.submit([{"question": question, "score": float("nan")}])
    project.sql("UPDATE jobs SET status = 'cancelled' WHERE id = 2")
    for index, (job, kind, payload) in enumerate(STEPS):
        name = {"thought": "lab:m", "observation": "lookup"}.get(kind)
        project.sql(
            "INSERT INTO steps (job, seq, kind, at, version, hash, payload, name, salt) "
            "VALUES (%s, %s, %s, %s, 1, '', %s, %s, %s)",
            *(
                job,
                index % 5 + 1,
                kind,
                NOON + timedelta(hours=index),
                encode_text(payload or {"text": "[erased]"}),
                name,
            ),
            payload and b"salt",
        )
    return opened


def places(client, text, **filters):
    return [(match.job, match.seq) for match in client.search(text, **filters)]


def test_search_finds_what_a_person_reads_with_or_without_the_index(stored, project):
    expected = {
        "yangtze": [(2, 1), (1, 3), (1, 4)],
        **{text: [(1, 1)] for text in ("长江", "长", "长？ ask éMILE")},
        **{text: [(1, 2)] for text in ('"100%_SURE"\nthen', "%", "_")},
        **{text: [(1, 4)] for text in (AWKWARD, "\x00", "C:\\u0000\\", "nan")},
        "6300": [(1, 3)],
        "off topic": [(2, 2)],
        **{
            text: []
            for text in ("text", "query", "secretary", "cafe", "\\n", '\\"', "ud83d", "y_ngtze", "江长", "e995")
        },
    }
    for change in (stored.drop_search_index, stored.build_search_index):
        change()
        change()
        assert {text: places(stored, text) for text in expected} == expected
    assert project.json("search", "--index", "drop") == {"indexed": False}
    assert not stored.servers.run(searching.has_index)


def test_the_index_narrows_down_chinese_too(stored, project):
    project.sql(
        "INSERT INTO steps (job, seq, kind, at, version, hash, payload) SELECT 1, n, 'thought', now(), 1, '', "
        """'{"text":"黄河 river ' || n || '"}' FROM generate_series(10, 3000) n"""
    )
    stored.build_search_index()
    for text, rows in (("长江", 1), ("yangtze", 3)):
        with stored.servers.transaction() as connection:
            sent = []
            event.listen(connection, "before_cursor_execute", lambda *call, sent=sent: sent.append(call[2:4]))
            list(searching.search(connection, searching.Query(text), 50))
            plan = connection.exec_driver_sql(f"EXPLAIN ANALYZE {sent[-1][0]}", sent[-1][1]).scalars()
            assert any(searching.INDEX in line and f" rows={rows}" in line.partition("actual")[2] for line in plan)


def test_an_index_that_cannot_be_built_says_why(stored, project, database_url):
    engine = database.connect(make_conninfo(database_url, options="-c role=pg_read_all_data"))
    with pytest.raises(ReactqError, match=r"needs the Postgres extension pg_trgm.*works without"), engine.begin() as c:
        searching.build_index(c)
    engine.dispose()


def test_filters(stored):
    assert places(stored, "yangtze", batch="b1") == [(1, 3), (1, 4)]
    assert places(stored, "yangtze", kind=["question", "action"]) == [(2, 1), (1, 3)]
    assert places(stored, "yangtze", tool="lookup", limit=1) == [(1, 3)]
    assert places(stored, "yangtze", status="cancelled") == [(2, 1)]
    assert places(stored, "yangtze", since=NOON + timedelta(hours=3), until=NOON + timedelta(hours=5)) == [(1, 4)]
    for text, filters in (("", {}), ("x", {"kind": "thougth"}), ("x", {"status": "done"}), ("x", {"batch": "1"})):
        with pytest.raises(InputError):
            stored.search(text, **filters)


def test_the_command(stored, project):
    [match] = project.json("search", "yangtze", "--batch", "b2", "--until", "2027-02-01")
    assert datetime.fromisoformat(match.pop("at")) == NOON + timedelta(hours=5)
    place = {"batch": "b2", "job": 2, "seq": 1, "kind": "question", "tool": None, "status": "cancelled"}
    assert match == place | {"excerpt": f"…{'x' * 30}Yangtze{'y' * 120}…"}
    assert (
        " ".join(project("search", "长江").stdout.splitlines()[1].split()) == "b1 1 1 question 长江有多长？ Ask Émile"
    )


def test_the_views_read_what_jsonb_refuses(stored, project, database_url):
    mended = AWKWARD.replace("\x00", "�").replace("\ud83d", "�")
    [job] = project.sql("SELECT * FROM job_results WHERE job = 1")
    assert (job["question"], job["fields"]) == (mended, {"question": mended, "score": None})
    steps = project.sql("SELECT * FROM trail_steps WHERE batch = 1 ORDER BY seq")
    assert steps[1]["payload"]["raw"] == {"model": "m-1", "secretary": None, "low": None}
    assert [(step["text"], step["erased"]) for step in steps[3:]] == [
        (f"The YANGTZE. {mended}", False),
        ("[erased]", True),
    ]
    [call] = project.sql("SELECT * FROM tool_calls")
    assert (call["tool"], call["args"], call["failed"]) == ("lookup", STEPS[2][2]["args"], False)
    assert [(row["model"], row["served_by"]) for row in project.sql("SELECT * FROM model_calls")] == [("lab:m", "m-1")]

    pieces = ["\\", '"', "u0000", "NaN", "-Infinity", "\x00", "\udc00", "\n", "\x1f", "长", "😀"]
    values = [{a + b: [b + c + a, float("inf")]} for a in pieces for b in pieces for c in pieces]
    with psycopg.connect(database_url) as connection:
        read = connection.execute("SELECT reactq_json(unnest(%s::text[]))", [list(map(encode_text, values))]).fetchall()
    mend = str.maketrans("\x00\udc00", "��")
    assert [row[0] for row in read] == (
        [{key.translate(mend): [text.translate(mend), None] for key, (text, _) in value.items()} for value in values]
    )
