"""What the weather services share: dates, checked replies, and the wording of a report."""

import re
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from ....upstream.faults import Fault
from ....upstream.reply import Reply
from ...outcomes import ToolError
from ..queries import MOST_DOUBTFUL_TRIES
from ..service import Service

T = TypeVar("T")
When = date | timedelta | None  # a date, a number of days from the city's today, or None for now
Figure = tuple[str, float | None]  # a template such as "wind {} m/s", and its value if the service has one
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1, "前天": -2, "昨天": -1, "今天": 0, "明天": 1, "后天": 2}


def read_date(text: str) -> When:
    text = text.strip().lower()
    if text in ("", "now", "现在"):
        return None
    if text in _DAYS_FROM_TODAY:
        return timedelta(_DAYS_FROM_TODAY[text])
    with_hyphens = re.sub("[/年月]", "-", text).rstrip("日号")
    try:
        return datetime.strptime(with_hyphens, "%Y-%m-%d").date()
    except ValueError:
        raise ToolError("date must be YYYY-MM-DD, today, tomorrow or yesterday.") from None


def today_in(zone: tzinfo = UTC) -> date:
    return datetime.now(zone).date()


async def get_json(service: Service, url: str, shape: type[T]) -> T:
    """Fetch a reply, and check that it has this shape."""

    def read(reply: Reply) -> T:
        try:
            return TypeAdapter(shape).validate_json(reply.body)
        except ValidationError:
            message = "the weather service's reply cannot be read"
            raise Fault("transient", message, most_tries=MOST_DOUBTFUL_TRIES) from None

    return await service.fetch("GET", url, read)


def no_such_city(city: str) -> str:
    return f"No place named {city!r} was found. Try the city's name alone, or in English."


def report(place: list[str], when: str, sky: str | None, *figures: Figure) -> str:
    """Word a report. `place` is a city with its region and country, any of which may be empty or the same."""
    facts = [template.format(f"{round(value, 1):g}") for template, value in figures if value is not None]
    if not facts:
        raise ToolError(f"The service has no weather data for {when}.")
    if sky:
        facts.insert(0, sky)
    names = dict.fromkeys(name for name in place if name)
    return f"{', '.join(names)}, {when}: {', '.join(facts)}."
