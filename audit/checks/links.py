"""Finds the links in an answer that its sources do not hold."""

import re
from urllib.parse import unquote

LINK = re.compile(r"(?:https?://|\bwww\.)[^\s<>\"'`\[\]|，。；！？、（）【】“”]{1,2000}", re.IGNORECASE)
MOST_LINKS = 200  # The search for each link reads all the sources, so their number is bounded.
_SENTENCE_PUNCTUATION = ".,;:!?*_"
_SCHEME_OR_FRAGMENT = re.compile(r"^(https?://)?(www\.)?|#.*")
_WIKIPEDIA_PAGE = re.compile(r"[a-z.-]+\.wikipedia\.org/(?:wiki|zh-\w+)/(?P<title>.+)")


def unsupported_links(answer: str, sources: list[str]) -> list[str]:
    all_sources = unquote(" ".join(sources)).lower().replace("\\/", "/")  # JSON may escape a slash.
    written = list(dict.fromkeys(LINK.findall(answer)))[:MOST_LINKS]
    links = dict.fromkeys(_without_punctuation(link) for link in written)
    return [link for link in links if not _is_supported(link, all_sources)]


def _without_punctuation(link: str) -> str:
    """Drop what belongs to the sentence around a link. A bracket belongs to the link only if it opens there too."""
    link = link.rstrip(_SENTENCE_PUNCTUATION)
    while link.count(")") > link.count("("):
        link = link[: link.rindex(")")].rstrip(_SENTENCE_PUNCTUATION)
    return link


def _is_supported(link: str, all_sources: str) -> bool:
    address = _SCHEME_OR_FRAGMENT.sub("", unquote(link).lower()).rstrip("/")
    if address in all_sources:
        return True
    page = _WIKIPEDIA_PAGE.fullmatch(address)  # The wikipedia tool gives titles, and no addresses.
    return page is not None and page["title"].replace("_", " ") in all_sources
