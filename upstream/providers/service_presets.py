"""What is known of the services behind the built-in tools."""

from .presets import Preset

SERVICE_PRESETS = {
    "wikipedia": Preset("https://{language}.wikipedia.org", rpm=10, concurrency=3, timeout=30, free=True),
    # DuckDuckGo publishes no limit, and challenges clients that go much faster than this.
    "duckduckgo": Preset("https://html.duckduckgo.com", rpm=20, concurrency=1, timeout=30, free=True),
    "searxng": Preset(timeout=30, free=True),
    "tavily": Preset("https://api.tavily.com", "TAVILY_API_KEY", rpm=100, timeout=60),
    "brave": Preset("https://api.search.brave.com", "BRAVE_API_KEY", rpm=3000, timeout=30),
    "bocha": Preset("https://api.bochaai.com", "BOCHA_API_KEY", timeout=30),
    "arxiv": Preset("https://export.arxiv.org", rpm=20, concurrency=1, timeout=60, free=True),
    # It allows 600 a minute, but only 5,000 an hour.
    "open-meteo": Preset("https://api.open-meteo.com", rpm=80, concurrency=4, timeout=30, free=True),
    "openweathermap": Preset("https://api.openweathermap.org", "OPENWEATHERMAP_API_KEY", rpm=60, timeout=30, free=True),
}

WIKIPEDIA_RPM_WITH_CONTACT = 200  # Wikimedia allows more to a client whose user agent names a contact.
