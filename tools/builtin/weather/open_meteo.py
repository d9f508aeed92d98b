"""Weather from Open-Meteo, which needs no key."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from ...outcomes import ToolError
from ..service import Service
from .forecasts import When, ask, no_such_city, report, today_in

FIRST_DAY = date(1940, 1, 1)
DAYS_AHEAD = 15
ARCHIVED_AFTER_DAYS = 10  # the archive lags by about five
_PROBE_PLACE = {"latitude": 51.5, "longitude": 0}
_NOW = {
    "temperature_2m": "{} °C",
    "apparent_temperature": "feels like {} °C",
    "relative_humidity_2m": "humidity {}%",
    "wind_speed_10m": "wind {} m/s",
}
_DAILY = {
    "temperature_2m_min": "low {} °C",
    "temperature_2m_max": "high {} °C",
    "precipitation_sum": "precipitation {} mm",
    "wind_speed_10m_max": "wind up to {} m/s",
}
_CHANCE = {"precipitation_probability_max": "chance of precipitation {}%"}  # which the archive lacks
_WMO_CODES = {
    "clear": (0,),
    "mainly clear": (1,),
    "partly cloudy": (2,),
    "overcast": (3,),
    "fog": (45, 48),
    "drizzle": (51, 53, 55),
    "freezing drizzle": (56, 57),
    "light rain": (61,),
    "moderate rain": (63,),
    "heavy rain": (65,),
    "freezing rain": (66, 67),
    "light snow": (71, 77),
    "moderate snow": (73,),
    "heavy snow": (75,),
    "rain showers": (80, 81),
    "violent rain showers": (82,),
    "snow showers": (85, 86),
    "thunderstorm": (95,),
    "thunderstorm with hail": (96, 99),
}
_SKIES: dict[Any, str] = {code: words for words, codes in _WMO_CODES.items() for code in codes}


@dataclass
class _Place:
    name: str
    latitude: float
    longitude: float
    timezone: str = "UTC"
    population: int = 0
    admin1: str = ""
    country: str = ""
    country_code: str = ""


@dataclass
class _Places:
    generationtime_ms: float  # tells a reply with no match from any other object
    results: list[_Place] = field(default_factory=list)


@dataclass
class _Now:
    current: dict[str, float | str | None]


@dataclass
class _Days:
    daily: dict[str, tuple[float | str | None]]


async def open_meteo(service: Service, city: str, when: When) -> str:
    place = await _find(service, city)
    if not place:
        return no_such_city(city)
    query = {"latitude": place.latitude, "longitude": place.longitude, "timezone": "auto", "wind_speed_unit": "ms"}
    if when is None:
        figures = _NOW
        url = _url(service, "api", "/v1/forecast", query | {"current": ",".join(["weather_code", *figures])})
        service.probe_at(_url(service, "api", "/v1/forecast", _PROBE_PLACE | {"current": "weather_code"}))
        values = (await ask(service, url, _Now)).current
        label = f"at {str(values.get('time')).replace('T', ' ')} local time"
    else:
        today = today_in(_zone(place))
        day = today + when if isinstance(when, timedelta) else when
        if not FIRST_DAY <= day <= (last := today + timedelta(DAYS_AHEAD)):
            raise ToolError(f"The weather is known from {FIRST_DAY} to {last}.")
        archived = (today - day).days > ARCHIVED_AFTER_DAYS
        figures = _DAILY if day < today else _DAILY | _CHANCE
        query |= {"daily": ",".join(["weather_code", *figures]), "start_date": day, "end_date": day}
        host, path = ("archive-api", "/v1/archive") if archived else ("api", "/v1/forecast")
        url = _url(service, host, path, query)
        known_day = today - timedelta(2 * ARCHIVED_AFTER_DAYS) if archived else today
        probe = _PROBE_PLACE | {"daily": "weather_code", "start_date": known_day, "end_date": known_day}
        service.probe_at(_url(service, host, path, probe))
        values = {name: value for name, (value,) in (await ask(service, url, _Days)).daily.items()}
        label = f"{day}{'' if day < today else ' (forecast)'}"
    known = [(words, value) for name, words in figures.items() if isinstance(value := values.get(name), float)]
    return report([place.name, place.admin1, place.country], label, _SKIES.get(values.get("weather_code")), *known)


async def _find(service: Service, city: str) -> _Place | None:
    name, *regions = (part.strip().casefold() for part in city.split(","))
    chinese = bool(re.search("[一-鿿]", name))
    # Two characters must match exactly, and 北京 alone can find villages while the capital is listed as 北京市.
    names = [name.removesuffix("市"), name.removesuffix("市") + "市"] if chinese else [name]
    places: list[_Place] = []
    service.probe_at(_url(service, "geocoding-api", "/v1/search", {"name": "London", "count": 1}))
    for each in names:
        query = {"name": each, "count": 50 if regions else 10, "language": "zh" if chinese else "en"}
        places += (await ask(service, _url(service, "geocoding-api", "/v1/search", query), _Places)).results
    for region in filter(None, regions):
        places = [place for place in places if _lies_in(place, region)]
    exact = [place for place in places if place.name.casefold() in names]
    # The best match may go by another name, as New York City or München do.
    return max(exact + places[:1], key=lambda place: place.population, default=None)


def _lies_in(place: _Place, region: str) -> bool:
    code = {"uk": "gb", "usa": "us"}.get(region, region)
    names = (place.country.casefold(), place.admin1.casefold().removesuffix("省"))
    return code == place.country_code.casefold() or region.removesuffix("省") in names


def _zone(place: _Place) -> tzinfo:
    try:
        return ZoneInfo(place.timezone)
    except (KeyError, ValueError):
        return UTC


def _url(service: Service, host: str, path: str, query: dict[str, Any]) -> str:
    """The public service has three hosts. A base_url in the settings stands for them all."""
    return service.provider.url(path, query).replace("//api.open-meteo.com/", f"//{host}.open-meteo.com/", 1)
