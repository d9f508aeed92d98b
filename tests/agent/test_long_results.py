"""A result that is cut can be read to its end, and a row says so if it was not."""

import json
import re

import pytest
from chains import check_chains
from simulated import calls, says

TOOLS = """
from reactq.tools import tool

@tool(read_only=True)
def orders() -> str:
    return "".join(f"order {number:04} has been shipped\\n" for number in range(1000))
"""
NOTE = re.compile(r'\n\[Cut here: .*\n.*result="(.*)" and start=(\d+)\.\]')


@pytest.fixture(autouse=True)
def shop(project):
    project.write("t.py", TOOLS)
    project.configure('tools = ["t.py:orders"]')


def count_orders(request, call, answer):
    if not request.turn:
        return call("orders", {})
    if note := NOTE.search(request.last):
        return call("read_more", {"result": note[1], "start": note[2]})
    results = [each["content"] for each in request.messages[2:] if each["role"] != "assistant"]
    whole = "".join(NOTE.sub("", each.removeprefix("Observation: ")) for each in results)
    return answer(str(len(re.findall(r"order \d{4} has been shipped", whole))))


def test_a_model_reads_on_with_native_calls(project, model):
    model.respond = lambda request: count_orders(request, lambda *call: calls(call), says)
    job = project.json("ask", "How many orders?")
    assert (job["answer"], job["warnings"]) == ("1000", [])
    offered = [[tool["function"]["name"] for tool in request.body["tools"]] for request in model.requests]
    assert offered[:2] == [["orders"], ["orders", "read_more"]]
    check_chains(project)


def test_a_model_reads_on_in_the_text_protocol(project, model):
    def call(name, args):
        return says(f"Action: {name}\nAction Input: {json.dumps(args)}")

    model.respond = lambda request: count_orders(request, call, lambda text: says(f"Final Answer: {text}"))
    job = project.json("ask", "How many orders?", "--protocol", "text")
    assert (job["answer"], job["warnings"]) == ("1000", [])


def test_a_result_that_was_not_read_to_its_end_is_a_warning_that_the_closing_line_counts(project, model):
    skip_ahead = calls(("read_more", {"result": "same", "start": 24_000}), ("read_more", {"result": "x", "start": 0}))
    model.script(calls(("orders", {})), skip_ahead, says("261"))
    done = project("run", project.questions(2), "-o", "out.csv")
    assert "b1: 2 answered; 2 rows with warnings;" in done.stderr
    assert "a result of orders was cut at 8,000 characters" in project.results()[0]["agent_warnings"]
    assert project.texts("observation")[2].startswith("Error: No such result was cut.")
