"""Waiting is not failing: outages, throttling, bad keys and fallbacks."""

import json
import threading

import pytest
from chains import check_chains
from project import until
from simulated import Model, Response, calls, error, reply, says, two_sums


def test_every_passing_fault_is_retried(project, model):
    project.configure(provider="timeout = 2")
    faults = {
        "q0": error(500),
        "q1": error(429, headers={"retry-after": "1"}),
        "q2": Response(says("half"), cut=True),
        "q3": Response(drip=True),
        "q4": {"error": {"message": "upstream", "code": 502}},
        "q5": reply({"content": "partial"}, "insufficient_system_resource"),
        "q6": "<html>A captive portal</html>",
        "q7": json.dumps(says("deep"))[:-1] + f', "extra": {"[" * 600}{"]" * 600}}}',
    }
    model.respond = lambda request: faults.pop(request.question, None) or two_sums(request)
    project("run", project.questions(8), "-o", "out.csv")

    assert [row["agent_answer"] for row in project.results()] == [str(2 * n + 1) for n in range(8)]
    assert all(project.kinds(job)[:3] == ["question", "retry", "thought"] for job in range(1, 9))
    first, second = [request.at for request in model.requests if request.question == "q1"][:2]
    assert second - first >= 1
    assert project.trail(2)[2]["tries"] == 2
    check_chains(project)


def test_an_outage_is_probed_and_costs_no_question(project, model):
    model.respond = lambda request: error(503, "Down for repairs")
    run = project.start("run", project.questions(300), "-o", "out.csv")
    until(lambda: "is down, and is being probed (HTTP 503: Down for repairs)" in run.messages)
    assert len(model.requests) < 100
    model.respond = two_sums
    run.finish()
    assert project.count("answered") == 300


@pytest.mark.usefixtures("short_waits")
def test_a_question_that_always_breaks_the_server_fails_alone(project, model):
    model.respond = lambda request: error(500) if request.question == "q0" else two_sums(request)
    project("run", project.questions(30), "-o", "out.csv", code=3)
    assert project.count("answered") == 29
    assert "HTTP 500" in project.results()[0]["agent_error"]
    assert project.kinds().count("retry") <= 4


@pytest.mark.parametrize("problem", [error(401, "Incorrect key"), error(429, "No money", type="insufficient_quota")])
def test_an_account_problem_pauses_the_batch_at_its_step(project, model, problem):
    model.respond = lambda request: problem if request.turn else two_sums(request)
    done = project("run", project.questions(200), "-o", "out.csv", "--processes", 2, code=4)
    assert problem.body["error"]["message"] in done.stderr
    assert "resume" in done.stderr
    assert {row["agent_status"] for row in project.results()} == {"paused"}

    model.respond = two_sums
    project("run", "q.csv", "-o", "out.csv")
    assert sum(request.turn == 0 for request in model.requests) == 200
    assert [act["kind"] for act in project.json("show", "b1")] == ["submitted", "paused", "submitted", "resumed"]


def test_dead_search_pauses_instead_of_buying_guesses(project, model, serve):
    search = serve(lambda request: Response({"detail": {"error": "Plan limit"}}, 432))
    project.env["TAVILY_API_KEY"] = "tavily-key-1"
    project.configure(
        'tools = ["search"]', more=f'[providers.tavily]\nbase_url = "{search.url}"\n[tools.search]\nprovider = "tavily"'
    )
    model.respond = lambda r: says("a guess") if r.turn else calls(("search", {"query": r.question}))
    assert "TAVILY_API_KEY" in project("run", project.questions(500), "-o", "out.csv", code=4).stderr
    assert project.count("answered") == 0
    assert len(model.requests) < 200


def test_a_stale_key_withdraws_only_its_worker(project, model):
    project.configure(provider='api_key_env = "LAB_KEY"')
    release = threading.Event()
    model.respond = lambda r: (
        release.wait() and two_sums(r) if r.headers["authorization"] == "Bearer good" else error(401)
    )
    project.start_worker("--concurrency", 2, env={"LAB_KEY": "good"})
    stale = project.start_worker(env={"LAB_KEY": "stale"})
    project("submit", project.questions(20))
    until(lambda: "withdrew" in stale.messages)
    release.set()
    project("wait", "b1")
    assert [act["kind"] for act in project.json("show", "b1")] == ["submitted"]


def test_when_nearly_all_fail_the_same_way_the_batch_pauses(project, model):
    model.respond = lambda request: says("OK") if request.is_probe else error(400, "Unsupported parameter: tools")
    done = project("run", project.questions(2000), "-o", "out.csv", "--processes", 1, code=4)
    assert "Nearly every job" in done.stderr
    assert "Unsupported parameter" in done.stderr
    assert project.count("failed") < 200


@pytest.mark.parametrize(
    "trouble", [error(503), error(401), says("", finish_reason="content_filter")], ids=["down", "key", "refusal"]
)
def test_a_fallback_model_takes_over(project, model, serve, trouble):
    spare = serve(kind=Model)
    project.configure('fallback = ["spare:s"]', more=f'[providers.spare]\nbase_url = "{spare.url}"')
    model.respond = lambda request: trouble
    project("run", project.questions(12), "-o", "out.csv")
    assert [row["agent_answer"] for row in project.results()] == [str(2 * n + 1) for n in range(12)]
    assert {row["agent_warnings"] for row in project.results()} == {"fallback model spare:s answered"}
    assert len(spare.requests) == 36
    assert project.kinds().count("fallback") == 3


@pytest.mark.real_processes
def test_proxy_variables_are_honoured(project, model, serve):
    proxy = serve(lambda request: says(f"via proxy to {request.target}"))
    env = {"HTTP_PROXY": proxy.url}
    assert project("ask", "q1", env=env).stdout == f"via proxy to {model.url}/v1/chat/completions\n"
    assert project("ask", "q1", env=env | {"NO_PROXY": "127.0.0.1"}).stdout == "3\n"


@pytest.mark.usefixtures("short_waits")
def test_a_lone_call_that_keeps_timing_out_pauses_and_loses_no_question(project, model):
    project.configure(provider="timeout = 0.2")
    model.respond = lambda request: Response(drip=True)
    assert "Met by job 1" in project("ask", "q1", "-q", code=4).stderr
    # On a busy machine a try can run out of time before it is sent, so the trail counts them and not the server.
    assert [step["tries"] for step in project.json("show", 1) if step["kind"] == "retry"] == [1, 2, 4]
    assert len(model.requests) <= 5
    model.respond = two_sums
    project.configure()
    assert project.json("ask", "q1")["id"] == 1


def test_a_firewall_that_objects_to_one_question_fails_only_that_one(project, model):
    model.respond = lambda request: Response("Blocked", 403) if request.question == "q0" else two_sums(request)
    project("run", project.questions(40), "-o", "out.csv", code=3)
    assert project.count("answered") == 39


@pytest.mark.usefixtures("short_waits")
def test_a_users_tool_waits_for_its_service_however_it_calls_it(project, model, serve):
    replies = [Response("", 429), Response(drip=True), Response("", 503), "7 left"]
    shop = serve(lambda request: replies.pop(0))
    source = "from urllib.request import urlopen\nfrom reactq.tools import tool\n@tool(read_only=True, provider='shop')"
    project.write("t.py", f"{source}\ndef stock(): return urlopen('{shop.url}').read().decode()")
    project.configure('tools = ["t.py:stock"]', more="[providers.shop]\n[tools.stock]\ntimeout = 2")
    model.respond = lambda request: says(request.last) if request.turn else calls(("stock", {}))
    assert project("ask", "q", "-q").stdout == "7 left\n"
