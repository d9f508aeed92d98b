"""Reading the values of options: counts, lists, times and COLUMN=VALUE pairs."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any

import click

MAX_COUNT = 10**9  # This is far above real use, and fits a Postgres integer.
WITH_THOUSANDS_SEPARATORS = re.compile(r"\d{1,3}(,\d{3})+")
AGE = re.compile(r"(?P<number>\d+)(?P<unit>[smhd])")
AGE_UNITS = {"s": timedelta(seconds=1), "m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1)}


class Count(click.ParamType):
    """An integer within bounds. click's IntRange would put the bounds in the help, as [1<=x<=1000000000]."""

    name = "integer"

    def __init__(self, least: int, most: int = MAX_COUNT) -> None:
        self.least = least
        self.most = most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if WITH_THOUSANDS_SEPARATORS.fullmatch(str(value)):  # reactq prints counts so, and users paste them back.
            value = value.replace(",", "")
        number = click.INT.convert(value, param, ctx)
        if not self.least <= number <= self.most:
            self.fail(f"give a number from {self.least} to {self.most:,}", param, ctx)
        return number


POSITIVE = Count(1)


def parse_list(_context: click.Context, _parameter: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    return [part.strip() for part in text.split(",") if part.strip()]


def parse_time(_context: click.Context, _parameter: click.Parameter, text: str | None) -> datetime | None:
    """An empty value, as from an unset shell variable, is refused. As no filter, it would select every job."""
    if text is None:
        return None
    try:
        if age := AGE.fullmatch(text):
            return datetime.now(UTC) - int(age["number"]) * AGE_UNITS[age["unit"]]
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise click.BadParameter("give a time such as 2027-01-31T18:00, or an age such as 30m, 2h or 7d") from None


def parse_pairs(_context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("give it as COLUMN=VALUE")
    values: dict[str, str] = {}
    for pair in pairs:
        column, _, value = pair.partition("=")
        if column in values and values[column] != value:
            raise click.BadParameter(f"the column {column!r} was given more than one value; give it one")
        values[column] = value
    return values
