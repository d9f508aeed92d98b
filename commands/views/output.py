"""Printing. Data goes to standard output and messages to standard error. No one's text can drive the terminal."""

import dataclasses
import re
import shutil
import sys
import textwrap
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from .. import deferred

# This matches control characters, overrides of the writing direction, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CLEAR_TO_END_OF_LINE = "\x1b[K"
STATUS_COLOURS = {
    "answered": "green",
    "finished": "green",
    "failed": "red",
    "running": "cyan",
    "waiting": "yellow",
    "paused": "yellow",
}
MAX_TEXT_WIDTH = 120  # Longer lines are hard to read, however wide the terminal is.
MIN_TEXT_WIDTH = 20  # Narrower text would break most words.
ROOMY_TERMINAL_WIDTH = 80  # Below this, views give up their lesser parts.

redact: Callable[[str], str] = str  # `open_client` replaces this once the settings, and so the secrets, are known.
_progress_is_showing = False


def safe(text: str) -> str:
    """Return the text with whatever a terminal would act on written as an escape."""
    return _UNSAFE.sub(_python_escape, text.replace("\r\n", "\n"))


def _python_escape(character: re.Match[str]) -> str:
    return character[0].encode("unicode_escape").decode()


def shorten(text: str, most: int) -> str:
    """Return at most `most` characters, with an ellipsis where the text is cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def terminal_width() -> int:
    return shutil.get_terminal_size().columns


def can_ask() -> bool:
    """Whether a person is there to see a question and answer it."""
    return sys.stdin.isatty() and sys.stderr.isatty()


def show(text: str, *, err: bool = False) -> None:
    """Print text that is already safe, and may be styled."""
    global _progress_is_showing
    if _progress_is_showing:
        click.echo(f"\r{_CLEAR_TO_END_OF_LINE}", err=True, nl=False)
        _progress_is_showing = False
    stream = sys.stderr if err else sys.stdout
    encoding = getattr(stream, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)


def show_progress(line: str) -> None:
    """Draw a line on the terminal that the next one, or any other output, replaces."""
    global _progress_is_showing
    click.echo(f"\r{line}{_CLEAR_TO_END_OF_LINE}", err=True, nl=False)
    _progress_is_showing = True


def wrap(text: str, margin: int, *, err: bool = False) -> list[str]:
    """Split safe text into lines. On a terminal they break between words, to fit to the right of a margin."""
    stream = sys.stderr if err else sys.stdout
    if not stream.isatty():
        return text.split("\n")
    # rich is too slow to import for --help. Unlike textwrap, it knows that a Chinese character takes two cells.
    from rich.console import Console
    from rich.text import Text

    width = max(min(terminal_width(), MAX_TEXT_WIDTH) - margin, MIN_TEXT_WIDTH)
    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width)]


def beside(label: str, text: str) -> str:
    """Lay out anyone's text after a label, which may be styled. Further lines are indented to clear the label."""
    margin = len(click.unstyle(label))
    line_break = "\n" + " " * margin
    return label + line_break.join(wrap(safe(text), margin))


def show_beside(label: str, text: str) -> None:
    show(beside(label, text))


def show_paragraph(text: str) -> None:
    show_beside("", text)


def say(message: str) -> None:
    """Print a message for the user, on standard error and without secrets."""
    lines = safe(redact(message)).split("\n")
    if sys.stderr.isatty():
        # No word is broken, so that a path stays fit to copy.
        wrapper = textwrap.TextWrapper(terminal_width(), break_long_words=False, break_on_hyphens=False)
        lines = [wrapper.fill(line) for line in lines]
    show("\n".join(lines), err=True)


def say_if_cut(shown: int, found: int) -> None:
    if found > shown:
        say(f"These are the first {shown:,}. --limit shows more.")


def say_written(path: Path | None, as_json: bool) -> None:
    """Say where a file went. There is no path if it went to standard output."""
    if path is None:
        return
    if as_json:
        print_json({"path": str(path)})
    else:
        say(f"Wrote {path}.")


def complain(message: str) -> None:
    say(f"Error: {message}")


def print_traceback(_kind: object, error: BaseException, _frames: object) -> None:
    """This replaces `sys.excepthook`, since an error's text may quote a secret."""
    text = "".join(traceback.format_exception(error)).rstrip()
    show(safe(redact(text)), err=True)


def print_json(value: Any) -> None:
    click.echo(_json(value))


def print_json_list(values: Iterable[Any]) -> None:
    """Print an array as its values come, one on each line."""
    sys.stdout.buffer.writelines(deferred.json_array_lines(map(_json, values)))
    sys.stdout.flush()


def _json(value: Any) -> bytes:
    if hasattr(value, "to_json"):  # A batch has fields that are not for printing.
        value = value.to_json()
    elif dataclasses.is_dataclass(value):
        value = vars(value)
    return _UNSAFE.sub(_json_escape, deferred.encode_json(value)).encode()


def _json_escape(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"
