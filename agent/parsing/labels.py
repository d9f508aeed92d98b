"""Cut a reply into its Thought, Action, Action Input, Observation and Final Answer sections."""

import re
from dataclasses import dataclass

_INPUT = r"(?:action|tool)[ _-]?input|(?:行动|动作|操作|工具)(?:输入|参数)"
_NAMES = {
    "thought": r"thought|思考|想法",
    "input": _INPUT,
    "action": r"action|行动|动作|操作",
    "observation": r"observation|观[察测](?:结果)?",
    "answer": r"final[ _]?answer|最[终后](?:答案|回答|回复)|最終答案",
    # These are everyday words too, so they count in fewer places.
    "plain_input": r"input|arguments|args|parameters|输入|参数",
    "plain_answer": r"answer|答案",
}
_LABEL = re.compile(
    # It may follow a fence, or the mark of a heading, a quotation or a list.
    r"(?P<line>^[ \t\u3000]*+(?:```|(?P<heading>#{1,6}) *+|> *+|[-*•] ++|\d{1,2}[.)] ++)?|(?<![a-z]))"
    # Emphasis may open before the name, and close before the colon or after it.
    r"(?P<mark>\*{1,3}|__?|`|【)?"
    rf"(?:{'|'.join(f'(?P<{kind}>{names})' for kind, names in _NAMES.items())})"
    r"(?: ?\d{1,3}(?: input)?)?"  # as in "Action 2" and "Action 2 Input"
    r"(?P<closed>(?P=mark)|】)?"
    r"(?:[ \t]*+(?P<colon>[:：])(?P<closed_late>(?P=mark))?|(?<=】)|(?=[ \t\r]*+\n))"
    # The ReAct paper's Finish[...] is an action without a label.
    r"|^(?P<finish>)(?=finish\[)",
    re.IGNORECASE | re.MULTILINE,
)
_NAME_THEN_INPUT = re.compile(rf"[^\n:：]{{1,80}}?\n?[*_]{{0,2}}(?:{_INPUT})", re.IGNORECASE)
_NAME_THEN_BRACKET = re.compile(r" ?[\w.-]{1,64}[\[(]")
_SENTENCE_ENDS = tuple(".!?;。！？；，")
_NEARBY = 8  # This many characters before a label are enough to see how the sentence before it ends.
_NOTHING_MORE = re.compile(r"\s*+\Z")
_OPENS_FENCE = re.compile(r"\s*+```")
# This is what a stop sequence leaves of the next label, in any of its styles.
STOP_FRAGMENT = r"[ \t*#>_-]*+(?:O|Ob|Obs|Obse|Obser|Observ|Observa|Observat|Observati|Observatio|Observation|观察?)?"
_LAST_LINE_FRAGMENT = re.compile(rf"\n{STOP_FRAGMENT}(?:(?<=[n察]) ?\d++)?\Z")


@dataclass(frozen=True)
class Section:
    kind: str  # "prose" before the first label, then "thought", "action", "input", "observation" or "answer"
    start: int  # of its label
    body: str
    fenced: bool  # Its label stands inside a code fence.
    plain: bool  # Its label is an everyday word, such as "Input".


def split(text: str, plain_answers: bool = False) -> list[Section]:
    """The first section is always the prose before any label. An answer is last, and runs to the end of the text."""
    labels = [label for label in _LABEL.finditer(text) if _is_punctuated(label)]
    last_decision = max((label.start() for label in labels if _is_decision(text, label)), default=-1)
    sections: list[Section] = []
    # These describe the section that is being read.
    kind = "prose"
    current: re.Match[str] | None = None  # its label
    fenced = False
    skip_to = 0
    for label in labels:
        found = _kind(label)
        if label.start() < skip_to or not _counts(text, label, kind, current):
            continue
        if found == "plain_answer" and not plain_answers:
            continue
        # An answer in an everyday word, or in the middle of a line, does not count if a clearer label follows it.
        is_tentative = found == "plain_answer" or (found == "answer" and not _starts_line(text, label))
        if is_tentative and label.start() < last_decision:
            continue
        sections.append(_section(text, kind, current, label.start(), fenced))
        fences = text.count("```", current.end() if current else 0, label.end())
        if fences % 2 == 1:
            fenced = not fenced
        kind = found.removeprefix("plain_")
        current = label
        if kind == "answer":
            break
        if kind == "input" and (fence := _OPENS_FENCE.match(text, label.end())):
            skip_to = text.find("```", fence.end())  # Code may hold lines that look like labels.
    return [*sections, _section(text, kind, current, len(text), fenced)]


def _kind(label: re.Match[str]) -> str:
    if label["action"] and "input" in label[0].lower():  # It is a label such as "Action 2 Input".
        return "input"
    return next((kind for kind in _NAMES if label[kind]), "action")


def _is_punctuated(label: re.Match[str]) -> bool:
    return bool(label["colon"] or label["heading"] or label["closed"] or label["finish"] is not None)


def _starts_line(text: str, label: re.Match[str]) -> bool:
    return label.start() == 0 or text[label.start() - 1] == "\n"


def _is_decision(text: str, label: re.Match[str]) -> bool:
    return _starts_line(text, label) and _kind(label) in ("action", "answer")


def _counts(text: str, label: re.Match[str], within: str, current: re.Match[str] | None) -> bool:
    """Whether this is a label, and not a word of the section that it stands in."""
    kind = _kind(label)
    if kind.endswith("input") and within == "action":
        return kind == "input" or _starts_line(text, label)
    if kind == "plain_input" or (kind in ("input", "plain_answer") and within == "input"):
        return False
    if _starts_line(text, label):
        return True
    # In the middle of a line, it must follow on from its section.
    before = text[max(0, label.start() - _NEARBY) : label.start()].rstrip()
    match within, kind:
        case "thought", "action":
            bracketed = before.endswith(_SENTENCE_ENDS) and _NAME_THEN_BRACKET.match(text, label.end())
            return bool(bracketed or _NAME_THEN_INPUT.match(text, label.end()))
        case "thought", "answer":
            return before.endswith(_SENTENCE_ENDS)
        case "action", "answer":
            return before.lower().endswith((*_SENTENCE_ENDS, ":", "：", "none"))
        case "action" | "input", "observation":
            all_on_one_line = current is not None and not _starts_line(text, current)
            return all_on_one_line or before.endswith(("}", "]")) or bool(_NOTHING_MORE.match(text, label.end()))
    return False


def _section(text: str, kind: str, label: re.Match[str] | None, end: int, fenced: bool) -> Section:
    body = text[label.end() if label else 0 : end].rstrip()
    if kind in ("action", "input"):
        body = _LAST_LINE_FRAGMENT.sub("", body)
    body = _without_outer_fence(body.strip(), kind, fenced)
    if label and label["mark"] and not (label["closed"] or label["closed_late"]):
        body = _without_closing_mark(body, label["mark"])
    plain = label is not None and _kind(label).startswith("plain")
    return Section(kind, label.start() if label else 0, body.strip(), fenced, plain)


def _without_closing_mark(body: str, mark: str) -> str:
    """Emphasis that a label leaves open closes with the first line or with the body, as in **Final Answer: 42**."""
    first, newline, rest = body.partition("\n")
    if first.rstrip().endswith(mark):
        return first.rstrip().removesuffix(mark) + newline + rest
    return body.removesuffix(mark)


def _without_outer_fence(body: str, kind: str, fenced: bool) -> str:
    """Drop the edge of a fence that surrounds labels. A fence that opens and closes in the body is the body's own."""
    if fenced and kind == "input" and not body.startswith("```"):
        return body.partition("```")[0].rstrip()
    if body.count("```") % 2 == 0:
        return body
    before, _, after = body.rpartition("```")
    is_last_line = (before.endswith("\n") or not before) and not after
    opens_next_section = kind in ("prose", "thought") and "\n" not in after
    if fenced or is_last_line or opens_next_section:
        return before.rstrip("`").rstrip()
    return body
