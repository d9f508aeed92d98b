"""What the weather services share: dates, checked replies, and the wording of a report."""

import re
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from ....upstream.faults import Fault
from ....upstream.reply import Reply
from ...outcomes import ToolError
from ..service import Service

T = TypeVar("T")
When = date | timedelta | None  # a date, days from the city's today, or now
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1, "前天": -2, "昨天": -1, "今天": 0, "明天": 1, "后天": 2}


def read_date(text: str) -> When:
    text = text.strip().lower()
    if text in ("", "now", "现在"):
        return None
    if text in _DAYS_FROM_TODAY:
        return timedelta(_DAYS_FROM_TODAY[text])
    try:
        return datetime.strptime(re.sub("[/年月]", "-", text).rstrip("日号"), "%Y-%m-%d").date()
    except ValueError:
        raise ToolError("date must be YYYY-MM-DD, today, tomorrow or yesterday.") from None


def today_in(zone: tzinfo = UTC) -> date:
    return datetime.now(zone).date()


async def ask(service: Service, url: str, shape: type[T]) -> T:
    def read(reply: Reply) -> T:
        try:
            return TypeAdapter(shape).validate_json(reply.body)
        except ValidationError:
            raise Fault("transient", "the weather service's reply cannot be read", most_tries=3) from None

    return await service.fetch("GET", url, read)


def no_such_city(city: str) -> str:
    return f"No place named {city!r} was found. Try the city's name alone, or in English."


def report(place: list[str], when: str, sky: str | None, *figures: tuple[str, float | None]) -> str:
    """Each figure is a template and its value. One that the service lacks is left out."""
    known = [template.format(f"{round(value, 1):g}") for template, value in figures if value is not None]
    if not known:
        raise ToolError(f"The service has no weather data for {when}.")
    return f"{', '.join(dict.fromkeys(filter(None, place)))}, {when}: {', '.join(filter(None, [sky, *known]))}."
