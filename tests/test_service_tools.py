"""`weather` and `arxiv`, against simulated services."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from simulated import Response
from toolbench import observe_together

from reactq.tools.arxiv import search_terms


def place(name, population, latitude, admin1, country="中国", code="CN"):
    where = {"latitude": latitude, "longitude": 1, "timezone": "Asia/Shanghai"}
    return {"name": name, "population": population, "admin1": admin1, "country": country, "country_code": code} | where


PLACES = {
    "北京": [place("北京", 0, 30, "重庆市")],
    "北京市": [place("北京市", 18_000_000, 39, "北京市")],
    "武汉": [place("武汉", 10_000_000, 31, "湖北")],
    "paris": [place("Paris", 2_000_000, 48, "", "France", "FR"), place("Paris", 9, 33, "Texas", "United States", "US")],
}


def open_meteo(request):
    query = request.query
    if request.path == "/v1/search":
        found = {"results": PLACES[query["name"]]} if query["name"] in PLACES else {}
        return {} if query["name"] == "broken" else {"generationtime_ms": 0.1} | found
    degrees = float(query["latitude"])
    if "current" in query:
        return {"current": {"time": "2027-01-02T18:00", "weather_code": 3, "temperature_2m": degrees}}
    assert (request.path == "/v1/archive") == (query["start_date"] < "2020")
    days = {
        "weather_code": [61],
        "temperature_2m_min": [-1],
        "temperature_2m_max": [degrees],
        "precipitation_sum": [None],
    }
    return {"daily": {"time": [query["start_date"]]} | ({} if query["start_date"] < "1950" else days)}


def test_weather_finds_the_city_and_the_day(project, serve):
    project.configure(more=f'[providers.open-meteo]\nbase_url = "{serve(open_meteo).url}"\nrpm = 6000')
    soon = (datetime.now(UTC) + timedelta(3)).date()
    asked = [("北京", ""), ("武汉市", "2008年8月8日"), ("Paris, US", str(soon)), ("Paris", "明天"), ("Nowhere", "")]
    asked += [("broken", ""), ("武汉", "2999-01-01"), ("武汉", "1941-01-01"), ("武汉", "soon")]
    seen = observe_together(project, *(("weather", {"city": city, "date": date}) for city, date in asked))

    assert seen[0] == "北京市, 中国, at 2027-01-02 18:00 local time: overcast, 39 °C."
    assert seen[1] == "武汉, 湖北, 中国, 2008-08-08: light rain, low -1 °C, high 31 °C."
    assert seen[2] == f"Paris, Texas, United States, {soon} (forecast): light rain, low -1 °C, high 33 °C."
    assert seen[3].startswith("Paris, France, 20") and seen[4].startswith("No place named 'Nowhere'")
    reasons = ["cannot be read", "known from 1940-01-01", "no weather data", "date must be"]
    assert all(text.startswith("Error") and reason in text for reason, text in zip(reasons, seen[5:], strict=True))


def test_openweathermap_groups_by_local_day_and_its_key_leaks_nowhere(project, serve):
    key = "0123456789abcdef"

    def reading(hour, degrees):
        at = datetime(2030, 5, 1, hour, tzinfo=UTC).timestamp()
        return {"dt": at, "main": {"temp": degrees}, "weather": [{"description": "light rain"}], "pop": 0.4}

    def respond(request):
        assert request.query["appid"] == key
        if request.query.get("q") == "echo":
            return Response({"cod": "400", "message": f"Bad request {request.target}"}, 400)
        if request.path == "/geo/1.0/direct":
            return [{"name": "Wuhan", "lat": 30.6, "lon": 114.3, "country": "CN"}] * (request.query["q"] == "武汉")
        assert request.query["units"] == "metric"
        if request.path == "/data/2.5/weather":
            return reading(1, 20.04) | {"timezone": 28800}
        return {"city": {"timezone": 28800}, "list": [reading(15, 99), reading(18, 11), reading(21, 14)]}

    project.env["OPENWEATHERMAP_API_KEY"] = key
    provider = f'[providers.openweathermap]\nbase_url = "{serve(respond).url}"\nrpm = 6000'
    project.configure(more=f'{provider}\n[tools.weather]\nprovider = "openweathermap"')
    asked = [("武汉", ""), ("武汉", "2030-05-02"), ("武汉", "2020-01-01"), ("zzz", ""), ("echo", "")]
    seen = observe_together(project, *(("weather", {"city": city, "date": date}) for city, date in asked))

    assert seen[0] == "Wuhan, CN, at 2030-05-01 09:00 local time: light rain, 20 °C."
    assert seen[1].endswith("02:00 to 05:00): light rain, low 11 °C, high 14 °C, chance of precipitation 40%.")
    assert "no past weather" in seen[2] and seen[3].startswith("No place") and "appid=[redacted]" in seen[4]
    assert key not in str([project.trail(), project.sql("SELECT * FROM snapshots"), project.model.requests])


def feed(total, entry=""):
    namespaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/"'
    return f"<feed {namespaces}><o:totalResults>{total}</o:totalResults>{entry and f'<entry>{entry}</entry>'}</feed>"


PAPER = """<id>http://arxiv.org/abs/2210.03629v3</id><title>ReAct:
  Reasoning</title><summary> We act. </summary><published>2022-10-06T01:00:32Z</published>
<author><name>Yao</name></author>"""
ERROR = "<id>http://arxiv.org/api/errors#bad</id><title>Error</title><summary>malformed id</summary>"


def test_arxiv_queries_require_every_word():
    assert search_terms('agents for "tool use"') == {"search_query": 'all:agents AND all:"tool use"'}
    assert search_terms("au:yao OR ti:react") == {"search_query": "au:yao OR ti:react"}
    assert search_terms("https://arxiv.org/pdf/2210.03629v3.pdf") == {"id_list": "2210.03629v3"}


def test_arxiv_tells_papers_from_none_and_from_failure(project, serve):
    asked = Counter()

    def respond(request):
        word = request.query["search_query"].removeprefix("all:")
        asked[word] += 1
        assert request.query["sortBy"] == ("submittedDate" if word == "react" else "relevance")
        replies = {"none": feed(0), "hollow": feed(9), "bad": feed(1, ERROR), "worse": Response(feed(1, ERROR), 400)}
        return feed(0) if (word, asked[word]) == ("flaky", 1) else replies.get(word, feed(1, PAPER))

    project.configure(more=f'[providers.arxiv]\nbase_url = "{serve(respond).url}"\nrpm = 6000')
    words = ["react", "flaky", "none", "hollow", "bad", "worse"]
    seen = observe_together(project, *(("arxiv", {"query": word, "newest_first": word == "react"}) for word in words))

    assert seen[0] == seen[1] == "1. ReAct: Reasoning\nYao (2022-10-06)\nhttps://arxiv.org/pdf/2210.03629v3\nWe act."
    assert seen[2] == "No arXiv paper matches 'none'." and "inconclusive" in seen[3]
    assert all(text.startswith("Error") and "malformed id" in text for text in seen[4:])
