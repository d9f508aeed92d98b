"""What a person sees: in a narrow terminal, and when a command has advice to give."""

import contextlib
import os
import pty
import re
import termios
from dataclasses import replace

import click
import pytest
from click.testing import CliRunner
from forked import Fork
from project import PATIENCE, until
from simulated import says

from reactq.cli import main
from reactq.commands.views import numbers, progress
from reactq.models.records import Worker
from reactq.models.reports import BatchReport
from reactq.operations.forecasts import with_forecast
from reactq.trail.reasons import Reason

COLUMNS = 50


def on_terminal(project, *arguments, columns=COLUMNS, code=0, typed=""):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (40, columns))
    env = project.env | {"COLUMNS": str(columns)}
    command = Fork(list(map(str, arguments)), project.folder, env, [os.ttyname(theirs)] * 3)
    os.close(theirs)
    os.write(ours, typed.encode())
    shown = b""
    with contextlib.suppress(OSError):  # how Linux says that the other end is closed
        while piece := os.read(ours, 4096):
            shown += piece
    os.close(ours)
    assert command.wait(PATIENCE) == code, shown
    return click.unstyle(shown.decode()).replace("\r\n", "\n")


@pytest.mark.parametrize("command", ["", *main.commands])
def test_help_is_whole_and_plain(command):
    shown = CliRunner().invoke(main, [*command.split(), "--help"], terminal_width=COLUMNS).output
    assert "Options:" in shown
    assert "<=x" not in shown
    assert command or not re.search(r"\w\.\.\.$", shown, re.MULTILINE)


def test_a_count_out_of_range_is_refused_in_words():
    assert "give a number from 1 to 256" in CliRunner().invoke(main, ["worker", "--processes", "0"]).output


def test_screens_fit_a_narrow_terminal(project, model):
    model.script(says("It is 977 \x1b[2J[bold]"))
    asked = on_terminal(project, "ask", "What is the total of the order A-3?")
    assert "3 Answer       It is 977 \\x1b[2J[bold]" in asked
    screens = {line: on_terminal(project, *line.split()) for line in ("batches", "jobs", "stats", "status", "show 1")}
    screens["error"] = on_terminal(project, "run", "no-such-file-of-questions.csv", code=2)
    assert "no-such-file-of-questions.csv" in screens["error"]
    assert [line for screen in screens.values() for line in screen.splitlines() if len(line) > COLUMNS] == []
    assert "the order A-3? · answer or error: It is 977 \\x1b[2J[bold]" in " ".join(screens["jobs"].split())
    heading, row = on_terminal(project, "batches", columns=80).splitlines()
    assert heading.split()[-2:] == ["COST", "SUBMITTED"]
    assert len(row) <= 80
    assert "…" not in row
    assert '\n  "messages": [\n' in on_terminal(project, "show", 1, "--request", 1)


@pytest.fixture
def short_answers(project, model):
    model.script(says("1"))
    project.configure("max_output_tokens = 10\ntools = []")


def test_a_budget_that_is_too_small_is_foreseen_and_a_better_one_advised(project, short_answers):
    assert "over the budget" in project("run", project.questions(40), "--token-budget", 1500, "--dry-run").stdout
    paused = project("run", "q.csv", "--token-budget", 1500, "--processes", 1, code=4).stderr
    answered, batch = project.count("answered"), project.json("status")
    advised = int(paused.partition("resume with --token-budget ")[2].split()[0])
    assert 1 <= advised / (batch["tokens"] * 40 / answered) <= 1.25
    assert "same command" not in paused
    preview = project.json("run", "q.csv", "--dry-run")
    assert (preview["to_answer"], preview["tokens"]) == (40 - answered, 120 * (40 - answered))
    assert preview["over_budget"]


def test_resume_says_what_becomes_of_the_budget(project, short_answers):
    project("run", project.questions(40), "--token-budget", 1500, code=4)
    assert "pause again" in project("resume", "b1").stderr
    assert project("resume", "b1", "--token-budget", "1,000,000").stderr == "b1 now has --token-budget 1,000,000.\n"
    project("pause", "b1")
    assert "with the new limit" in project("resume", "b1", "--token-budget", 10**7).stderr


def test_retry_says_what_it_would_take(project):
    project("submit", project.questions(1))
    assert "that name is b1" in project("retry", "q.csv", code=2).stderr
    assert "only with --status cancelled" in project("retry", "b1").stderr


def test_a_rejected_reply_is_shown_and_a_piped_list_keeps_its_last_column_whole(project, model):
    model.script(says("About " + "ten " * 30))
    project("ask", "q", "--answer-type", "int", code=3)
    assert "The model wrote: About ten ten" in project("show", 1).stdout
    assert project("jobs").stdout.endswith(project.json("jobs")[0]["error"] + "\n")


def test_diff_and_status_explain_a_change(project, model, client):
    model.respond = lambda request: says("new" if "Be exact." in request.messages[0]["content"] else "old")
    project.write("t.py", "from reactq.tools import tool\n@tool\ndef look(): ...\n")
    project.configure('tools = ["t.py:look"]')
    project.start_worker()
    reactq = client()
    for instructions in ("Be brief.", "Be exact."):
        reactq.run(["q"], instructions=instructions, fleet=True)
    shown = project("diff", "b1", "b2").stdout
    assert "no action or observation differs" in shown
    assert shown.endswith("; cost unknown.\n")
    assert "Changed in the agent: the prompt or instructions.\n" in shown

    project.write("t.py", project.read("t.py") + "# edited\n")
    project("submit", project.questions(1))
    until(lambda: "restart it after a change" in str(reactq.status("b3").waiting_for))


def test_the_cause_of_a_wait_is_told_once_though_a_worker_that_lacks_it_spoke_first(client, monkeypatch, capsys):
    reactq = client()
    batch = reactq.status(reactq.submit(["q"]))
    bare, whole, later = (Reason("all_models_down", detail=error) for error in ("", "HTTP 503", "HTTP 502"))
    idle = Worker(1, "host", 1, "", [batch.queue], None, "0", batch.created_at, {}, batch.project)
    workers = [replace(idle, report={"1": BatchReport(delays=[wait]).to_json()}) for wait in (bare, whole)]
    assert with_forecast(batch, workers, has_own_workers=True).waiting_for == ["every model is down (HTTP 503)"]

    monkeypatch.setattr(progress, "SECONDS_BEFORE_EXPLAINING", -1)
    explain = progress.Explanations()
    for wait in (bare, bare, whole, bare, later):
        explain(replace(batch, waits=[wait]))
    assert capsys.readouterr().err == "Waiting: every model is down\nWaiting: every model is down (HTTP 503)\n"


def test_a_costly_fork_asks_first_as_a_run_does(project, model):
    project.configure(more="".join(f'[prices."lab:{name}"]\ninput = 1000\noutput = 0\n' for name in ("m", "new")))
    model.script(says("a"))
    on_terminal(project, "run", project.questions(100), code=1, typed="n\n")
    project("run", "q.csv")
    shown = on_terminal(project, "fork", "b1", "--instructions", "Be brief.", columns=120, code=1, typed="n\n")
    assert "100 new questions: roughly 12,000 tokens, for about 10.00 USD" in shown
    assert len(project.json("batches")) == 1
    assert len(model.requests) == 100

    shown = on_terminal(project, "fork", "b1", "--model", "lab:new", "--yes", columns=120)
    assert "if a question takes a few short steps" in shown
    assert "Go ahead" not in shown
    assert "roughly" not in project("fork", "b1", "--model", "lab:new").stderr
    assert len(model.requests) == 200


def test_a_share_is_shown_as_all_or_none_only_if_it_is():
    shares = [0, 1 / 5000, 0.389, 0.999, 4999 / 5000, 1 - 1e-6, 1 - 1e-16, 1]
    assert " ".join(map(numbers.percent, shares)) == "0.0% 0.02% 38.9% 99.9% 99.98% 99.9999% 100.0% 100.0%"
    assert [numbers.points(change) for change in (-1 / 5000, 0, 0.25)] == ["-0.02", "+0.0", "+25.0"]
