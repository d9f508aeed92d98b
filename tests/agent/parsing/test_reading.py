"""The cases here and in replies.jsonl are model-written and model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_replies import ACT, ARGS, BLOB, MODES, REPROMPT, SEEDED, SUM, TOOLS, native, outcome, read

from reactq.agent.parsing.reading import read_reply
from reactq.agent.parsing.written_calls import ParsedCall, ParsedReply

CASES = [json.loads(line) for line in Path(__file__).with_name("replies.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_recorded_kinds(case):
    calls = [(call["tool"], call["args"]) for call in case["expect"].get("calls", [])]
    expected = case["expect"].get("answer") or calls or REPROMPT
    assert outcome(read_reply(case["message"], case["finish_reason"], case["mode"], TOOLS[:2])) == expected


@MODES
@pytest.mark.parametrize(
    "content",
    [
        # Labels
        "thought: add\naction: Calculator\naction input: 2+3",
        "Thought: add\r\nAction: calculator\r\nAction Input: 2+3\r\n",
        "  Action : calculator\n\n  Action_Input :\n2+3",
        "**Action**: `calculator`\n**Action Input**: `2+3`",
        "**Action: calculator**\n**Action Input: 2+3**",
        "**Action:** **calculator**\n**Action Input:** 2+3\n**",
        "### Action\ncalculator\n### Action Input\n2+3\n###",
        "- Action: [calculator]\n- Action Input: 2+3",
        '1. Action: "functions.calculator"\n2. Action Input: "2+3"',
        "Action 1: calculator\nAction 1 Input: 2+3",
        "思考：算一下。\n行动：计算器\n行动输入：2+3\n观察：6\n最终答案：6",
        "【思考】算一下\n【动作】使用计算器工具\n【动作输入】2+3",
        "**行动**：calculator\n**输入**：2+3",
        "Thought: Add them. Action: calculator Action Input: 2+3 Observation: 6 Final Answer: 6",
        "思考：算一下。行动：calculator，行动输入：2+3",
        "Thought: Add them. Action: calculator[2+3]",
        "Thought: Not yet. Final answer: unknown so far.\n" + ACT + "2+3",
        "Action: calculator (to add them)\nAction Input: 2+3",
        "Action: None\nThought: No, I do need it.\n" + ACT + "2+3",
        # Input on the action's line
        "Thought 2: add\nAction 2: Calculator[2+3]\nObservation 2: 6\nAction 3: Finish[6]",
        "Action: calculator[2+3]\nAction: Finish[6]",
        "Action: calculator(2+3)",
        "Action: `calculator('2+3')`",
        'Action: calculator(expression="2+3")',
        f"Action: calculator({ARGS})",
        f"Action: calculator {ARGS}",
        f"Action: calculator\n```json\n{ARGS}\n```",
        "Action: calculator: 2+3",
        'Action:\n```json\n{"action": "calculator", "action_input": "2+3"}\n```',
        f'Thought: add\n```\n{{"action": "calculator", "action_input": {ARGS}}}\n```',
        # Fences
        f"```text\n{ACT}2+3\n```",
        f"```{ACT}2+3```",
        f"Thought: add\n```\n{ACT}2+3\n```\nI will wait.",
        f"```\n{ACT}```json\n{ARGS}\n```\n```",
        f"{ACT}\n```json\n{ARGS}\n```\nObservation: 6",
        f"{ACT}```json {ARGS}```",
        f"{ACT}```json\n{ARGS}",
        # Loose JSON
        ACT + "{expression: '2+3',}",
        ACT + "｛“expression”：“2+3”｝",
        ACT + '{"expression": "2+3" // the sum\n}',
        ACT + "{" + ARGS + "}",
        ACT + f"[{ARGS}]",
        ACT + json.dumps(ARGS),
        ACT + ARGS + "\nNow I wait.",
        ACT + "expression=2+3",
        ACT + 'expression: "2+3"',
        # What follows an action
        ACT + "2+3\nObserv",
        ACT + "2+3\n\nObservation",
        ACT + "2+3\n观察",
        ACT + "2+3 Observation:",
        ACT + "2+3<|im_end|>",
        ACT + "**2+3**</s>",
        ACT + ARGS + " Observation: 6",
        ACT + "2+3\nObservation: 6\n" + ACT + "6*2",
        ACT + "2+3\nThought: and then\n" + ACT + "6*2",
        # Reasoning
        f"<think>{ACT}1+1</think>{ACT}2+3",
        f"<thinking>\nFinal Answer: 6\n</thinking>\n{ACT}2+3",
        f"Final Answer: 6? No</think>{ACT}2+3",
        # Leaked markup
        BLOB,
        f"[{BLOB}]",
        f"I need a <tool_call> tag.\n<tool_call>{BLOB}</tool_call>",
        f"Let me add.\n```json\n{BLOB}\n```",
        f"I will call {BLOB}",
        f'{{"type": "function", "function": {BLOB}}}',
        f'{{"tool_calls": [{{"id": "1", "function": {BLOB}}}]}}',
        f'<|python_tag|>{{"name": "calculator", "parameters": {ARGS}}}',
        f"<tool_call>{BLOB}",
        f"{BLOB}\n</tool_call>",
        f"Action: <tool_call>{BLOB}</tool_call>",
        f"```xml\n<tool_call>\n{BLOB}\n</tool_call>\n```",
        f"<tool_call>{BLOB}</tool_call>\n<tool_response>6</tool_response>\n<tool_call>{BLOB}</tool_call>",
        f"<tool_call>{BLOB}</tool_call>\nFinal Answer: 6",
        f'<tool_call>{{"name": "calculator", "arguments": {json.dumps(ARGS)}}}</tool_call>',
        f"<function=calculator>{ARGS}</function>",
        '<function_calls><invoke name="calculator"><parameter name="expression">2+3</parameter></invoke>',
        "<tool_call>calculator\n<arg_key>expression</arg_key>\n<arg_value>2+3</arg_value>\n</tool_call>",
        f"[TOOL_CALLS] [{BLOB}]",
        f"[TOOL_CALLS]calculator[ARGS]{ARGS}",
        f"<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>calculator\n```json\n{ARGS}\n```"
        "<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
        f"好的<｜tool▁call▁begin｜>calculator<｜tool▁sep｜>{ARGS}<｜tool▁call▁end｜>",
        f"<|tool_call_begin|>functions.calculator:0<|tool_call_argument_begin|>{ARGS}<|tool_call_end|>",
        f"<|channel|>commentary to=functions.calculator <|constrain|>json<|message|>{ARGS}<|call|>",
        '[calculator(expression="2+3")]',
    ],
)
def test_ways_to_write_one_call(content, mode):
    assert outcome(read(content, mode)) == SUM


@MODES
@pytest.mark.parametrize(
    "content",
    [
        "final answer: 42",
        "**Final Answer**: 42",
        "**Final Answer: 42**",
        "`Final Answer: 42`",
        "## Final Answer\n\n42",
        "思考：好了。\n最终答案：42",
        "Thought: I know it. Final Answer: 42",
        "Action 3: Finish[42]",
        "Thought: done\nFinish[42]",
        "Action: Final Answer\nAction Input: 42",
        'Action: finish\nAction Input: {"answer": 42}',
        "Action: Finish\nFinal Answer: 42",
        "Action: Final Answer: 42",
        '{"action": "Final Answer", "action_input": "42"}',
        "Action: N/A\nAction Input: N/A\nObservation: none\nFinal Answer: 42",
        "Action: None (no tool is needed)\nFinal Answer: 42",
        "行动：无需使用工具\n最终答案：42",
        "Observation: 42\nThought: done\nFinal Answer: 42",
        "Final Answer: 42\nObservation:",
        "Final Answer: 42\nAction: None\nAction Input: None",
        "Final Answer: 42\nFinal Answer: 42",
        "Final Answer: Final Answer: 42",
        "```text\nFinal Answer: 42\n```\nAnything else?",
        "Final Answer: 42\n```",
        "<think>a</think>\n<think>b</think>Final Answer: 42",
        "Final Answer: 42\n<think>Is it?</think>",
        f"<think><tool_call>{BLOB}</tool_call></think>Final Answer: 42",
        f"Draft:\n```\n{ACT}1\n</think>\nFinal Answer: 42",
    ],
)
def test_ways_to_write_one_answer(content, mode):
    assert outcome(read(content, mode)) == "42"


@MODES
@pytest.mark.parametrize(
    "answer",
    [
        "Stock is low.\n\nAction: reorder today\nObservation: sales rose\n  Thought: none",
        "Plan\nAction: search the warehouse for spares",
        "库存不足。\n行动：今天补货\n观察：销量上升",
        "Item: pens\nStatus: fine\nAction: None",
        "Action: reorder today",
        f"Write this:\n```\n{ACT}2+3\nFinal Answer: 5\n```\nThat is the format.",
        "```python\nprint(2 ** 3)\n```",
        "Use this:\n```yaml\naction: deploy\nargs: all\n```",
        "步骤一\n操作：点击保存\n参数：无",
        "**42**",
        '"To be"',
        '{"name": "calculator", "price": 12}',
        '{"name": "Ada", "arguments": ["for", "against"]}',
        f'{{"examples": [\n{BLOB}\n]}}',
        "Qwen wraps calls in <tool_call> and </tool_call> tags.",
        "<tool_call> is the tag that opens a call.",
        f"It looks like `<tool_call>{BLOB}</tool_call>`.",
        'For example:\n```\n<tool_call>\n{"name": "f", "arguments": {}}\n</tool_call>\n```',
        "Reasoning goes between <think> and </think>.",
        "模型用</think>结束推理。",
        "Like so:\n```\n<think>\nhm\n</think>\n```",
        "Blood types:\nA\nO",
        "a\x00b \ud83d",
    ],
)
def test_an_answer_is_kept_exactly(answer, mode):
    assert outcome(read(f"Thought: done\nFinal Answer: {answer}", mode)) == answer
    assert outcome(read(answer, "native")) == answer


@MODES
@pytest.mark.parametrize(
    "content",
    [
        "",
        " \n\u200b",
        "Thought: The answer is 5.",
        "Thought: I must not write Final Answer: yet",
        "Thought: hm\nAction Input: 2+3\nFinal Answer: 5",
        "Thought: hm\nObservation: 5\nFinal Answer: 5",
        "Action: None",
        "**Final Answer:**",
        "```\nFinal Answer:\n```",
        "Action: Finish[]",
        "Action: calculator",
        "Action: calculator\nFinal Answer: 5",
        "Action: calc\nAction Input: 2+3",
        "Action: web_search\nAction Input: x\nObservation: y\nFinal Answer: y",
        "Thought: hm\nAction: calculator[2+3",
        "Action: move\nAction Input: pens",
        'Action: calculator(expr="2+3")',
        "Action: search\nAction Input: query=owls, limit=3",
        ACT,
        ACT + "None",
        ACT + "\nObserv",
        "Action: None\nIt is 5.",
        ACT + '"2+3',
        ACT + '{"expression": "2+3"',
        ACT + '{"expression": 7 // 2\n}',
        ACT + '{"expression": "1", "expression": "2"}',
        ACT + ARGS + '\n{"expression": "4"}',
        "Final Answer: 5\n" + ACT + "2+3",
        "Final Answer: 5\nAction: Search[five]",
        "Action: Finish[5]\nAction: Search[five]",
        f"Final Answer: 5\n<tool_call>{BLOB}</tool_call>",
        "Final Answer: 5\nThought: no\nFinal Answer: 6",
        "<think>\nFinal Answer: 5",
        "<think>It is 5.</think>",
        "Let me add.\n<tool_call>",
        "</tool_call>",
        "<tool_call>add two and three</tool_call>",
        f"Let me add <tool_call>{BLOB[:-5]}",
        f"<tool_call>{BLOB}</tool_call><tool_call>{BLOB[:-5]}",
        '<tool_call>{"name": "weather", "arguments": {}}</tool_call>',
        "<function=calculator><parameter=expression>2+",
        "<function=move><parameter=item>a<parameter=count>2</parameter></function>",
        "[TOOL_CALLS]",
        BLOB[:-1],
    ],
)
def test_replies_that_go_back_to_the_model(content, mode):
    assert outcome(read(content, mode)) is REPROMPT


@pytest.mark.parametrize(
    ("content", "tool", "args"),
    [
        ("Action: clock", "clock", {}),
        ("Action: clock()\nAction Input: None", "clock", {}),
        ("行动：查订单\n行动输入：007", "查订单", {"编号": "007"}),
        ("Action: total\nAction Input: [1, 2]", "total", {"numbers": [1, 2]}),
        ("Action: move(item='pen', count=2)", "move", {"item": "pen", "count": 2}),
        ("Action: Search[Up [film]]", "search", {"query": "Up [film]"}),
        ('Action: search\nAction Input: "a" OR "b"', "search", {"query": '"a" OR "b"'}),
        (
            "Action: search\nAction Input: site:a.org Observation: owls",
            "search",
            {"query": "site:a.org Observation: owls"},
        ),
        ("Action: search\nAction Input: {'query': 'it\\'s \"a,}\" True'}", "search", {"query": 'it\'s "a,}" True'}),
        (ACT + "```\nx\naction: y\n```", "calculator", {"expression": "x\naction: y"}),
        (
            "<function=move><parameter=item>7</parameter><parameter=count>7</parameter></function>",
            "move",
            {"item": "7", "count": 7},
        ),
    ],
)
def test_inputs_fit_the_tools_parameters(content, tool, args):
    assert outcome(read(content)) == [(tool, args)]


@MODES
@pytest.mark.parametrize(
    "content",
    [
        f"{ACT}2+3\n\n{ACT}2+3",
        f"Action: [{BLOB}, {BLOB}]",
        f"{BLOB}\n{BLOB}",
        f"<tool_call>{BLOB}</tool_call>\nAnd again:\n<tool_call>{BLOB}</tool_call>",
        f"[TOOL_CALLS]calculator[ARGS]{ARGS}[TOOL_CALLS]calculator[ARGS]{ARGS}",
    ],
)
def test_several_calls(content, mode):
    assert outcome(read(content, mode)) == SUM * 2


def test_text_mode_needs_a_label():
    assert outcome(read("It is 42.")) is REPROMPT
    assert outcome(read("Thought: done\nAnswer: 42")) == "42"
    assert outcome(read("Answer: 41?\nFinal Answer: 42")) == "42"
    assert outcome(read("Answer: 42", "native")) == "Answer: 42"


@MODES
@pytest.mark.parametrize("finish", ["length", "MAX_TOKENS"])
def test_a_cut_reply_keeps_only_actions_proved_whole(mode, finish):
    for content in ("It is 4", "Final Answer: 4", "Action: Finish[4]\nThought:", ACT + ARGS, BLOB):
        assert read(content, mode, finish).problem
    assert outcome(read(ACT + "2+3\nObservation: 5 and", mode, finish)) == SUM
    assert outcome(read(f"{ACT}2+3\n{ACT}4*1", mode, finish)) == SUM
    assert native(ARGS, finish=finish).calls[0].problem


@pytest.mark.parametrize(
    "arguments", [ARGS, json.loads(ARGS), json.dumps(ARGS), '"2+3"', "{'expression': '2+3',}", f"```json\n{ARGS}\n```"]
)
@MODES
def test_native_arguments(arguments, mode):
    assert outcome(native(arguments, mode=mode)) == SUM


@pytest.mark.parametrize(
    "arguments",
    ["", None, 5, "[]", "no idea", ARGS * 2, ARGS[:-1], '{"expression": NaN}', '{"expression": " "}', '{"sum": "1"}'],
)
def test_bad_native_arguments(arguments):
    (call,) = native(arguments).calls
    assert call.problem
    assert call.id == "c1"


def test_native_names():
    assert outcome(native("", "clock")) == [("clock", {})]
    assert outcome(native('{"编号": "7"}', TOOLS[-1].wire_name)) == [("查订单", {"编号": "7"})]
    (call,) = native('{"city": "Oslo"}', "weather").calls
    assert (call.tool, call.args) == ("weather", {"city": "Oslo"})
    assert "calculator, search" in call.problem


def test_every_native_entry_gives_one_call():
    entries = [None, {"id": 7, "function": {"name": "clock"}}, {"function": []}]
    calls = read_reply({"tool_calls": entries}, None, "native", TOOLS).calls
    assert [(call.id, call.problem is None) for call in calls] == [("", False), ("7", True), ("", False)]
    assert outcome(read_reply({"function_call": json.loads(BLOB)}, "function_call", "native", TOOLS)) == SUM


def test_thought_and_history():
    call = ParsedCall(*SUM[0])
    said = f"Thought: add\n{ACT}2+3"
    assert read(said) == ParsedReply("add", (call,), said=said)
    assert read(f"<think>hm</think>\n{said}\nObservation: 6") == ParsedReply(
        "hm\n\nadd", (call,), said=said, repaired=True
    )
    assert read(said, "native") == ParsedReply("add", (call,), said="Thought: add", repaired=True)
    assert read(f"Adding.\n```json\n{BLOB}\n```", "native") == ParsedReply(
        "Adding.", (call,), said="Adding.", repaired=True
    )
    assert read("Adding.\n<tool_call>{", "native").said == "Adding."
    beside = native(ARGS, content=f"Adding.<tool_call>{BLOB}</tool_call>", reasoning="hm")
    assert (beside.thought, beside.said, len(beside.calls)) == ("hm\n\nAdding.", "Adding.", 1)


def test_content_parts():
    parts = [{"type": "thinking", "thinking": [{"text": "hm"}]}, {"type": "text", "text": "4"}, None, "2"]
    assert read(parts, "native") == ParsedReply("hm", answer="42", said="42")
    assert read(0, "native").answer == "0"


def test_deep_nesting_is_a_fault():
    nested = {}
    for _ in range(5000):
        nested = {"expression": nested}
    assert outcome(native(nested)) is REPROMPT
    for depth in (100, 100_000):
        assert outcome(native('{"expression":' + "[" * depth + "]" * depth + "}")) is REPROMPT


KEYS = st.sampled_from(
    ["content", "tool_calls", "function", "function_call", "name", "arguments", "id", "text", "type"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just("calculator"),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(KEYS, values, max_size=4),
    max_leaves=10,
)
PIECES = [
    *(
        "Thought:",
        "Action:",
        "Action Input:",
        "Observation:",
        "Final Answer:",
        "Finish[",
        "calculator",
        "None",
        "行动：",
    ),
    *("<think>", "</think>", "<tool_call>", "</tool_call>", "<function=search>", "<parameter=query>", "</parameter>"),
    *("```", "**", ARGS, BLOB, ACT, *"\n\n {}[]()\"'`:,=\\x1"),
]


@SEEDED
@given(st.dictionaries(KEYS, JSON), JSON, st.sampled_from(["text", "native"]))
def test_any_json_gives_exactly_one_outcome(message, finish, mode):
    outcome(read_reply(message, finish, mode, TOOLS))


@SEEDED
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), st.sampled_from(["text", "native"]))
def test_any_text_gives_exactly_one_outcome_and_no_answer_when_cut(content, mode):
    outcome(read(content, mode))
    assert read(content, mode, "length").answer is None


@SEEDED
@given(st.text(min_size=1).filter(str.strip), st.data())
def test_values_survive_and_truncated_json_never_runs(query, data):
    written = json.dumps({"query": query})
    assert outcome(native(written, "search")) == [("search", {"query": query})]
    assert outcome(read(f"Action: search\nAction Input: {written[:-1]},}}")) == [("search", {"query": query})]
    cut = written[: data.draw(st.integers(0, len(written) - 1))]
    assert outcome(native(cut, "search")) is REPROMPT
    assert outcome(read(f"Action: search\nAction Input: {cut}")) is REPROMPT
