"""The `weather` tool, over Open-Meteo or OpenWeatherMap."""

from ...context import Context
from ...definition import tool
from ..web.search import clean_query
from .forecasts import read_date
from .open_meteo import open_meteo
from .openweathermap import openweathermap

BACK_ENDS = {"open-meteo": open_meteo, "openweathermap": openweathermap}


@tool(read_only=True, provider="open-meteo", aliases=["天气", "天气查询"])
async def weather(city: str, context: Context, date: str = "") -> str:
    """The weather in a city, now or on a past or coming date.

    Args:
        city: Its name, such as 武汉 or Paris. To tell namesakes apart, add a country code: Paris, US.
        date: YYYY-MM-DD, today, tomorrow or yesterday. Leave it out for the weather now.
    """
    city = clean_query(city.replace("，", ","), 100)
    return await BACK_ENDS[context.gate.provider.family](context, city, read_date(date))
