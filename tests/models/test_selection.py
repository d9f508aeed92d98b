"""An act reaches only the jobs that were asked for."""

import pytest

from reactq.client import InputError, ReactqError

ROWS = [{"customer": name, "question": f"Where is the parcel of {name}?"} for name in ("Ada", "Bo")]
ACTS = ("approve", "deny", "erase", "cancel", "pause", "resume", "retry", "jobs")


def test_a_misspelt_or_malformed_filter_is_an_error_everywhere(client):
    reactq = client()
    batch = reactq.submit(ROWS)
    slips = [{"customer": "Ada"}, {"wher": {"customer": "Ada"}}, {"where": "customer=Ada"}, {"status": None}]
    for act in ACTS:
        for slip in slips:
            with pytest.raises(InputError):
                getattr(reactq, act)(batch, **slip)
    assert [(job.status, job.fields) for job in reactq.jobs(batch)] == [("queued", row) for row in ROWS]


def test_a_target_that_is_no_job_selects_nothing(client):
    reactq = client()
    batch = reactq.submit(ROWS)
    for act in ACTS:
        for target in (None, [], [1], -1, 1.5, reactq.jobs(batch)):
            with pytest.raises(InputError, match="neither a batch nor a job"):
                getattr(reactq, act)(target)
    assert reactq.batch(batch).counts["queued"] == 2


def test_an_option_of_another_method_is_not_ignored(client):
    reactq = client()
    batch = reactq.submit(ROWS)
    for call in (lambda: reactq.fork(batch, limit=1), lambda: reactq.chat(limit=1), lambda: reactq.ask("q", limit=1)):
        with pytest.raises(TypeError, match="'limit'"):
            call()
    assert len(reactq.batches()) == 1


def test_erasing_by_a_column_reaches_a_row_that_was_replaced(project, client):
    reactq = client()
    reactq.cancel(reactq.submit(ROWS, name="desk"))
    reactq.submit([{"customer": "Ada", "question": "And my other one?"}, ROWS[1]], name="desk")
    assert reactq.erase("desk", where={"customer": "Ada"}).jobs == [1, 3]
    stored = str([project.sql(f"SELECT * FROM {table}") for table in ("jobs", "rows", "steps", "batch_steps")])
    assert "Ada" not in stored
    assert "Bo" in stored
    assert reactq.verify("desk").state == "erased"


def test_erasing_by_a_column_names_the_jobs_whose_rows_format_1_did_not_keep(project, client):
    reactq = client()
    reactq.cancel(reactq.submit(ROWS, name="desk"))
    reactq.submit(ROWS[1:], name="desk")
    project.sql("UPDATE jobs SET former_row = NULL")
    assert "some jobs (1)" in project("erase", "desk", "--where", "customer=Ada", "--yes", code=2).stderr


def test_an_empty_filter_does_not_mean_every_job(client):
    reactq = client()
    batch = reactq.submit(ROWS)
    for act in set(ACTS) - {"jobs"}:
        for empty in ({"status": []}, {"where": {}}):
            with pytest.raises(InputError, match="is empty"):
                getattr(reactq, act)(batch, **empty)


def test_a_confirmation_that_says_no_stops_the_act(client):
    reactq = client()
    batch = reactq.run(ROWS)
    for act, target in ((reactq.erase, batch), (reactq.prune, batch), (reactq.fork, batch), (reactq.submit, ROWS)):
        with pytest.raises(ReactqError, match="not confirmed"):
            act(target, confirm=lambda _: False)
    assert [job.fields for job in reactq.jobs(batch)] == ROWS
    assert len(reactq.batches()) == 1


def test_the_bundle_of_a_pruned_batch_is_never_replaced(project, client):
    reactq, path = client(), project.folder / "archive.jsonl"
    first, second = reactq.run(ROWS), reactq.run(ROWS)
    assert [reactq.export_bundle(batch, path) for batch in (second, first)] == [path, path]
    reactq.prune(first)
    only_copy = path.read_bytes()
    assert reactq.export_bundle(second, path) != path != reactq.export(second, path)
    assert path.read_bytes() == only_copy


def test_a_new_key_does_not_destroy_the_old_one(client):
    reactq = client()
    old, keys = reactq.public_key(), reactq.settings.home / "keys"
    private = (keys / "signing.pem").read_bytes()
    assert reactq.public_key(new=True) != old
    assert (keys / f"{old[:16]}.pem").read_bytes() == private


def test_a_question_that_is_not_text_is_refused(client):
    with pytest.raises(InputError, match="is text"):
        client().ask(None)


def test_where_matches_a_column_and_not_a_key_nested_in_another(client):
    odd = "\0\ud83d\\u0000 NaN"
    rows = [
        {"id": "1"},
        {"id": 1, "x": float("-inf")},
        {"id": 2, "x": {"id": 1}},
        {"id": odd, "x": [float("nan")], odd: 3},
    ]
    opened = client()
    batch = opened.submit([row | {"question": f"q{number}"} for number, row in enumerate(rows)])

    def found(column, value):
        return [job.question for job in opened.jobs(batch, where={column: value})]

    assert found("id", "1") == ["q0", "q1"]
    assert found("x", "-Infinity") == ["q1"]
    assert found("id", odd) == found(odd, "3") == ["q3"]
    assert found("id", 121) == []
