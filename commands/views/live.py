"""A job as a person watches it. It all goes to standard error, since streamed text may yet be taken back."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from . import output
from .trail import KIND_COLOURS, KIND_WIDTH, MARGIN, NUMBER_WIDTH, print_step

if TYPE_CHECKING:
    from ...client.streaming import Event

# Streamed text is not labelled "Answer", since what begins like one may turn out to be the lead-in to a tool call.
LABELS = {"thought": "Thinking", "answer": "Writing"}


def show_live(events: Iterable["Event"], *, only_answer: bool) -> str:
    """Print events as they come. Return the committed answer if all of it was printed, and otherwise "".

    The question, a failure and an answer that was not printed are left to the caller.
    """
    view = _LiveView(only_answer)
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


class _LiveView:
    def __init__(self, only_answer: bool) -> None:
        self.committed_answer = ""
        self._only_answer = only_answer
        self._open_kind: str | None = None  # the kind of text on the unfinished line
        self._answer = ""  # the part of the answer that has been printed
        self._printed = ""  # the text printed since the last step or restart
        # Restarts since the last step have taken this text back. The next step may yet keep it as its thought.
        self._taken_back = ""
        self._must_say_taken_back = False

    def show_text(self, kind: str, text: str) -> None:
        self._say_if_taken_back()
        if kind != self._open_kind and not self._only_answer:
            self.end_line()
            if not self._printed:
                output.show("", err=True)
            label = " " * NUMBER_WIDTH + LABELS[kind].ljust(KIND_WIDTH)
            _write(click.style(label, fg=KIND_COLOURS[kind], bold=True))
        self._open_kind = kind
        self._printed += text
        if kind == "answer":
            self._answer += text
        # Every further line is indented, so streamed text cannot pass for a step.
        _write(output.safe(text).replace("\n", "\n" + self._margin))

    def restart(self) -> None:
        """Take back the text that has been streamed, since the reply is starting again."""
        self.end_line()
        self._taken_back += self._printed
        self._printed = ""
        self._answer = ""
        self._must_say_taken_back = bool(self._taken_back)

    def show_step(self, step: dict[str, Any]) -> None:
        self.end_line()
        if step["kind"] == "thought" and not self._only_answer:
            step = self._without_printed_text(step)
        self._say_if_taken_back()
        self._printed = ""
        self._taken_back = ""
        if step["kind"] == "answer":
            self.committed_answer = self._answer if self._answer == step.get("text") else ""
        elif not self._only_answer and step["kind"] not in ("question", "failure"):
            print_step(step, err=True)

    def end_line(self) -> None:
        if self._open_kind:
            self._open_kind = None
            _write("\n")

    @property
    def _margin(self) -> str:
        return "" if self._only_answer else " " * MARGIN

    def _without_printed_text(self, thought: dict[str, Any]) -> dict[str, Any]:
        """Leave out the part of a thought that was streamed, whether or not a restart came in between."""
        text = thought.get("text", "")
        after_everything = _unprinted_rest(self._taken_back + self._printed, text)
        after_last_restart = _unprinted_rest(self._printed, text)
        rest = min(after_everything, after_last_restart, key=len)
        if rest == text:
            return thought
        self._must_say_taken_back = False
        return thought | {"text": rest}

    def _say_if_taken_back(self) -> None:
        if self._must_say_taken_back:
            self._must_say_taken_back = False
            output.show(self._margin + click.style("(That was not the answer.)", dim=True), err=True)


def _unprinted_rest(printed: str, text: str) -> str:
    """Return what is left of a text once its beginning has been printed, white space aside."""
    printed = "".join(printed.split())
    whole = "".join(text.split())
    if printed.startswith(whole):
        return ""
    if not printed or not whole.startswith(printed):
        return text
    places = [place for place, character in enumerate(text) if not character.isspace()]
    return text[places[len(printed)] :]


def _write(text: str) -> None:
    click.echo(text, err=True, nl=False)
