"""A file of questions in, answers and trails out, through the command line."""

import json
import math
import signal
import threading
from datetime import date

import pytest
from chains import check_chains
from project import until
from simulated import calls, error, reply, says, two_sums


def assert_all_right(rows, count):
    assert [(row["id"], row["agent_answer"]) for row in rows] == [(f"{n:05}", str(n * 2 + 1)) for n in range(count)]


def test_run_answers_a_file(project, model):
    done = project("run", project.questions(120), "-o", "out.csv", "--processes", 2)

    rows = project.results()
    assert_all_right(rows, 120)
    assert rows[3] == {
        **{"id": "00003", "question": "q3", "agent_answer": "7", "agent_status": "answered", "agent_error": ""},
        **{"agent_warnings": "", "agent_job": "4", "agent_steps": "3", "agent_tokens": "360", "agent_cost": ""},
    }
    assert done.stdout == ""
    assert "120 answered" in done.stderr
    assert len(model.requests) == 360
    assert date.today().isoformat() in model.requests[0].messages[0]["content"]
    assert b"00003" not in b"".join(request.raw for request in model.requests)
    assert "120 answered" in project("status").stdout
    assert "q119" not in project("jobs").stdout
    check_chains(project)


def test_every_step_is_kept(project):
    project("run", project.questions(5))
    steps = project.json("show", 4)
    assert [step["kind"] for step in steps] == [
        "question",
        *["thought", "action", "observation"] * 2,
        "thought",
        "answer",
    ]
    thought, action, observation = steps[1:4]
    assert (thought["text"], thought["served_by"], thought["request_id"]) == ("Double it.", "m-2027", "reply-1")
    assert (thought["input_tokens"], thought["output_tokens"], thought["attempt"]) == (100, 20, 1)
    assert thought["raw"] == calls(("calculator", {"expression": "3 * 2"}), thought="Double it.")
    assert (action["tool"], action["args"], observation["text"]) == ("calculator", {"expression": "3 * 2"}, "6")
    assert 'calculator(expression="3 * 2")' in project("show", 4).stdout


def test_a_batch_records_its_file_its_version_and_who_submitted_it(project):
    project("submit", project.questions(1))
    [batch] = project.json("batches")
    assert (batch["source"], batch["version"]) == (
        str(project.folder / "q.csv"),
        project("--version").stdout.split()[-1],
    )
    assert "@" in batch["submitted_by"]


def test_export_gives_the_steps_that_show_does(project):
    project("run", project.questions(5))
    exported = [json.loads(line) for line in project("export", "b1", "--steps").stdout.splitlines()]
    assert len(exported) == 5 * 9
    assert exported[27:36] == project.json("show", 4)


def test_workers_share_a_submitted_batch(project, model):
    batch = project("submit", project.questions(60), "--name", "night").stdout.strip()
    [wait] = project.json("status", "night")["waiting_for"]
    assert wait.startswith("a worker. Start one")
    release = threading.Event()
    model.respond = lambda request: release.wait() and two_sums(request)
    workers = [project.start_worker("--concurrency", 5) for _ in range(2)]
    until(lambda: len(model.requests) == 10)
    follower = project.start("show", 1, "--follow", "--json")
    assert project.count("running") == 10
    assert len(project.json("stats")["workers"]) == 2
    release.set()

    project("wait", batch)
    project("export", "night", "-o", "out.csv")
    assert_all_right(project.results(), 60)
    assert len(project.sql("SELECT DISTINCT worker FROM steps")) == 2
    assert not model.repeats()
    follower.finish()
    assert len(follower.log.with_suffix(".out").read_text().splitlines()) == 9
    workers[0].terminate()
    workers[0].finish()
    assert json.loads(workers[0].messages.splitlines()[-1])["event"] == "worker stopped"


def test_run_serves_only_its_own_batch(project):
    project("submit", project.questions([7, 8], "other.csv"))
    project("run", project.questions(2), "-o", "out.csv")
    assert (project.count("answered"), project.count("queued")) == (2, 2)


def test_two_runs_of_one_file_share_a_batch(project, model):
    project.questions(40)
    runs = [project.start("run", "q.csv", "-o", f"out{n}.csv") for n in range(2)]
    for number, run in enumerate(runs):
        run.finish()
        assert_all_right(project.results(f"out{number}.csv"), 40)
    assert len(model.requests) == 120


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_lets_calls_finish_and_the_same_command_carries_on(project, model, number):
    release = threading.Event()
    model.respond = lambda request: release.wait() and two_sums(request)
    command = "run", project.questions(20), "-o", "out.csv", "--concurrency", 4
    run = project.start(*command)
    until(lambda: len(model.requests) == 4)
    run.signal_group(number)
    until(lambda: "Stopping" in run.messages)
    release.set()
    run.finish(130)
    assert project.count("running") == 0
    assert "thought" in project.kinds()
    assert len(project.results()) == 20

    assert "Continuing batch b1" in project(*command).stderr
    assert_all_right(project.results(), 20)
    assert len(model.requests) == 60
    check_chains(project)


def test_a_second_ctrl_c_stops_at_once(project, model):
    model.respond = lambda request: model.closing.wait()
    run = project.start("run", project.questions(3), "-o", "out.csv")
    until(lambda: len(model.requests) == 3)
    assert "would take 2 of its rows away" in project("run", "q.csv", "--limit", 1, code=2).stderr
    run.signal_group(signal.SIGINT)
    until(lambda: "Stopping" in run.messages)
    run.signal_group(signal.SIGINT)
    run.finish(130)

    model.respond = two_sums
    project("run", "q.csv", "-o", "out.csv", env={"REACTQ_LEASE_SECONDS": "1000"})
    assert_all_right(project.results(), 3)


def test_an_edited_file_pays_only_for_new_questions(project, model):
    project("run", project.questions(10), "-o", "out.csv", "--limit", 4)
    assert len(model.requests) == 12
    edited = [9, 3, 3, 0, 77]
    done = project("run", project.questions(edited), "-o", "out.csv")
    assert "2 already answered, 3 new, 2 left out" in done.stderr
    assert [row["agent_answer"] for row in project.results()] == [str(n * 2 + 1) for n in edited]
    assert len(model.requests) == 21

    (project.folder / "q.csv").rename(project.folder / "moved.csv")
    moved = project.start("run", "moved.csv", "-o", "out.csv", installed=True)
    moved.finish()
    assert "5 already answered, 0 new" in moved.messages
    assert "nothing to pay" in project("run", "moved.csv", "--dry-run").stdout
    assert project.json("run", project.questions([9, 9, 9], "moved.csv"), "--dry-run")["to_answer"] == 2
    assert "Starting over" in project("submit", "moved.csv", "--fresh").stderr
    check_chains(project)


def test_a_changed_agent_or_old_answers_are_not_reused_silently(project):
    project("run", project.questions(2), "--name", "night")
    project.sql("UPDATE jobs SET finished_at = now() - interval '25 hours'")
    assert "--reuse" in project("submit", "q.csv", code=2).stderr
    assert "over a day old" in project("submit", "q.csv", "--reuse").stderr

    project.configure('instructions = "Be brief."')
    assert "the prompt or instructions" in project("submit", "q.csv", "--name", "night", code=2).stderr
    assert "from lab:m to lab:n" in project("submit", "q.csv", "--model", "lab:n").stderr
    assert project.count("queued") == 2


def test_a_failed_job_has_its_row_and_its_reason(project, model):
    model.respond = lambda r: error(400, "Content Exists Risk") if r.question == "q1" else two_sums(r)
    project("run", project.questions(3), "-o", "out.csv", code=3)
    rows = project.results()
    assert [(row["agent_status"], row["agent_answer"]) for row in rows] == [
        ("answered", "1"),
        ("failed", ""),
        ("answered", "5"),
    ]
    assert "Content Exists Risk" in rows[1]["agent_error"]
    assert [job["id"] for job in project.json("jobs", "b1", "--status", "failed")] == [2]
    assert [job["id"] for job in project.json("jobs", "b1", "--where", "id=00002")] == [3]


def test_odd_text_is_stored_and_comes_back(project, model):
    odd = "nul \x00 half \ud83d escape \x1b[2J 中文"
    project.write("q.jsonl", json.dumps({"question": odd, "score": math.nan}))
    thinking = reply(
        {
            "content": odd,
            "tool_calls": calls(("calculator", {"expression": "1"}))["choices"][0]["message"]["tool_calls"],
        }
    )
    model.script(thinking | {"logprob": math.nan}, says(odd))
    project("run", "q.jsonl", "-o", "out.jsonl")

    row = json.loads(project.read("out.jsonl"))
    assert row["question"] == row["agent_answer"] == odd
    assert math.isnan(row["score"])
    steps = project.json("show", 1)
    assert steps[0]["text"] == steps[1]["text"] == odd
    assert math.isnan(steps[1]["raw"]["logprob"])
    for shown in (project("show", 1).stdout, project("jobs").stdout):
        assert "\\x1b[2J" in shown
        assert "\x1b" not in shown
        assert "\x00" not in shown
    check_chains(project)


def test_ask_prints_only_the_answer_as_data(project, model):
    done = project("ask", "q20")
    assert done.stdout == "41\n"
    assert "Double it." in done.stderr
    assert project.json("ask", "q20")["id"] == 2
    project("verify", "--require-seal")


def test_bad_input_submits_nothing(project):
    project("migrate")
    project.write("q.jsonl", '{"question": "fine"}\n' * 3000 + '{"question": \n')
    assert "3001" in project("submit", "q.jsonl", code=2).stderr.replace(",", "")
    project("run", project.questions(2), "-o", "q.csv", code=2)
    project("run", "q.csv", "-o", "missing/out.csv", code=2)
    project("run", "absent.csv", code=2)
    assert "DEEPSEEK_API_KEY" in project("run", "q.csv", "--model", "deepseek:deepseek-flash", code=2).stderr
    assert "REACTQ_REDIS_URL" in project("submit", "q.csv", code=1, env={"REACTQ_REDIS_URL": "unix:///absent"}).stderr
    assert project.json("batches") == []
    assert not project.sql("SELECT * FROM jobs")
    assert "There is no batch" in project("status", "b9", code=2).stderr
    assert "There is no job" in project("show", "9", code=2).stderr


def test_workers_forget_a_finished_batchs_queue_and_find_it_again(project, model):
    project.start_worker()
    project("run", project.questions(3), "--fleet")
    until(lambda: not project.sql("SELECT 1 FROM tallies WHERE status = 'queued'"))
    project("run", project.questions(5), "--fleet")
    assert project.json("status", "b1")["counts"]["answered"] == 5
    assert "intact" in project("verify").stdout
