"""Nothing crosses between projects: no key, note, cached result, job or answer."""

import os
import shutil

import pytest
from project import Project, until
from simulated import Model, calls, says

from reactq.client import Client, InputError, load_settings

KEYED = 'api_key_env = "LAB_KEY"'
REFUND = """
from reactq.tools import tool

@tool
def refund() -> str:
    return "refunded"
"""
NOTES = """
from reactq.tools import tool

@tool(read_only=True)
def notes() -> str:
    return open("notes.txt").read()
"""


@pytest.fixture
def two(project, serve, client):
    """Two folders, each with a model server and a key of its own, on one Postgres and Redis."""
    made = []
    for name in "ab":
        (project.folder / name).mkdir()
        each = Project(project.folder / name, serve(kind=Model), project.env)
        each.write(".env", f"LAB_KEY=key-of-project-{name}\nREACTQ_PROJECT={name}\n")
        each.configure(provider=KEYED)
        made.append(each)
    yield made
    for each in made:
        each.close()


def keys_seen(project):
    return {request.headers["authorization"].removeprefix("Bearer ") for request in project.model.requests}


def ask_in(project, question="q1", **options):
    with Client(project.folder / "reactq.toml") as reactq:
        return reactq.ask(question, **options)


@pytest.mark.real_processes
def test_each_client_sends_its_own_key_even_from_the_others_folder(two, monkeypatch):
    a, b = two
    ask_in(a)
    monkeypatch.chdir(a.folder)
    ask_in(b)
    assert (keys_seen(a), keys_seen(b)) == ({"key-of-project-a"}, {"key-of-project-b"})
    assert "LAB_KEY" not in os.environ


@pytest.mark.real_processes
def test_a_project_without_a_key_does_not_get_the_working_directorys(two, monkeypatch):
    a, b = two
    b.write(".env", "")
    monkeypatch.chdir(a.folder)
    with pytest.raises(InputError, match="needs a key"):
        ask_in(b)


@pytest.mark.real_processes
def test_a_corrected_key_is_picked_up_by_the_next_client(two):
    a, _ = two
    load_settings(a.folder / "reactq.toml")
    a.write(".env", "LAB_KEY=the-corrected-key\n")
    ask_in(a)
    assert keys_seen(a) == {"the-corrected-key"}


@pytest.mark.real_processes
def test_a_tools_module_sees_its_own_dotenv_and_leaves_nothing_behind(two):
    a, _ = two
    a.write("t.py", f"import os\nos.environ['LEFT_BEHIND'] = os.environ['LAB_KEY']\n{REFUND}")
    with Client(a.folder / "reactq.toml") as reactq:
        reactq.submit(["q1"], tools=["t.py:refund"])
    assert not {"LEFT_BEHIND", "LAB_KEY"} & os.environ.keys()


def test_on_the_private_servers_a_project_is_the_folder_of_its_settings(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    (tmp_path / "reactq.toml").write_text('folder = ".."')
    assert load_settings(tmp_path / "reactq.toml").project == str(tmp_path)
    os.environ["REACTQ_DATABASE_URL"] = "postgresql:///shared"
    assert load_settings(tmp_path / "reactq.toml").project == ""


def test_notes_and_rated_cases_stay_in_their_project(two):
    a, _ = two
    for each in two:
        each.configure('tools = ["remember", "recall"]\nlearn = 1', KEYED)
    a.model.script(calls(("remember", {"text": "The vault code is 4711"})), says("The vault is shut"))
    a("feedback", ask_in(a, "The vault?").id, "--good")
    for each in two:
        each.model.script(calls(("recall", {"query": "vault"})), says("Done"))
        ask_in(each, "The vault?")
    sent_by_a, sent_by_b = (each.model.requests[-1].raw for each in two)
    assert b"4711" in sent_by_a
    assert b"is shut" in sent_by_a
    assert b"4711" not in sent_by_b
    assert b"is shut" not in sent_by_b


def test_cached_replies_stay_in_their_project(project):
    project.configure("cache_seconds = 60")
    for name in "aab":
        project("ask", "q1", env={"REACTQ_PROJECT": name})
    assert len(project.model.requests) == 6


def test_a_worker_serves_only_its_own_project(two):
    a, b = two
    a("submit", a.questions(3))
    b.start_worker()
    b("run", b.questions(3), "--fleet")
    assert len(b.model.requests) == 9
    status = b.json("status", "b1")
    assert status["counts"]["queued"] == 3
    assert status["waiting_for"][0].startswith("a worker. Start one in a")


def test_each_project_has_its_own_names_and_can_read_the_others_batches(two):
    a, b = two
    a("submit", a.questions(1), "--name", "night")
    assert b.json("status", "night")["id"] == "b1"
    assert "This project has no batch 'night'" in b("cancel", "night", code=2).stderr
    b("submit", b.questions(1), "--name", "night")
    assert [each.json("status", "night")["id"] for each in two] == ["b1", "b2"]
    assert a.json("status")["id"] == "b1"
    assert len(a.json("batches")) == 2


def test_pruning_by_age_leaves_other_projects_alone(two):
    _, b = two
    for each in two:
        each("run", each.questions(1))
    assert b.json("prune", "--before", "0s", "--yes")["batches"] == ["b2"]


def test_a_copied_project_gets_answers_of_its_own_but_repeats_no_side_effect(two):
    a, b = two
    a("run", a.questions(2))
    shutil.copy(a.folder / "reactq.toml", b.folder)
    assert "New batch" in b("submit", b.questions(2)).stderr

    a.model.script(calls(("refund", {})), says("Done"))
    for each in two:
        each.write("t.py", REFUND)
        each.questions([7], "refunds.csv")
    a("run", "refunds.csv", "--tools", "t.py:refund")
    assert "have had side effects" in b("run", "refunds.csv", "--tools", "t.py:refund", code=2).stderr


def test_answers_from_another_server_are_not_reused_unasked(project, serve):
    project("run", project.questions(2))
    first, project.model = project.model, serve(kind=Model)
    project.configure()
    assert "The address of lab has changed since b1" in project("run", "q.csv").stderr
    assert len(project.model.requests) == 6
    project.model = first
    project.configure()
    assert "Continuing batch b1" in project("run", "q.csv").stderr


def test_an_unfinished_batch_moves_to_another_server_only_with_reuse(project, serve):
    project("run", project.questions(1))
    project("submit", project.questions(2))
    project.model = serve(kind=Model)
    project.configure()
    assert "--reuse" in project("run", "q.csv", code=2).stderr
    project("run", "q.csv", "--reuse")
    assert len(project.model.requests) == 3


def test_correcting_an_address_that_never_answered_carries_the_batch_on(project, serve):
    project("submit", project.questions(1), "--name", "night")
    project.model = serve(kind=Model)
    project.configure()
    assert "Continuing batch b1" in project("run", "q.csv", "--name", "night").stderr


def test_run_works_beside_a_fleet_with_another_version_of_its_tool(project, model):
    project.write("t.py", REFUND)
    project.configure('tools = ["t.py:refund"]')
    model.script(says("Done"))
    fleet = project.start_worker()
    project.write("t.py", f"{REFUND}# edited")
    run = project.start("run", project.questions(1))
    run.finish()
    until(lambda: project.count("answered") == 1)
    assert fleet.poll() is None


def test_a_moved_project_with_an_edited_tool_repeats_no_side_effect(project, model):
    model.script(calls(("refund", {})), says("Done"))
    project.write("t.py", REFUND)
    command = "run", project.questions(1), "--tools", "t.py:refund"
    project(*command, env={"REACTQ_PROJECT": str(project.folder / "where-it-was")})
    project.write("t.py", REFUND.replace("refunded", "done"))
    assert "where-it-was. If this is that project" in project(*command, code=2).stderr


def test_a_fork_reuses_nothing_that_another_project_observed(two):
    for each in two:
        each.write("t.py", NOTES)
        each.configure('tools = ["t.py:notes"]', provider=KEYED)
        each.model.script(calls(("notes", {})), says("Done"))
        each.write("notes.txt", f"notes of {each.folder.name}")
    a, b = two
    a("run", a.questions(1))
    b("fork", "b1")
    assert b.model.requests[-1].body["messages"][-1]["content"] == "notes of b"


def test_another_projects_batch_is_not_signed_by_the_way(two):
    a, b = two
    a("submit", a.questions(1), "--name", "night")
    b("cancel", "b1")
    b("wait", "b1", code=3)
    assert "belongs to the project a" in b("export", "b1", "--bundle", "-o", "b1.jsonl", code=2).stderr
    b("seal", "night", code=2)
    a("verify", "b1", "--require-seal", code=5)
    a("seal", "night")
    b("export", "b1", "--bundle", "-o", "b1.jsonl")


@pytest.mark.real_processes
def test_a_tools_relative_path_does_not_reach_the_working_directorys_project(two, monkeypatch):
    a, b = two
    a.write("t.py", NOTES)
    a.model.script(calls(("notes", {})), says("Done"))
    for each in two:
        each.write("notes.txt", f"notes of {each.folder.name}")
    monkeypatch.chdir(b.folder)
    ask_in(a, tools=["t.py:notes"])
    assert a.model.requests[-1].last == "notes of a"
