"""An agent with many tools is shown those that suit its question."""

import pytest
from simulated import says

from reactq.agent.ranking import rank, terms

TOOLS = """
from reactq.tools import tool

@tool
def pay(amount: int) -> str:
    "Pay an invoice."
    return "paid"

@tool(read_only=True)
def weather(city: str) -> str:
    "查询城市的天气"
    return "晴"
"""


@pytest.mark.parametrize("protocol", ["native", "text"])
def test_only_the_most_relevant_tools_are_shown(project, model, protocol):
    project.write("t.py", TOOLS)
    project.configure(f'tools = ["calculator", "t.py:pay", "t.py:weather"]\nmax_tools = 1\nprotocol = "{protocol}"')
    model.script(says("Final Answer: ok"))
    project.write("q.txt", "明天北京天气怎么样\nHas the invoice been paid?\n")
    project("run", "q.txt", "--concurrency", 1)
    assert [project.trail(job)[1]["tools"] for job in (1, 2)] == [["weather"], ["pay"]]
    assert [(b"city" in request.raw, b"amount" in request.raw) for request in model.requests] == [
        (True, False),
        (False, True),
    ]


def test_ranking_prefers_rare_words_and_reads_chinese_and_identifiers():
    documents = [terms(text) for text in ("the order of orders", "cancelOrder", "查询火车票价格", "查询天气")]
    assert rank(terms("Cancelling my order"), documents) == [1, 0]
    assert rank(terms("帮我查一下火车票"), documents) == [2, 3]
    assert rank(terms("what is the"), documents) == rank(["x"], []) == []
