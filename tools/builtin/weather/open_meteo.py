"""Weather from Open-Meteo, which needs no key."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, timedelta, tzinfo
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from ...outcomes import ToolError
from ..service import Service
from .forecasts import When, get_json, no_such_city, report, today_in

FIRST_DAY = date(1940, 1, 1)  # The archive starts here.
DAYS_AHEAD = 15  # The forecast ends here.
ARCHIVED_AFTER_DAYS = 10  # The archive lags by about five days, and this leaves a margin.
PLACES_ASKED = 10
PLACES_ASKED_WITH_REGION = 50  # A namesake in a given region may be far down the list.
_PROBE_PLACE = {"latitude": 51.5, "longitude": 0}  # London
_COUNTRY_CODES = {"uk": "gb", "usa": "us"}  # People write these in place of the ISO codes.
_CHINESE = re.compile("[一-鿿]")
# These give the wording of each variable that is asked for.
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
_CHANCE = {"precipitation_probability_max": "chance of precipitation {}%"}  # The archive lacks this.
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
class _PlacesReply:
    generationtime_ms: float  # It tells a reply with no match from any other object.
    results: list[_Place] = field(default_factory=list)


@dataclass
class _CurrentReply:
    current: dict[str, float | str | None]


@dataclass
class _DailyReply:
    daily: dict[str, tuple[float | str | None]]


async def open_meteo(service: Service, city: str, when: When) -> str:
    place = await _find_place(service, city)
    if not place:
        return no_such_city(city)
    if when is None:
        return await _weather_now(service, place)
    today = today_in(_zone(place))
    day = today + when if isinstance(when, timedelta) else when
    return await _weather_on(service, place, day, today)


async def _weather_now(service: Service, place: _Place) -> str:
    query = _query_for(place) | {"current": ",".join(["weather_code", *_NOW])}
    service.probe_at(_url(service, "api", "/v1/forecast", _PROBE_PLACE | {"current": "weather_code"}))
    reply = await get_json(service, _url(service, "api", "/v1/forecast", query), _CurrentReply)
    time = str(reply.current.get("time")).replace("T", " ")
    return _report(place, f"at {time} local time", _NOW, reply.current)


async def _weather_on(service: Service, place: _Place, day: date, today: date) -> str:
    last_day = today + timedelta(DAYS_AHEAD)
    if not FIRST_DAY <= day <= last_day:
        raise ToolError(f"The weather is known from {FIRST_DAY} to {last_day}.")
    if (today - day).days > ARCHIVED_AFTER_DAYS:
        url_for = partial(_url, service, "archive-api", "/v1/archive")
        probe_day = today - timedelta(2 * ARCHIVED_AFTER_DAYS)
    else:
        url_for = partial(_url, service, "api", "/v1/forecast")
        probe_day = today
    is_forecast = day >= today
    variables = _DAILY | _CHANCE if is_forecast else _DAILY
    query = _query_for(place) | {"daily": ",".join(["weather_code", *variables]), "start_date": day, "end_date": day}
    service.probe_at(url_for(_PROBE_PLACE | {"daily": "weather_code", "start_date": probe_day, "end_date": probe_day}))
    reply = await get_json(service, url_for(query), _DailyReply)
    values = {name: value for name, (value,) in reply.daily.items()}
    return _report(place, f"{day} (forecast)" if is_forecast else str(day), variables, values)


def _query_for(place: _Place) -> dict[str, Any]:
    return {"latitude": place.latitude, "longitude": place.longitude, "timezone": "auto", "wind_speed_unit": "ms"}


def _report(place: _Place, when: str, variables: dict[str, str], values: dict[str, Any]) -> str:
    figures = [(template, values[name]) for name, template in variables.items() if isinstance(values.get(name), float)]
    sky = _SKIES.get(values.get("weather_code"))
    return report([place.name, place.admin1, place.country], when, sky, *figures)


async def _find_place(service: Service, city: str) -> _Place | None:
    """Find the most populous place with this name, in the regions that follow the name's commas."""
    name, *regions = (part.strip().casefold() for part in city.split(","))
    names = [name]
    language = "en"
    if _CHINESE.search(name):
        # Two characters must match exactly, and 北京 alone can find villages while the capital is listed as 北京市.
        names = [name.removesuffix("市"), name.removesuffix("市") + "市"]
        language = "zh"
    count = PLACES_ASKED_WITH_REGION if regions else PLACES_ASKED
    service.probe_at(_url(service, "geocoding-api", "/v1/search", {"name": "London", "count": 1}))
    places: list[_Place] = []
    for spelling in names:
        url = _url(service, "geocoding-api", "/v1/search", {"name": spelling, "count": count, "language": language})
        reply = await get_json(service, url, _PlacesReply)
        places += reply.results
    places = [place for place in places if all(_lies_in(place, region) for region in regions if region)]
    exact_matches = [place for place in places if place.name.casefold() in names]
    # The service's own best match may go by another name, as New York City and München do.
    return max(exact_matches + places[:1], key=lambda place: place.population, default=None)


def _lies_in(place: _Place, region: str) -> bool:
    """`region` is a country, a country's code or a province."""
    if _COUNTRY_CODES.get(region, region) == place.country_code.casefold():
        return True
    return region.removesuffix("省") in (place.country.casefold(), place.admin1.casefold().removesuffix("省"))


def _zone(place: _Place) -> tzinfo:
    try:
        return ZoneInfo(place.timezone)
    except (KeyError, ValueError):
        return UTC


def _url(service: Service, host: str, path: str, query: dict[str, Any]) -> str:
    """The public service has three hosts. A base_url in the settings stands for them all."""
    return service.provider.url(path, query).replace("//api.open-meteo.com/", f"//{host}.open-meteo.com/", 1)
