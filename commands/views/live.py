"""A job as a person watches it. It all goes to standard error, since streamed text may yet be taken back."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from . import output
from .trail import COLOURS, MARGIN, print_step

if TYPE_CHECKING:
    from ...client.streaming import Event

# Not "Answer": what begins like one may turn out to be the lead-in to a tool call.
LABELS = {"thought": "Thinking", "answer": "Writing"}


def show_live(events: Iterable["Event"], *, only_answer: bool) -> str:
    """Print events as they come. Returns the committed answer if all of it was printed, and otherwise "".

    The question, a failure and an answer that was not printed are left to the caller.
    """
    view = _View(only_answer)
    try:
        for event in events:
            if event.step:
                view.show_step(event.step)
            elif event.kind == "restart":
                view.restart()
            elif event.kind == "answer" or not only_answer:
                view.show_text(event.kind, event.text)
    finally:
        view.end_line()
    return view.committed_answer


class _View:
    def __init__(self, only_answer: bool) -> None:
        self.committed_answer = ""
        self._only_answer = only_answer
        self._open: str | None = None  # the kind of text on the unfinished line
        self._answer = ""
        self._printed = ""  # since the last step or restart
        self._voided = ""  # by restarts since the last step, which may yet keep the text as its thought
        self._owes_note = False  # that text was voided

    def show_text(self, kind: str, text: str) -> None:
        self._mark_voided()
        if kind != self._open and not self._only_answer:
            self.end_line()
            if not self._printed:
                output.show("", err=True)
            _write(click.style(f"    {LABELS[kind]:{MARGIN - 4}}", fg=COLOURS[kind], bold=True))
        self._open = kind
        self._printed += text
        self._answer += text if kind == "answer" else ""
        # Every further line is indented, so streamed text cannot pass for a step.
        _write(output.safe(text).replace("\n", "\n" + self._margin))

    def restart(self) -> None:
        self.end_line()
        self._voided, self._printed, self._answer = self._voided + self._printed, "", ""
        self._owes_note = bool(self._voided)

    def show_step(self, step: dict[str, Any]) -> None:
        self.end_line()
        if step["kind"] == "thought" and not self._only_answer:
            text = step.get("text", "")
            rest = min(_without(self._voided + self._printed, text), _without(self._printed, text), key=len)
            if rest != text:
                step, self._owes_note = step | {"text": rest}, False
        self._mark_voided()
        self._printed = self._voided = ""
        if step["kind"] == "answer":
            self.committed_answer = self._answer if self._answer == step.get("text") else ""
        elif not self._only_answer and step["kind"] not in ("question", "failure"):
            print_step(step, err=True)

    def end_line(self) -> None:
        if self._open:
            self._open = None
            _write("\n")

    @property
    def _margin(self) -> str:
        return "" if self._only_answer else " " * MARGIN

    def _mark_voided(self) -> None:
        if self._owes_note:
            self._owes_note = False
            output.show(self._margin + click.style("(That was not the answer.)", dim=True), err=True)


def _without(printed: str, text: str) -> str:
    """What is left of a text once its beginning has been printed, white space aside."""
    printed, whole = "".join(printed.split()), "".join(text.split())
    if printed.startswith(whole):
        return ""
    if not printed or not whole.startswith(printed):
        return text
    places = [place for place, character in enumerate(text) if not character.isspace()]
    return text[places[len(printed)] :]


def _write(text: str) -> None:
    click.echo(text, err=True, nl=False)
