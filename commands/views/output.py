"""Printing. Data goes to standard output and messages to standard error; no one's text can drive the terminal."""

import math
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

import click

from ...operations.phrases import first_few

# Control characters, overrides of the writing direction, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
COLOURS = {
    "answered": "green",
    "finished": "green",
    "failed": "red",
    "running": "cyan",
    "waiting": "yellow",
    "paused": "yellow",
}
MOST_NAMED_IN_A_PLAN = 12  # About this many ids fit on a line.
LONGEST_CELL = 2000
NARROWEST_CUT = 16  # of a column; a date and time just fit
redact: Callable[[str], str] = str  # replaced once the settings, and so the secrets, are known
progress_is_showing = False


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def _write(text: str, *, err: bool) -> None:
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)


def show(text: str, *, err: bool = False) -> None:
    """Print text that is already safe, and may be styled."""
    global progress_is_showing
    if progress_is_showing:
        click.echo("\r\x1b[K", err=True, nl=False)
        progress_is_showing = False
    _write(text, err=err)


def wrap(text: str, margin: int, *, err: bool = False) -> list[str]:
    """The lines of safe text. On a terminal they break between words, to fit to the right of a margin."""
    if not (sys.stderr if err else sys.stdout).isatty():
        return text.split("\n")
    import shutil

    from rich.console import Console
    from rich.text import Text

    width = max(min(shutil.get_terminal_size().columns, 120) - margin, 20)
    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width)]


def show_beside(label: str, text: str) -> None:
    """Print anyone's text after a label, which may be styled. Further lines are indented to clear the label."""
    margin = len(click.unstyle(label))
    show(label + f"\n{' ' * margin}".join(wrap(safe(text), margin)))


def say(message: str) -> None:
    lines = safe(redact(message)).split("\n")
    if sys.stderr.isatty():
        import shutil
        import textwrap

        columns = shutil.get_terminal_size().columns  # no word is broken, so that a path stays fit to copy
        lines = [textwrap.fill(line, columns, break_long_words=False, break_on_hyphens=False) for line in lines]
    show("\n".join(lines), err=True)


def say_if_cut(shown: int, found: int) -> None:
    if found > shown:
        say(f"These are the first {shown:,}. --limit shows more.")


def complain(message: str) -> None:
    say(f"Error: {message}")


def print_traceback(_kind: object, error: BaseException, _frames: object) -> None:
    """For sys.excepthook, since an error's text may quote a secret."""
    import traceback

    show(safe(redact("".join(traceback.format_exception(error)).rstrip())), err=True)


def _json(value: Any) -> bytes:
    from ...trail.encoding import encode_text

    text = encode_text(vars(value) if hasattr(value, "__dataclass_fields__") else value)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode()


def print_json(value: Any) -> None:
    click.echo(_json(value))


def print_json_list(values: Iterable[Any]) -> None:
    from ...trail.encoding import json_lines

    sys.stdout.buffer.writelines(json_lines(map(_json, values), array=True))
    sys.stdout.flush()


def print_table(headers: list[str], rows: Iterable[list[Any]], empty: str, spare: Sequence[str] = ()) -> None:
    """Numbers are aligned right. On a terminal, the widest columns are shortened to fit.

    If that is not enough, the `spare` columns go, one by one. Failing that, each row becomes a paragraph.
    """
    import shutil

    from rich.cells import cell_len, set_cell_size

    rows = list(rows)
    if not rows:
        return say(empty)
    cells = [headers, *([_cell(value) for value in row] for row in rows)]
    widths = [min(max(cell_len(row[column]) for row in cells), 80) for column in range(len(headers))]
    is_terminal = sys.stdout.isatty()
    if is_terminal:
        columns = shutil.get_terminal_size().columns
        if not (kept := _columns_that_fit(headers, widths, spare, columns)):
            return _print_records(headers, cells[1:])
        rows, cells = ([[row[column] for column in kept] for row in table] for table in (rows, cells))
        headers, widths = cells[0], [widths[column] for column in kept]
        room = columns - 2 * (len(headers) - 1)
        while sum(widths) > room:
            widths[widths.index(max(widths))] -= 1
    numeric = [any(isinstance(row[column], int | float | Decimal) for row in rows) for column in range(len(headers))]
    for number, row in enumerate(cells):
        line: list[str] = []
        for header, text, width, right in zip(headers, row, widths, numeric, strict=True):
            may_run_on = header == headers[-1] and not is_terminal
            fitted = set_cell_size(text, width - 1) + "…" if cell_len(text) > width and not may_run_on else text
            padding = " " * (width - cell_len(fitted))
            if not number or header == "STATUS":
                fitted = click.style(fitted, bold=not number, fg=COLOURS.get(text))
            line.append(padding + fitted if right else fitted + padding)
        show("  ".join(line).rstrip())


def _columns_that_fit(headers: list[str], widths: list[int], spare: Sequence[str], room: int) -> list[int]:
    for dropped in range(len(spare) + 1):
        kept = [column for column, header in enumerate(headers) if header not in spare[:dropped]]
        if sum(min(widths[column], NARROWEST_CUT) + 2 for column in kept) - 2 <= room:
            return kept
    return []


def _print_records(headers: list[str], rows: list[list[str]]) -> None:
    """A table that is too wide, as a paragraph for each row."""
    for first, *rest in rows:
        show(f"{headers[0].capitalize()} {click.style(first, bold=True)}")
        facts = [(header.lower(), text) for header, text in zip(headers[1:], rest, strict=True) if text]
        show_beside("  ", " · ".join(f"{name}: {text[:79] + '…' if len(text) > 80 else text}" for name, text in facts))


def _cell(value: Any) -> str:
    if isinstance(value, Decimal):
        return amount(value)
    text = "" if value is None else str(value)
    return safe(" ".join(text[:LONGEST_CELL].split())) + "…" * (len(text) > LONGEST_CELL)


def amount(cost: Decimal | None, currency: str = "") -> str:
    if cost is None:
        return "unknown"
    digits = f"{cost:,.2f}" if cost >= 1 else f"{Decimal(f'{cost:.3g}').normalize():f}"
    return f"{digits} {currency}".strip()


def percent(share: float) -> str:
    return f"{share:.{_decimals(min(share, 1 - share))}%}"


def points(change: float) -> str:
    return f"{change * 100:+.{_decimals(abs(change))}f}"


def _decimals(small_share: float) -> int:
    """Enough for a percentage to show it: one miss in 5,000 is not 100.0%."""
    return max(1, -math.floor(math.log10(round(small_share, 9))) - 2) if small_share > 1e-9 else 1


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    if seconds < 60:
        return f"{seconds:.3g} s" if seconds < 10 else f"{seconds:.0f} s"
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes} min {seconds} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some(items: Iterable[object]) -> str:
    return first_few(list(items), MOST_NAMED_IN_A_PLAN)
