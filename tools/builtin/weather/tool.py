"""The `weather` tool, over Open-Meteo or OpenWeatherMap."""

from ...context import ToolContext
from ..kinds import service_tool
from ..queries import clean_query
from ..service import Service
from .forecasts import read_date
from .open_meteo import open_meteo
from .openweathermap import openweathermap

LONGEST_CITY = 100  # This is ample for a name with its region and country.
BACK_ENDS = {"open-meteo": open_meteo, "openweathermap": openweathermap}


@service_tool(provider="open-meteo", aliases=["天气", "天气查询"])
async def weather(city: str, context: ToolContext, date: str = "") -> str:
    """The weather in a city, now or on a past or coming date.

    Args:
        city: Its name, such as 武汉 or Paris. To tell namesakes apart, add a country code: Paris, US.
        date: YYYY-MM-DD, today, tomorrow or yesterday. Leave it out for the weather now.
    """
    service = Service(context)
    city = clean_query(city.replace("，", ","), LONGEST_CITY)
    return await BACK_ENDS[service.provider.family](service, city, read_date(date))
