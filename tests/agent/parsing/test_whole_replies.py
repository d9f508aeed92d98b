"""Only a reply that ended normally, and holds no stray markup, is an answer. The cases are model-written."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_replies import ACT, ARGS, BLOB, MODES, REPROMPT, SEEDED, SUM, TOOLS, native, outcome, read

from reactq.agent.dialects import DIALECTS
from reactq.agent.parsing.reading import read_reply

GEMMA = '<|tool_call>call:calculator{expression:<|"|>2+3<|"|>}<tool_call|>'
ANALYSIS = "<|channel|>analysis<|message|>Many say 41.<|end|>"
FINAL = "<|start|>assistant<|channel|>final<|message|>"


def asked(question, content):
    return outcome(read_reply({"content": content}, "stop", "native", TOOLS, question))


def replies_ending_with(reason):
    text = "It began when the"
    return [
        DIALECTS["chat"].read({"choices": [{"message": {"content": text}, "finish_reason": reason}]}),
        DIALECTS["completions"].read({"choices": [{"text": text, "finish_reason": reason}]}),
        DIALECTS["anthropic"].read({"content": [{"type": "text", "text": text}], "stop_reason": reason}),
    ]


def is_answer(reply):
    return read_reply(reply.message, reply.finish_reason, "native", TOOLS).answer is not None


@pytest.mark.parametrize(
    "reason", ["stop", "STOP", "end_turn", "stop_sequence", "eos", "eos_token", "COMPLETE", "", None]
)
def test_a_normal_end_gives_an_answer(reason):
    assert all(map(is_answer, replies_ending_with(reason)))


@pytest.mark.parametrize("reason", ["abort", "network_error", "cancelled", "OTHER", "compaction", 7, {"type": "abort"}])
def test_an_unknown_end_gives_no_answer_and_runs_no_call(reason):
    assert not any(map(is_answer, replies_ending_with(reason)))
    assert outcome(native(ARGS, finish=reason)) is REPROMPT
    assert outcome(read(f"{ACT}2+3\nObservation: 5", "text", reason)) is REPROMPT


@pytest.mark.parametrize(
    "reason", ["sensitive", "SAFETY", "RECITATION", "guardrail_intervened", "Content_Filter: SPII"]
)
def test_a_filter_by_any_name_is_a_refusal(reason):
    assert all(reply.refusal() for reply in replies_ending_with(reason))


@pytest.mark.parametrize(
    ("whole", "item"),
    [({}, {"status": "incomplete"}), ({}, {"status": "in_progress"}), ({"incomplete_details": {"reason": "new"}}, {})],
)
def test_any_part_of_a_response_may_say_that_it_is_unfinished(whole, item):
    message = {"type": "message", "content": [{"type": "output_text", "text": "It began"}]}
    assert is_answer(DIALECTS["responses"].read({"status": "completed", "output": [message]}))
    assert not is_answer(DIALECTS["responses"].read({"status": "completed", "output": [message | item]} | whole))


@pytest.mark.parametrize(
    "endings",
    [
        [{"finish_reason": "abort"}, {"finish_reason": "stop"}],
        [{"finish_reason": "stop", "native_finish_reason": "MAX_TOKENS"}],
    ],
)
def test_a_normal_end_does_not_hide_a_bad_one_in_a_stream(endings):
    stream = DIALECTS["chat"].new_stream()
    for choice in [{"delta": {"content": "It began"}}, *endings]:
        stream.add({"choices": [choice]})
    assert not is_answer(DIALECTS["chat"].read(stream.reply))


@pytest.mark.parametrize(
    "content",
    [
        f"{ANALYSIS}{FINAL}42<|return|>",
        f"{ANALYSIS}<|start|>assistant{ANALYSIS}<|start|>assistant<|channel|>commentary<|message|>Hm.<|end|>{FINAL}42",
        f"Many say 41.<|end|>{FINAL}42",
        "<|channel|>final <|constrain|>json<|message|>42",
        "analysisMany say 41.assistantfinal42",
        "<|channel>thought\nMany say 41.<channel|>42<turn|>",
        "<|channel>thought\n<channel|>42",
        "<mm:think>Many say 41.</mm:think>42",
        "Many say 41.</mm:think>42",
        "<|begin_of_box|>42<|end_of_box|>",
        "<|START_THINKING|>41?<|END_THINKING|><|START_RESPONSE|>42<|END_RESPONSE|>",
        "42<|eot|>",
        "42</s></s>",
        "42<|im_end|>\n<|endoftext|><|im_end|>",
    ],
)
def test_known_tokens_and_reasoning_are_left_out_of_the_answer(content):
    assert outcome(read(content, "native")) == "42"


def test_a_fence_left_open_in_the_reasoning_does_not_hide_the_final_channel():
    assert asked("", f"<|channel|>analysis<|message|>Use ```.<|end|>{FINAL}```\nls\n```") == "```\nls\n```"


def test_a_box_in_a_sentence_loses_only_its_tokens():
    assert asked("", "It is <|begin_of_box|>about ten <|end_of_box|> or so.") == "It is about ten  or so."
    assert outcome(read(f"{ANALYSIS}{FINAL}Final Answer: <|begin_of_box|>42<|end_of_box|>")) == "42"


@MODES
@pytest.mark.parametrize(
    "content",
    [
        GEMMA,
        f"<|channel>thought\nAdd.<channel|>Let me add.{GEMMA}<|tool_response>",
        "<start_function_call>call:calculator{expression:<escape>2+3<escape>}<end_function_call>",
        'Let me add.\n```tool_code\nprint(default_api.calculator(expression="2+3"))\n```',
        '<|python_start|>[calculator(expression="2+3")]<|python_end|><|eom|>',
        f"{ANALYSIS}<|start|>assistant to=functions.calculator<|channel|>commentary json<|message|>{ARGS}<|call|>",
        f"{ANALYSIS}<|start|>assistant<|channel|>commentary to=functions.calculator<|message|>{ARGS}<|call|>{FINAL}6",
        f"analysisAdd.assistantcommentary to=functions.calculator json{ARGS}",
    ],
)
def test_calls_in_other_families_markup_are_read(content, mode):
    assert outcome(read(content, mode)) == SUM


@MODES
@pytest.mark.parametrize(
    "content",
    [
        ANALYSIS,
        f"{FINAL}41<|end|>{FINAL}42",
        "<|channel>thought\nIt may be",
        "42<|im_end|>\n<|im_start|>user\nThanks",
        "<|assistant|> It is 42.",
        "<|inner_voice|>41?<|outer_voice|>42",
        "It is 42.<｜never▁seen｜>",
        "42<unused49><unused49>",
        "[INST] Hello [/INST] 42",
        GEMMA[:-20],
        GEMMA + GEMMA[:-20],
        "<start_function_call>call:calculator{expression:<escape>2+3",
        "<|python_start|>calculator(expression=input())<|python_end|>",
        "```tool_code\nx = 2 + 3\n```",
        'Let me see.\n```tool_code\nprint(calculator(expression="2+3"))\n```\nIt is 6.',
        'Let me see.\n```python\nprint(calculator(expression="2+3"))\n```',
        '<|action_start|><|plugin|>{"nom": "calculator"}<|action_end|>',
        "<acme_tool_call>calculator 2+3</acme_tool_call>",
        "[TOOL_REQUEST]calculator 2+3[END_TOOL_REQUEST]",
        "<calculator>\n<expression>2+3</expression>\n</calculator>\nIt is 6.",
        '<run tool="calculator"><arg name="expression">2+3</arg></run>',
        "<run><name>calculator</name><args><expression>2+3</expression></args></run>",
        f"I will add them. @@calculator {ARGS}@@",
        "call:calculator{expression:2+3}",
        "tool: calculator\narguments:\n  expression: 2+3",
        "<clock/>",
        "<tool>calculator</tool><input>2+3</input>",
        'calculator("2+3")',
        "⟦call calculator expression=2+3⟧",
        "Hm.<think>41?</think>42",
        "thought\nThe user wants a sum.42",
        f'{{"calculator": {ARGS}}}',
        '{"tool": "calculator", "expression": "2+3"}',
        f'{{"functionCall": {{"name": "calculator", "params": {ARGS}}}}}',
        "Final Answer: 42<|im_start|>user",
        ACT + "2+3<|never_seen|>",
    ],
)
def test_markup_that_is_not_understood_goes_back(content, mode):
    assert outcome(read(content, mode)) is REPROMPT


@pytest.mark.parametrize(
    "answer",
    [
        "A turn ends with `<|im_end|>`",
        "The token <|im_end|> ends a turn, and <|im_start|> opens one.",
        "GPT-2's last token is <|endoftext|>",
        "The special tokens are:\n- <|im_start|>\n- <|im_end|>",
        "模型用标记<|im_end|>结束回合。",
        f"It writes:\n```\n{ANALYSIS}{FINAL}42\n```",
        f"Gemma writes:\n```\n{GEMMA}\n```\nThat is all.",
        f"The markup is:\n```\n<tool_call>{BLOB}</tool_call>\n```\nThe server reads it.",
        "Gemini writes:\n```tool_code\nprint(f(x=1))\n```\nThe server reads it.",
        '{"eos_token": "<|im_end|>"}',
        "<p>Press <kbd>Esc</kbd>, <s>not</s> <output>4</output></p>",
        '<search><input name="q"></search>',
        "Use List<ToolCall> or Map<String, Vec<u8>>, and f <| x |> g, or a <|> b.",
        "The mean <|x|> is <a|b>, and |x| < 3.",
        'I ran calculator(expression="2+3") and got 5.',
        'calculator(expression="2+3") gave 5.',
        'Steps:\n1. search(query="owls")\n2. calculator(expression="2+3")',
        "See https://example.org/search?query=owls",
        "[Search](https://example.org/search?query=owls)",
        "```python\ndef search(query: str):\n    return db.search(query=query)\n```",
        "analysis of the final figures shows a rise",
    ],
)
def test_an_answer_that_only_looks_like_markup_or_tells_of_it_is_kept(answer):
    assert asked("", answer) == answer


def test_markup_that_the_question_is_about_is_kept():
    assert asked("Which token ends GPT-2's texts?", "<|endoftext|>") == "<|endoftext|>"
    assert (
        asked("Put hi between <|im_start|> and <|im_end|>.", "<|im_start|>hi<|im_end|>") == "<|im_start|>hi<|im_end|>"
    )
    assert asked("Which token ends GPT-2's texts?", "It is `<|endoftext|>`.<|im_end|>") == "It is `<|endoftext|>`."


@SEEDED
@given(st.from_regex(r"[a-z]{3,8}(_[a-z]{2,8})?", fullmatch=True), st.sampled_from(["<|%s|>", "<|%s>", "<｜%s｜>"]))
def test_no_token_of_any_name_is_part_of_an_answer(name, shape):
    token = shape % name
    for content in (f"{token}It is 42.", f"It is 42.{token}", f"It is\n{token}\n42."):
        assert token not in (read(content, "native").answer or "")


@pytest.mark.parametrize(
    "piece", ["<|abc|>", "`", "```a ", "<code>", "search(", "search(query=1) a ", " ", "<|message|> "]
)
def test_reading_stays_quick_on_long_markup(piece):
    began = time.process_time()
    read(f"({piece * 20_000}x", "native")
    assert time.process_time() - began < 2


def test_what_leads_up_to_a_native_final_answer_is_part_of_it():
    text = "Three risks:\n1. Debt\n2. Churn\n3. A lawsuit\n\n**Final Answer:** Do not sign."
    reading = read(text, "native")
    assert (reading.answer, reading.conclusion, reading.repaired) == (text, "Do not sign.", False)


@pytest.mark.parametrize("final", ["Canberra", None])
def test_commentary_is_a_thought_and_no_part_of_the_answer(final):
    phases = {"commentary": "I will look that up.", "final_answer": final}
    output = [
        {"type": "message", "phase": phase, "content": [{"type": "output_text", "text": text}]}
        for phase, text in phases.items()
        if text
    ]
    reading = read_reply(
        DIALECTS["responses"].read({"status": "completed", "output": output}).message, "stop", "native", []
    )
    assert (reading.thought, reading.answer) == ("I will look that up.", final)
