"""Tables keep one line for each record, and nobody's text can drive the terminal."""

import sys

import click
import pytest
from rich.cells import cell_len

from reactq.commands.views.tables import print_table


@pytest.fixture
def printed(capsys, monkeypatch):
    def print_and_read(headers, rows, *, terminal_width=None, spare=()):
        monkeypatch.setenv("COLUMNS", str(terminal_width or 20))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal_width is not None)
        print_table(headers, rows, "", spare)
        return capsys.readouterr().out.splitlines()

    return print_and_read


def test_a_piped_table_aligns_numbers_right_and_has_one_line_a_record(printed):
    lines = printed(["JOB", "STATUS", "TEXT"], [[7, "failed", "two\nlines"], [1234, "queued", None]])
    assert lines == [" JOB  STATUS  TEXT", "   7  failed  two lines", "1234  queued"]


def test_a_pipe_gets_no_colour_even_if_the_environment_forces_it(printed, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert printed(["STATUS"], [["failed"]]) == ["STATUS", "failed"]


def test_markup_and_control_codes_are_shown_and_not_obeyed(printed):
    assert printed(["TEXT"], [["[red]:smile:\x1b[2J"]])[1] == "[red]:smile:\\x1b[2J"


def test_a_pipe_cuts_every_long_column_but_the_last(printed):
    assert printed(["A", "B"], [["a" * 100, "b" * 100]])[1] == f"{'a' * 79}…  {'b' * 100}"


def test_a_terminal_cuts_the_widest_column_by_its_cells(printed):
    _, row = map(click.unstyle, printed(["ID", "TEXT", "END"], [["b1", "北京" * 30, "end"]], terminal_width=40))
    assert cell_len(row) == 40
    assert row.startswith("b1  北京")
    assert row.endswith("…  end")


def test_a_narrow_terminal_leaves_out_a_spare_column(printed):
    header, _ = printed(["A", "B", "C"], [["a" * 16, "b" * 16, "c" * 16]], terminal_width=40, spare=["B"])
    assert click.unstyle(header).split() == ["A", "C"]
