"""Sorts a reply's text into thought and answer while it is still being written, without labels or think tags.

It reads one character at a time, so how the text was split makes no difference. It is only a preview: `reading`
decides what a whole reply means. So where it is in doubt, it stops showing.
"""

from itertools import groupby
from operator import itemgetter
from typing import Literal

from ..dialects.base import Piece
from ..snapshot import Protocol

# "restart" withdraws what has been shown as the answer.
Kind = Literal["thought", "answer", "restart"]
Shown = tuple[Kind, str]

# A marker is a label or a tag. These list them by meaning. After one that means "stop", nothing more is shown.
_LABEL_NAMES = {
    "thought": "thought 思考 想法",
    "answer": "finalanswer 最终答案 最终回答 最终回复 最后答案 最后回答 最后回复 最終答案",
    "plain_answer": "answer 答案",
    "stop": "action actioninput toolinput observation 行动 动作 操作 行动输入 动作输入 观察 观测 观察结果 观测结果",
}
_THINK_NAMES = ("think", "thinking", "thought", "reasoning", "seed:think", "mm:think", "longcat_think")
_TAG_NAMES = {
    "open": [
        *(f"<{name}>" for name in _THINK_NAMES),
        *("[think]", "◁think▷", "<|channel>thought", "<|begin_of_thought|>", "<|start_thinking|>"),
        "<|channel|>analysis<|message|>",
    ],
    "close": [
        *(f"</{name}>" for name in _THINK_NAMES),
        *("[/think]", "◁/think▷", "<channel|>", "<|end_of_thought|>", "<|end_thinking|>", "<|end|>"),
    ],
    "skip": [
        *("<|begin_of_box|>", "<|end_of_box|>", "<|start_response|>", "<|begin_of_solution|>"),
        *("<|start|>assistant", "<|channel|>final<|message|>"),
    ],
    "stop": [
        *("<tool_", "<toolcall", "<function", "<invoke", "[tool_", "```tool_", "<start_", "<end_", "<turn|>", "<eos>"),
        *("<seed:tool", "<minimax:tool", "<longcat_tool"),
    ],
}
_TOKEN_OPENINGS = ("<|", "<｜")  # Any other control token begins with one of these.
_LABELS = {f"{name}:": meaning for meaning, names in _LABEL_NAMES.items() for name in names.split()}
_LABELS["finish["] = "stop"
_TAGS = {tag: meaning for meaning, tags in _TAG_NAMES.items() for tag in tags}
_BEGINNINGS = {marker[:length] for marker in (*_LABELS, *_TAGS) for length in range(len(marker))}
# "**Action 2：**" is the label "action:".
_PLAIN = str.maketrans("：】", "::", "*_`#>-•【 \t\r\u3000.)0123456789")
_LONGEST_LABEL = 32  # Text that is held for longer than this is no label, however it is adorned.
_SENTENCE_ENDS = ".!?;。！？；，"


class LiveText:
    def __init__(self, protocol: Protocol) -> None:
        self._native = protocol == "native"
        self._section: Kind | None = "answer" if self._native else "thought"  # None once nothing more is shown
        self._labelled = False  # The section began with a label.
        self._thinking = False
        self._held = ""  # It may be the beginning of a label or a tag.
        self._previous = "\n"  # the last character before that, spaces aside
        self._closing_marks = ""  # the end of the last label's emphasis
        # Each kind that has been shown has an entry, in which white space waits until more text follows.
        self._gaps: dict[Kind, list[str]] = {}
        self._shown: list[Shown] = []

    def add(self, piece: Piece) -> list[Shown]:
        kind, text = piece
        if kind == "call":
            self._withdraw_answer()
            self._section = None
            self._held = ""
        for character in text:
            if kind == "reasoning":
                self._show("thought", character)
            else:
                self._read(character)
        return self._take()

    def finish(self) -> list[Shown]:
        if self._held.startswith(_TOKEN_OPENINGS):
            self._held = ""
        while self._held:
            self._release()
        return self._take()

    def _read(self, character: str) -> None:
        if self._section is None or (not self._held and character in self._closing_marks):
            return
        self._closing_marks = ""
        self._held += character
        tag = self._held.lower()
        label = self._as_label()
        meaning = _TAGS.get(tag) or _LABELS.get(label or "")
        if meaning and self._counts(meaning):
            self._obey(meaning)
        elif label in _BEGINNINGS or (tag[0] in "<[◁`" and tag in _BEGINNINGS):
            return  # It may yet become a marker, so it stays held.
        elif tag.startswith(_TOKEN_OPENINGS) and not self._thinking and self._previous != "`":
            self._obey("stop")
        else:
            self._release()

    def _as_label(self) -> str | None:
        """What is held, without its ornaments, if a label could stand here."""
        after_sentence = self._section == "thought" and self._previous in _SENTENCE_ENDS
        held = self._held
        if self._thinking or len(held) > _LONGEST_LABEL or not (self._previous == "\n" or after_sentence):
            return None
        if held[0] in _SENTENCE_ENDS:
            return None
        if held.lstrip().startswith(("#", "*")):  # A heading ends with its line, and needs no colon.
            held = held.replace("\n", ":")
        return held.lower().translate(_PLAIN)

    def _counts(self, meaning: str) -> bool:
        """Whether the marker that is held is used as one here, and is not just a word."""
        if self._thinking:
            return meaning == "close"
        match meaning:
            case "open":
                return self._previous == "\n"
            case "close":  # The chat template may have written the opening tag.
                return not self._labelled and self._previous not in "`\"'“"
            case "answer" if self._native and not self._labelled:  # What led up to it is part of the answer.
                return "answer" not in self._gaps
            case "skip" | "stop":
                return self._previous != "`"
            case "plain_answer":
                return not self._native and self._section == "thought" and self._previous == "\n"
        return True

    def _obey(self, meaning: str) -> None:
        if meaning == "skip":
            self._held = ""
            return
        if self._held == "<|end|>" and not self._thinking:  # Outside reasoning, it ends the message.
            meaning = "stop"
        marker = self._held.strip()
        self._held = ""
        self._previous = "\n"
        if "thought" in self._gaps:
            self._gaps["thought"] = ["\n\n"]
        if meaning in ("open", "close"):
            if meaning == "close" and not self._thinking:
                self._withdraw_answer()
            self._thinking = meaning == "open"
        elif meaning == "stop" or ("answer" in self._gaps and (self._labelled or meaning == "thought")):
            self._section = None
        else:
            self._begin_section("thought" if meaning == "thought" else "answer", marker)

    def _begin_section(self, kind: Kind, label: str) -> None:
        self._withdraw_answer()
        self._section = kind
        self._labelled = True
        if label[0] in "*_`" and label[-2] != label[0]:  # Its emphasis closes after the colon.
            self._closing_marks = label[0]
        elif label.endswith("】"):
            self._closing_marks = ":："

    def _release(self) -> None:
        """Show the first character that is held, which begins no marker. The others are read again, as they may."""
        first, *rest = self._held
        self._held = ""
        if self._section:
            self._show("thought" if self._thinking else self._section, first)
        if first not in " \t":
            self._previous = first
        for character in rest:
            self._read(character)

    def _show(self, kind: Kind, character: str) -> None:
        if not character.isspace():
            self._shown.append((kind, "".join(self._gaps.get(kind, ())) + character))
            self._gaps[kind] = []
        elif kind in self._gaps:
            self._gaps[kind].append(character)

    def _withdraw_answer(self) -> None:
        if "answer" in self._gaps:
            self._shown.append(("restart", ""))
            self._gaps.clear()

    def _take(self) -> list[Shown]:
        """What is new since the last call, with the characters of one kind joined."""
        taken: list[Shown] = []
        for kind, run in groupby(self._shown, itemgetter(0)):
            taken.append((kind, "".join(text for _, text in run)))
        self._shown = []
        return taken
