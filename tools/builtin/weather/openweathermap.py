"""Weather from OpenWeatherMap's free plan: now, and five days ahead."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from statistics import mode
from typing import Annotated, Any

from pydantic import Field

from ...outcomes import ToolError
from ..service import Service
from .forecasts import When, get_json, no_such_city, report, today_in

SECONDS_A_DAY = 24 * 60 * 60
_PROBE_PLACE = {"lat": 51.5, "lon": 0}  # London

_Offset = Annotated[int, Field(gt=-SECONDS_A_DAY, lt=SECONDS_A_DAY)]  # seconds east of UTC


# The fields of these classes have the names that the service's replies use.
@dataclass
class _Location:
    name: str
    lat: float
    lon: float
    state: str = ""
    country: str = ""


@dataclass
class _Air:
    temp: float
    feels_like: float | None = None
    humidity: float | None = None


@dataclass
class _Sky:
    description: str


@dataclass
class _Conditions:
    dt: datetime
    main: _Air
    weather: Annotated[list[_Sky], Field(min_length=1)]
    wind: dict[str, float] = field(default_factory=dict)
    pop: float = 0  # the probability of precipitation
    timezone: _Offset = 0


@dataclass
class _City:
    timezone: _Offset


@dataclass
class _Forecast:
    city: _City
    list: Annotated[list[_Conditions], Field(min_length=1)]


async def openweathermap(service: Service, city: str, when: When) -> str:
    # This reply is a list, which the probe's usual reader would refuse.
    service.probe_at(_url(service, "/geo/1.0/direct", {"q": "London", "limit": 1}), lambda reply: None)
    places = await get_json(service, _url(service, "/geo/1.0/direct", {"q": city, "limit": 1}), list[_Location])
    if not places:
        return no_such_city(city)
    place = places[0]
    names = [place.name, place.state, place.country]
    path = "/data/2.5/weather" if when is None else "/data/2.5/forecast"
    url = _url(service, path, {"lat": place.lat, "lon": place.lon, "units": "metric"})
    service.probe_at(_url(service, path, _PROBE_PLACE))
    if when is None:
        return _report_now(names, await get_json(service, url, _Conditions))
    return _report_day(names, await get_json(service, url, _Forecast), when)


def _report_now(names: list[str], now: _Conditions) -> str:
    local_time = now.dt.astimezone(timezone(timedelta(seconds=now.timezone)))
    return report(
        names,
        f"at {local_time:%Y-%m-%d %H:%M} local time",
        now.weather[0].description,
        ("{} °C", now.main.temp),
        ("feels like {} °C", now.main.feels_like),
        ("humidity {}%", now.main.humidity),
        ("wind {} m/s", now.wind.get("speed")),
    )


def _report_day(names: list[str], forecast: _Forecast, when: date | timedelta) -> str:
    """The forecast comes in slots of three hours, which may cover only part of the day."""
    zone = timezone(timedelta(seconds=forecast.city.timezone))
    day = today_in(zone) + when if isinstance(when, timedelta) else when
    slots = [slot for slot in forecast.list if slot.dt.astimezone(zone).date() == day]
    if not slots:
        first_day = forecast.list[0].dt.astimezone(zone).date()
        last_day = forecast.list[-1].dt.astimezone(zone).date()
        raise ToolError(f"This service has no past weather, and forecasts from {first_day} to {last_day}.")
    start = slots[0].dt.astimezone(zone)
    end = slots[-1].dt.astimezone(zone)
    return report(
        names,
        f"{day} (forecast, {start:%H:%M} to {end:%H:%M})",
        mode(slot.weather[0].description for slot in slots),
        ("low {} °C", min(slot.main.temp for slot in slots)),
        ("high {} °C", max(slot.main.temp for slot in slots)),
        ("chance of precipitation {}%", 100 * max(slot.pop for slot in slots)),
    )


def _url(service: Service, path: str, query: dict[str, Any]) -> str:
    """The address holds the key, so it must never be put in a message."""
    return service.provider.url(path, query | {"appid": service.provider.api_key})
