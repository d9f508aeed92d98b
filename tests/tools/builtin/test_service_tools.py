"""`search`, `wikipedia`, `weather` and `arxiv`, against simulated services."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from simulated import Response, calls, says
from tool_calls import observe_together
from tool_services import PAPER, feed, open_meteo

from reactq.tools.builtin.weather.tool import weather
from reactq.tools.builtin.web.arxiv import arxiv, search_terms
from reactq.tools.builtin.web.search import search
from reactq.tools.builtin.web.wikipedia import wikipedia


def in_turn(*replies):
    remaining = iter(replies)
    return lambda _: next(remaining)


@pytest.mark.parametrize(
    ("refusal", "outcome"),
    [
        (Response("<h1>Forbidden</h1>", 403), "Paused: .*search.formats includes json"),
        (Response("Too Many Requests", 429), "Paused: .*turn off server.limiter"),
        (Response("IP is on BLOCKLIST - 127.0.0.1", 429), "Paused: .*turn off server.limiter"),
        (Response("Too Many Requests", 429, {"retry-after": "0"}), "No results"),  # a proxy's
    ],
)
def test_searxng_is_waited_for_only_when_that_can_help(ask, refusal, outcome):
    replies = in_turn(*[refusal] * (3 if refusal.status == 403 else 1), {"results": []})
    assert re.match(outcome, *ask(search, "searxng", replies, {"query": "x"}))


def test_a_query_cannot_make_searxng_redirect(ask):
    def respond(request):
        if any(word.startswith("!!") for word in request.query["q"].split()):
            return Response("", 302, {"location": "/elsewhere"})
        return {"results": [{"title": request.query["q"]}]}

    seen = ask(search, "searxng", respond, {"query": "kotlin!! !! operator"}, {"query": "!!g rivers"})
    assert seen == ["1. kotlin!!  operator", "1. g rivers"]


def brave_error(status, code):
    error = {"code": code, "detail": "Refused", "meta": {"quota_limit": 2000, "quota_current": 15}}
    return Response({"type": "ErrorResponse", "error": error}, status)


@pytest.mark.parametrize(
    ("status", "code", "outcome"),
    [(429, "RATE_LIMITED", "No results"), (429, "QUOTA_LIMITED", "Paused"), (422, "VALIDATION", "Error")],
)
def test_brave_tells_its_rate_from_its_quota(ask, status, code, outcome):
    replies = in_turn(brave_error(status, code), {"type": "search"})
    short, long = ask(search, "brave", replies, {"query": "a " * 50}, {"query": "a " * 51})
    assert short.startswith(outcome)
    assert long == "Error: A query can have up to 50 words."


def test_only_a_language_that_the_model_chose_is_its_own_fault(ask):
    calls = {"query": "x", "language": "zz"}, {"query": "x"}
    guessed, usual = ask(wikipedia, "wikipedia", lambda _: Response("", 404), *calls)
    assert guessed.startswith("Error")
    assert usual.startswith("Paused")


def test_weather_finds_the_city_and_the_day(ask):
    soon = (datetime.now(UTC) + timedelta(3)).date()
    asked = [("北京", ""), ("武汉市", "2008年8月8日"), ("Paris, US", str(soon)), ("Paris", "明天"), ("Nowhere", "")]
    asked += [("broken", ""), ("武汉", "2999-01-01"), ("武汉", "1941-01-01"), ("武汉", "soon")]
    seen = ask(weather, "open-meteo", open_meteo, *({"city": city, "date": date} for city, date in asked))

    assert seen[0] == "北京市, 中国, at 2027-01-02 18:00 local time: overcast, 39 °C."
    assert seen[1] == "武汉, 湖北, 中国, 2008-08-08: light rain, low -1 °C, high 31 °C."
    assert seen[2] == f"Paris, Texas, United States, {soon} (forecast): light rain, low -1 °C, high 33 °C."
    assert seen[3].startswith("Paris, France, 20")
    assert seen[4].startswith("No place named 'Nowhere'")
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
    assert "no past weather" in seen[2]
    assert seen[3].startswith("No place")
    assert "appid=[redacted]" in seen[4]
    assert key not in str([project.trail(), project.sql("SELECT * FROM snapshots"), project.model.requests])


@pytest.mark.parametrize(("status", "outcome"), [(429, "No place"), (401, "Paused"), (400, "Error")])
def test_openweathermap_errors(ask, status, outcome):
    replies = in_turn(Response({"cod": status, "message": "Refused"}, status), [])
    assert ask(weather, "openweathermap", replies, {"city": "x"})[0].startswith(outcome)


ERROR = """<id>https://arxiv.org/api/errors</id><title>Error</title><updated>2027-01-02T03:04:05Z</updated>
<summary>Cannot read 'invalid model'</summary><author><name>arXiv api core</name></author>"""


def test_arxiv_queries_require_every_word():
    for query, sent in {
        'agents for "tool use"': 'all:agents AND all:"tool use"',
        "“tool use” (LLM": 'all:"tool use" AND all:LLM',
        "non-invasive Alzheimer's": 'all:"non-invasive" AND all:Alzheimer',
        "au:yao OR ti:react": "au:yao OR ti:react",
        "au:hinton the dropout cat:q-bio.*": "au:hinton AND dropout AND cat:q-bio.*",
        'ti:(deep nets) au:"del maestro"': 'ti:( deep AND nets ) AND au:"del maestro"',
        "vision (CNN OR ViT) ANDNOT survey": "vision AND ( CNN OR ViT ) ANDNOT survey",
        "submittedDate:[2023 TO 2024] qubits": "submittedDate:[2023 TO 2024] AND qubits",
    }.items():
        assert search_terms(query) == {"search_query": sent}
    assert search_terms("https://arxiv.org/pdf/2210.03629v3.pdf") == {"id_list": "2210.03629v3"}


def test_arxiv_tells_papers_from_none_and_from_failure(ask):
    asked = Counter()

    def respond(request):
        word = request.query["search_query"].removeprefix("all:")
        asked[word] += 1
        assert request.query["sortBy"] == ("submittedDate" if word == "react" else "relevance")
        replies = {"none": feed(0), "hollow": feed(9), "bad": feed(1, ERROR), "worse": Response(feed(1, ERROR), 400)}
        return feed(0) if (word, asked[word]) == ("flaky", 1) else replies.get(word, feed(1, PAPER))

    words = ["react", "flaky", "none", "hollow", "bad", "worse"]
    seen = ask(arxiv, "arxiv", respond, *({"query": word, "newest_first": word == "react"} for word in words))

    assert seen[0] == seen[1] == "1. ReAct: Reasoning\nYao (2022-10-06)\nhttps://arxiv.org/pdf/2210.03629v3\nWe act."
    assert seen[2] == "No arXiv paper matches 'none'."
    assert "inconclusive" in seen[3]
    assert seen[4] == seen[5] == "Error: arXiv refused the query: Cannot read 'invalid model'"


def observe(project, name, arguments):
    """What a model sees when it makes each of these calls, one a step."""
    project.model.script(*(calls((name, each)) for each in arguments), says("done"))
    job = project.json("ask", "q", "--max-steps", 20, "--tools", name)["id"]
    return project.texts("observation", job)


HIT = {"title": "长江", "url": "https://example.org/?a=1&b=2", "content": "6,300 km"}
DUCK_HIT = """<div class="result result--ad"><a class="result__a" href="x">Buy</a></div><div class="result">
<a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fexample.org%2F%3Fa%3D1%26b%3D2&amp;rut=1">长江</a>
<a class="result__snippet"><b>6,300</b> km</a></div>"""
BRAVE_HIT = {"title": "长江", "url": HIT["url"], "description": "<strong>6,300</strong> km"}
BOCHA_HIT = {"name": "长江", "url": HIT["url"], "snippet": "6,300 km"}


def bocha(hits):
    return {"code": 200, "msg": None, "data": {"webPages": {"value": hits}}}


@pytest.mark.parametrize(
    ("provider", "found", "none", "unclear", "header"),
    [
        (
            "searxng",
            {"results": [HIT]},
            {"results": []},
            {"results": [], "unresponsive_engines": [["g", "timeout"]]},
            None,
        ),
        ("tavily", {"results": [HIT]}, {"results": []}, {}, ("authorization", "Bearer tavily-key-1")),
        ("brave", {"web": {"results": [BRAVE_HIT]}}, {"type": "search"}, {}, ("x-subscription-token", "brave-key-1")),
        ("bocha", bocha([BOCHA_HIT]), bocha([]), {"code": 200, "data": None}, ("authorization", "Bearer bocha-key-1")),
        ("duckduckgo", DUCK_HIT, '<div class="no-results">No results.</div>', "<html>Hello</html>", None),
    ],
    ids=lambda value: value if value in ("searxng", "tavily", "brave", "bocha", "duckduckgo") else "",
)
def test_search_tells_results_from_none_and_from_failure(project, serve, provider, found, none, unclear, header):
    def respond(request):
        asked = request.target + request.raw.decode()
        return none if "none" in asked else unclear if "unclear" in asked else found

    service = serve(respond)
    project.env |= {"TAVILY_API_KEY": "tavily-key-1", "BRAVE_API_KEY": "brave-key-1", "BOCHA_API_KEY": "bocha-key-1"}
    project.configure(
        more=f'[providers.{provider}]\nbase_url = "{service.url}"\nrpm = 6000\n[tools.search]\nprovider = "{provider}"'
    )
    seen = observe(project, "search", [{"query": query} for query in ("长江 & co", "none", "unclear", "x" * 401)])

    assert seen[0] == "1. 长江\nhttps://example.org/?a=1&b=2\n6,300 km"
    assert seen[1] == "No results for 'none'."
    assert "inconclusive" in seen[2]
    assert "no results" not in seen[2].lower()
    assert seen[3].startswith("Error: A query needs")
    assert not header or service.requests[0].headers[header[0]] == header[1]


def test_wikipedia_reads_looks_up_and_searches(project, serve):
    pages = {
        "Ed Wood": {"title": "Ed Wood", "extract": "Edward D. Wood was American. He made films.\n" + "Filler. " * 600},
        "Mercury": {"title": "Mercury", "extract": "Mercury may be:", "pageprops": {"disambiguation": ""}},
    }
    lagged = []

    def respond(request):
        query = request.query
        if not lagged:
            lagged.append(True)
            return Response({"error": {"code": "maxlag", "info": "Waiting"}}, headers={"retry-after": "0.1"})
        if "titles" in query:
            return {"query": {"pages": [pages.get(query["titles"], {"missing": True})]}}
        if query["srsearch"] == "broken":
            return {"error": {"code": "srsearch-error", "info": "Bad syntax"}}
        hits = [{"title": "Mercury (planet)", "snippet": '<span class="x">Mercury</span> &amp; Venus'}]
        return {"query": {"search": hits * (query["srsearch"] == "Mercury")}}

    service = serve(respond)
    project.configure(
        top='contact = "me@example.org"',
        more=f'[providers.wikipedia]\nbase_url = "{service.url}/{{language}}"\nrpm = 6000',
    )
    wood = {"query": "Ed Wood"}
    others = [
        {"query": "Mercury", "language": "zh-CN"},
        {"query": "zzz"},
        {"query": "broken"},
        wood | {"language": "x.org/"},
    ]
    seen = observe(project, "wikipedia", [wood, wood | {"part": 2}, wood | {"keyword": "american"}, *others])

    assert seen[0].startswith("Ed Wood (part 1 of 2)\n\nEdward")
    assert seen[1].startswith("Ed Wood (part 2 of 2)")
    assert seen[2] == "Ed Wood: 1 sentence(s) with 'american'\n- Edward D. Wood was American."
    assert seen[3].endswith("- Mercury (planet): Mercury & Venus")
    assert seen[4] == "No Wikipedia page matches 'zzz'."
    assert "failed" in seen[5]
    assert "Bad syntax" in seen[5]
    assert seen[6].startswith("Error: language")
    assert {request.path for request in service.requests} == {"/en/w/api.php", "/zh/w/api.php"}
    assert "(me@example.org)" in service.requests[0].headers["user-agent"]
