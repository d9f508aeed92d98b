"""What is shown of a reply while it is written, however it is split."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reactq.agent.parsing.live_text import LiveText
from reactq.client.streaming import Event, ShownText
from reactq.commands.views.live import show_live
from reactq.trail.redaction import Redactor
from reactq.upstream.replies.live_feed import FeedEntry

CASES = [
    ("text", "Thought: It is 6 * 7.\nFinal Answer: 42\n", "It is 6 * 7.", "42"),
    ("text", "思考：我知道了。\n最终答案：四十二", "我知道了。", "四十二"),
    ("text", "【思考】好。最终答案: 晴", "好。", "晴"),
    ("text", "**Thought:** Easy. **Final Answer**: **42** it is", "Easy.", "**42** it is"),
    ("text", "## Thought\nEasy\r\n## Final Answer\n- one\n- two", "Easy", "- one\n- two"),
    ("text", "Thought 1: Sum.\nAction 1: calculator\nObservation: 4\nFinal Answer: 4", "Sum.", ""),
    ("text", "思考：查。\n行动：search\n行动输入：x\n最终答案：假", "查。", ""),
    (
        "text",
        "<think>Action: no\nFinal Answer: no</think>\nAnswer: yes<|im_end|>",
        "Action: no\nFinal Answer: no",
        "yes",
    ),
    ("text", "Thought: the final answer: is near\nFinal Answer: Fin", "the final answer: is near", "Fin"),
    ("native", "<think>\nHmm.\n</think>\n\nA < B, so [1] wins.", "Hmm.", "A < B, so [1] wins."),
    ("native", "Use `<think>` and `</think>`.\nAnswer: tags", "", "Use `<think>` and `</think>`.\nAnswer: tags"),
    ("native", "Hmm.\n</think>\n42", "", "42"),
    ("native", "So.\n**Final Answer:** 42", "", "So.\n**Final Answer:** 42"),
    ("native", "Final Answer: 42", "", "42"),
    (
        "native",
        "<|channel|>analysis<|message|>Hmm.<|end|><|start|>assistant<|channel|>final<|message|>42<|return|>",
        "Hmm.",
        "42",
    ),
    ("native", "<|channel>thought\nHmm.<channel|>42<turn|>", "Hmm.", "42"),
    ("native", "<mm:think>Hmm.</mm:think>It is <|begin_of_box|>42<|end_of_box|>.<|end|>", "Hmm.", "It is 42."),
    ("native", "<|tool_call>call:calculator{}<tool_call|>", "", ""),
    ("native", "```tool_code\nprint(calculator())\n```", "", ""),
    ("native", "Use `<|im_end|>`.\n```sh\nls\n```", "", "Use `<|im_end|>`.\n```sh\nls\n```"),
    ("native", "Thought: So.\nFinal Answer: 42", "So.", "42"),
    ("native", '<tool_call>{"name": "calculator"}</tool_call> It is 4.', "", ""),
]


def shown(protocol, pieces):
    live, texts = LiveText(protocol), {"thought": "", "answer": ""}
    for kind, text in [*(each for piece in pieces for each in live.add(piece)), *live.finish()]:
        texts = {"thought": "", "answer": ""} if kind == "restart" else texts | {kind: texts[kind] + text}
    return texts["thought"], texts["answer"]


def cut_up(data, text):
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)))))
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


@pytest.mark.parametrize(("protocol", "text", "thought", "answer"), CASES)
def test_labels_and_tags_are_removed_wherever_the_text_is_cut(protocol, text, thought, answer):
    for cut in range(len(text)):
        assert shown(protocol, [("content", text[:cut]), ("content", text[cut:])]) == (thought, answer)


WORDS = [
    "Thought:",
    "Final",
    " Answer",
    ":",
    "Action",
    "最终",
    "答案：",
    "<think>",
    "</think>",
    "\n",
    " ",
    "*",
    ".",
    "x",
]


@given(st.sampled_from(["text", "native"]), st.lists(st.sampled_from(WORDS) | st.text(max_size=2)), st.data())
def test_no_splitting_changes_what_is_shown(protocol, words, data):
    text = "".join(words)
    assert shown(protocol, [("content", bit) for bit in cut_up(data, text)]) == shown(protocol, [("content", text)])


def test_a_native_call_takes_back_what_looked_like_an_answer():
    live = LiveText("native")
    assert live.add(("reasoning", "Hmm.")) + live.add(("content", "I see")) == [
        ("thought", "Hmm."),
        ("answer", "I see"),
    ]
    assert live.add(("call", "")) + live.add(("content", "more")) + live.finish() == [("restart", "")]


@given(st.lists(st.sampled_from(["sk-12345sk", "sk-12345sk-long", "sk-123", "s", " "])), st.data())
def test_text_that_is_redacted_in_pieces_is_redacted_as_if_whole(words, data):
    redactor, text = Redactor({}, ["sk-12345sk", "sk-12345sk-long"]), "".join(words)
    held = sent = ""
    for bit in cut_up(data, text):
        held += bit
        cut = redactor.safe_cut(held)
        sent, held = sent + redactor.text(held[:cut]), held[cut:]
    assert sent + redactor.text(held) == redactor.text(text)


def test_a_preview_is_made_to_agree_with_the_committed_answer():
    def events(entries, answer, attempt=1):
        preview, later = ShownText(), [{"kind": "answer", "text": answer}] if answer else []
        found = [*preview.add([FeedEntry(who, 1, number, "answer", text) for who, number, text in entries])]
        found += preview.settle({"kind": "thought", "attempt": attempt}, later)
        return [event.text or event.kind for event in found]

    assert events([], "abc") == ["abc"]
    assert events([(1, 0, "a"), (1, 2, "c")], "abc") == ["a", "bc"]  # Redis lost a piece
    assert events([(1, 0, "x"), (2, 0, "a"), (1, 1, "y")], "ab", attempt=2) == ["x", "restart", "a", "b"]
    assert events([(1, 0, "a**")], "a") == ["a**", "restart", "a"]
    assert events([(1, 0, "cut of")], None) == ["cut of", "restart"]


def step(kind, text):
    return Event("step", step={"seq": 1, "kind": kind, "text": text, "model": "lab:m", "attempt": 1})


@pytest.mark.parametrize("only_answer", [False, True])
def test_the_view_prints_each_text_once_and_safely(capsys, only_answer):
    events = [Event("thought", "Hmm."), Event("answer", "Let me"), Event("restart")]
    events += [step("thought", "Hmm.\n\nLet me see."), step("observation", "seen")]
    events += [Event("thought", "Known."), Event("answer", "4\x1b[2J"), Event("answer", "\n2")]
    events += [step("thought", "Known."), step("answer", "4\x1b[2J\n2")]
    assert show_live(events, only_answer=only_answer) == "4\x1b[2J\n2"
    out, err = capsys.readouterr()
    assert out == ""
    if only_answer:
        assert err == "Let me\n(That was not the answer.)\n4\\x1b[2J\n2\n"
    else:
        assert [err.count(text) for text in ("Hmm.", "Let me", "see.", "seen", "Known.", "not the")] == [1] * 5 + [0]
        assert f"4\\x1b[2J\n{' ' * 17}2\n" in err
    assert show_live(events[:-1], only_answer=only_answer) == ""
