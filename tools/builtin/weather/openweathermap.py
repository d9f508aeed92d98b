"""Weather from OpenWeatherMap's free plan: now, and five days ahead."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from statistics import mode
from typing import Annotated, Any

from pydantic import Field

from ...outcomes import ToolError
from ..service import Service
from .forecasts import When, ask, no_such_city, report, today_in

_Offset = Annotated[int, Field(gt=-86400, lt=86400)]  # seconds east of UTC

_PROBE_PLACE = {"lat": 51.5, "lon": 0}


@dataclass
class _Place:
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
class _Reading:
    dt: datetime
    main: _Air
    weather: Annotated[list[_Sky], Field(min_length=1)]
    wind: dict[str, float] = field(default_factory=dict)
    pop: float = 0
    timezone: _Offset = 0


@dataclass
class _City:
    timezone: _Offset


@dataclass
class _Forecast:
    city: _City
    list: Annotated[list[_Reading], Field(min_length=1)]


async def openweathermap(service: Service, city: str, when: When) -> str:
    service.probe_at(_url(service, "/geo/1.0/direct", {"q": "London", "limit": 1}), lambda reply: None)
    places = await ask(service, _url(service, "/geo/1.0/direct", {"q": city, "limit": 1}), list[_Place])
    if not places:
        return no_such_city(city)
    place = places[0]
    names, query = [place.name, place.state, place.country], {"lat": place.lat, "lon": place.lon, "units": "metric"}
    service.probe_at(_url(service, "/data/2.5/weather" if when is None else "/data/2.5/forecast", _PROBE_PLACE))
    if when is None:
        return _now(names, await ask(service, _url(service, "/data/2.5/weather", query), _Reading))
    forecast = await ask(service, _url(service, "/data/2.5/forecast", query), _Forecast)
    zone = timezone(timedelta(seconds=forecast.city.timezone))
    day = today_in(zone) + when if isinstance(when, timedelta) else when
    slots = [slot for slot in forecast.list if slot.dt.astimezone(zone).date() == day]
    if not slots:
        first, last = (forecast.list[end].dt.astimezone(zone).date() for end in (0, -1))
        raise ToolError(f"This service has no past weather, and forecasts from {first} to {last}.")
    hours = " to ".join(f"{slots[end].dt.astimezone(zone):%H:%M}" for end in (0, -1))  # it may be part of the day
    return report(
        names,
        f"{day} (forecast, {hours})",
        mode(slot.weather[0].description for slot in slots),
        ("low {} °C", min(slot.main.temp for slot in slots)),
        ("high {} °C", max(slot.main.temp for slot in slots)),
        ("chance of precipitation {}%", 100 * max(slot.pop for slot in slots)),
    )


def _now(names: list[str], now: _Reading) -> str:
    return report(
        names,
        f"at {now.dt.astimezone(timezone(timedelta(seconds=now.timezone))):%Y-%m-%d %H:%M} local time",
        now.weather[0].description,
        ("{} °C", now.main.temp),
        ("feels like {} °C", now.main.feels_like),
        ("humidity {}%", now.main.humidity),
        ("wind {} m/s", now.wind.get("speed")),
    )


def _url(service: Service, path: str, query: dict[str, Any]) -> str:
    """It holds the key, so it must never be put in a message."""
    return service.provider.url(path, query | {"appid": service.provider.api_key})
