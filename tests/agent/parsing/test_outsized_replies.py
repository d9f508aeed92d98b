"""Very long replies. They would take many minutes if reading them were quadratic."""

from reactq.agent.parsing.arguments import MAX_CHARACTERS
from reactq.agent.parsing.reading import read_reply
from reactq.agent.snapshot import ToolSpec

TOOLS = [ToolSpec("search", "", {"properties": {"query": {"type": "string"}}})]


def test_a_reply_over_the_limit_goes_back_to_the_model_and_stays_out_of_the_history():
    text = "a" * (MAX_CHARACTERS + 1)
    reading = read_reply({"content": text}, "stop", "native", TOOLS)
    assert (reading.answer, reading.said) == (None, "")
    assert "2,000,000" in reading.problem
    call = {"function": {"name": "search", "arguments": {"query": text}}}
    assert "2,000,000" in read_reply({"tool_calls": [call]}, "stop", "native", TOOLS).calls[0].problem


def test_a_long_fence_is_read():
    answer = "`" * 500_000 + "a" + "`" * 499_999
    assert read_reply({"content": f"Final Answer: {answer}"}, "stop", "text", TOOLS).answer == answer
