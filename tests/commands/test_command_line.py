"""Options that are given twice, and exit codes when no one is reading."""

import os
import signal
import subprocess

import click
import pytest
from project import PATIENCE, REACTQ, until
from simulated import error, two_sums

from reactq.cli import main
from reactq.commands.common import repeated_options


def check_options(command, *arguments):
    context = click.Context(command)
    repeated_options.refuse_repeats(context, repeated_options.given_values(context, list(arguments)))


def test_every_single_valued_option_refuses_a_second_value():
    options = [(command, each) for command in main.commands.values() for each in command.params]
    single = [(c, o) for c, o in options if isinstance(o, click.Option) and not (o.is_flag or o.multiple)]
    assert len(single) > 50
    for command, option in single:
        check_options(command, option.opts[0], "1", option.opts[-1], "1")
        with pytest.raises(click.UsageError, match=f"{option.opts[0]} was given more than once"):
            check_options(command, f"{option.opts[0]}=1", option.opts[-1], "2")


def test_a_value_that_looks_like_an_option_is_no_repeat():
    check_options(main.commands["ask"], "-m", "a", "--instructions", "-m", "-q", "-q", "--", "-m")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("ask q -m lab:a -m lab:b", "--model was given more than once"),
        ("ask q --row a=1 --row a=2", "'a' was given more than one value"),
        ("erase b1 --where a=1 --where a=2 --yes", "'a' was given more than one value"),
        ("feedback 1 --good --bad", "only one of --good and --bad"),
    ],
)
def test_a_contradiction_is_refused_before_anything_is_done(project, model, arguments, says):
    assert says in project(*arguments.split(), code=2).stderr
    assert not model.requests


def start_unread(project, *arguments, **streams):
    """As at the left of `2>&1 | head`, once head has ended."""
    read, write = os.pipe()
    os.close(read)
    with open(write, "wb") as pipe:
        streams = {"stdout": pipe, "stderr": pipe} | streams
        return subprocess.Popen([REACTQ, *arguments], cwd=project.folder, env=project.env, **streams)


def test_work_and_verdicts_outlast_their_reader_and_a_listing_ends_quietly(project, model):
    model.respond = lambda request: error(400) if request.question == "q1" else two_sums(request)
    assert start_unread(project, "run", project.questions(3)).wait(PATIENCE) == 3
    assert project.count("answered") == 2

    project.sql("UPDATE jobs SET answer = '\"forged\"' WHERE id = 1")
    assert start_unread(project, "verify").wait(PATIENCE) == 5
    listing = start_unread(project, "jobs", "b1", stderr=subprocess.PIPE)
    assert listing.communicate(timeout=PATIENCE)[1] == b""
    assert listing.returncode == 0


def test_results_that_a_named_pipe_did_not_take_are_no_success(project):
    read, write = os.pipe()
    os.close(read)
    command = [REACTQ, "run", project.questions(1), "-o", f"/dev/fd/{write}"]
    done = subprocess.run(command, cwd=project.folder, env=project.env, pass_fds=[write], timeout=PATIENCE)
    os.close(write)
    assert done.returncode == 141


def test_ctrl_c_exits_130_though_it_has_ended_tee_too(project, model):
    model.respond = lambda request: error(503)
    run = start_unread(project, "run", project.questions(1))
    until(lambda: model.requests)
    run.send_signal(signal.SIGINT)
    assert run.wait(PATIENCE) == 130


def test_a_run_needs_no_standard_error(project):
    command = ["sh", "-c", '"$0" run q.csv -o out.csv 2>&-', REACTQ]
    project.questions(1)
    subprocess.run(command, cwd=project.folder, env=project.env, check=True, timeout=PATIENCE)
    assert project.results()[0]["agent_answer"] == "1"


def test_score_takes_several_metrics(project):
    project.write("q.csv", "question,right\nq1,3\n")
    project("run", "q.csv")
    scored = project.json("score", "b1", "--expected", "right", "--metric", "f1", "--metric", "numeric")
    assert list(scored["metrics"]) == ["f1", "numeric"]
