"""The loop as a model meets it. The simulated model refuses any history that some provider would."""

import json
from pathlib import Path

from chains import check_chains
from simulated import calls, error, reply, says

SUM = calls(("calculator", {"expression": "1 + 1"}))


def run_scripts(project, scripts, code=0):
    """One job for each script, whose name is its question. Returns the results by name."""
    project.write("q.jsonl", "".join(json.dumps({"question": name}) + "\n" for name in scripts))

    def respond(request):
        script = scripts[request.question]
        return script(request) if callable(script) else script[min(request.turn, len(script) - 1)]

    project.model.respond = respond
    project("run", "q.jsonl", "-o", "out.jsonl", code=code)
    check_chains(project)
    return {row["question"]: row for row in map(json.loads, project.read("out.jsonl").splitlines())}


def requests_for(model, question):
    return [request for request in model.requests if request.question == question]


def test_every_kind_of_reply_leads_to_an_acceptable_next_request(project, serve):
    search = serve(lambda request: {"results": [{"title": "T", "url": "u", "content": request.query["q"]}]})
    cases = [json.loads(line) for line in (Path(__file__).parent / "parsing/replies.jsonl").read_text().splitlines()]
    for protocol in ("native", "text"):
        services = f'[providers.searxng]\nbase_url = "{search.url}"\n[tools.search]\nprovider = "searxng"'
        project.configure(f'protocol = "{protocol}"\ntools = ["calculator", "search"]', more=services)
        chosen = {case["id"]: case for case in cases if case["mode"] == protocol}
        scripts = {
            n: [reply(case["message"], case["finish_reason"]), says("Final Answer: end")] for n, case in chosen.items()
        }
        for name, row in run_scripts(project, scripts).items():
            expected, trail = chosen[name]["expect"], project.trail(row["agent_job"])
            actions = [{"tool": step["tool"], "args": step["args"]} for step in trail if step["kind"] == "action"]
            assert (row["agent_answer"], actions) == (expected.get("answer", "end"), expected.get("calls", [])), name
            assert any(step["kind"] == "correction" for step in trail) == ("reprompt" in expected), name


def test_caps_and_faults_give_a_status_and_never_a_fake_answer(project, model):
    project.configure("max_steps = 6\nmax_corrections = 2")
    results = run_scripts(
        project,
        {
            "loops": [SUM],
            "forced": lambda request: says("two") if request.body.get("tool_choice") == "none" else SUM,
            "empty": [says("")],
            "cut": [says("The answer is 12", finish_reason="length")],
            "filtered": [says("Well,", finish_reason="content_filter")],
            "mistaken": [
                calls(("calculator", {"expression": "1 / 0"}), ("天气", {}), ("calculator", {"expression": [1]})),
                says("done"),
            ],
        },
        code=3,
    )
    for name, reason in [
        ("loops", "max_steps = 6"),
        ("empty", "3 replies in a row"),
        ("cut", "3 replies"),
        ("filtered", "filter"),
    ]:
        assert (results[name]["agent_status"], results[name]["agent_answer"]) == ("failed", None)
        assert reason in results[name]["agent_error"]
    looping = requests_for(model, "loops")
    assert len(looping) == 6
    assert "already called calculator" in looping[2].last
    assert "last step" in looping[5].last
    assert results["forced"]["agent_answer"] == "two"
    assert "forced" in results["forced"]["agent_warnings"]
    told = [message["content"] for message in requests_for(model, "mistaken")[1].messages[-3:]]
    assert "zero" in told[0]
    assert "calculator" in told[1]
    assert "Bad arguments" in told[2]
    assert results["mistaken"]["agent_warnings"] == "calculator failed"


def test_long_observations_are_stored_whole_and_a_refused_one_is_trimmed_once(project, model):
    project.write(
        "t.py", "from reactq.tools import tool\n@tool(read_only=True)\ndef page() -> str:\n    return 'x' * 50_000"
    )
    project.configure('tools = ["t.py:page"]')
    page = calls(("page", {}))
    too_long = error(400, "This model's maximum context length is 512 tokens")
    results = run_scripts(
        project,
        {
            "fits": [page, says("ok")],
            "long": lambda r: page if not r.turn else too_long if len(r.last) > 2000 else says("ok"),
            "risky": lambda r: (
                page if not r.turn else error(400, "Content Exists Risk") if "xx" in r.last else says("ok")
            ),
            "hopeless": [page, too_long],
            "huge question": [too_long],
        },
        code=3,
    )
    assert project.texts("observation") == ["x" * 50_000]
    assert requests_for(model, "fits")[1].last.startswith("x" * 8000 + "\n[Cut here: 8000 of 50000 characters")
    assert [row["agent_answer"] for row in results.values()] == ["ok", "ok", "ok", None, None]
    assert [len(requests_for(model, name)) for name in results] == [2, 3, 3, 3, 1]
    assert "withheld" in results["risky"]["agent_warnings"]
    assert "trim" in project.kinds(2)


def test_read_only_calls_run_together_and_others_in_order(project):
    project.write(
        "t.py",
        """
        import asyncio, threading
        from reactq.tools import tool
        together, log = threading.Barrier(2, timeout=60), []

        @tool(read_only=True)
        def meet(n: int) -> int:
            together.wait()
            return n

        @tool
        async def 记录(n: int) -> list:
            await asyncio.sleep(0.2 - n / 10)
            log.append(n)
            return log
        """,
    )
    project.configure('tools = ["t.py:meet", "t.py:记录"]')

    def ordered(request):
        name = request.body["tools"][1]["function"]["name"]
        return says("ok") if request.turn else calls((name, {"n": 1}), (name, {"n": "2"}))

    run_scripts(project, {"together": [calls(("meet", {"n": 1}), ("meet", {"n": 2})), says("ok")], "ordered": ordered})
    assert sorted(project.texts("observation")) == ["1", "2"]
    assert project.texts("observation", 2) == ["[1]", "[1, 2]"]
    assert project.kinds(2)[4:8] == ["started", "observation", "started", "observation"]


def test_the_agents_settings_shape_its_requests(project, model):
    project.configure(
        """
        protocol = "text"
        prompt = '用中文回答 {"as": "json"} {tools}'
        instructions = "Be brief."
        temperature = 0
        seed = 7
        max_output_tokens = 99
        extra_body = { top_k = 3 }
        wording = { correction = "再试一次：{fault}", observation = "观察：{text}" }
        [[agents.default.examples]]
        question = "2 + 2?"
        steps = [{ tool = "calculator", args = { expression = "2 + 2" }, observation = "4" }]
        answer = "4"
        """
    )
    turns = {2: "嗯", 3: "思考：算一下\n行动：计算器\n行动输入：3^2\n观察：10", 4: "Action 3: Finish[九]"}
    model.respond = lambda request: says(turns[request.turn])
    assert project("ask", "几？", "-q").stdout == "九\n"

    body = model.requests[-1].body
    system, *rest = (message["content"] for message in body.pop("messages"))
    assert body == {"model": "m", "temperature": 0, "seed": 7, "max_tokens": 99, "top_k": 3}
    assert system.startswith('用中文回答 {"as": "json"} calculator: ')
    assert "Be brief." in system
    assert rest[2:5] == ["观察：4", "Final Answer: 4", "几？"]
    assert rest[6].startswith("再试一次：")
    assert rest[7:] == ["思考：算一下\n行动：计算器\n行动输入：3^2", "观察：9"]


def test_vendor_fields_go_back_to_the_vendor(project, model):
    project.configure(provider='like = "deepseek"')
    first = calls(("calculator", {"expression": "1"}))
    message = first["choices"][0]["message"]
    message["reasoning_content"] = "Hm."
    message["tool_calls"][0]["extra_content"] = {"google": {"thought_signature": "abc"}}
    run_scripts(project, {"q": [first, says("1")]})

    replayed = model.requests[1].messages[2]
    assert replayed["reasoning_content"] == "Hm." == project.texts("thought")[0]
    assert replayed["tool_calls"][0]["extra_content"] == {"google": {"thought_signature": "abc"}}
