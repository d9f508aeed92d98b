"""The text of a web page: its main text where that can be found quickly and whole, and otherwise all of it."""

import re
from collections.abc import Mapping

import trafilatura
from lxml.html import HTMLParser

# Beyond these, trafilatura takes minutes or gigabytes, or silently drops the rest of the page.
LONGEST_HTML = 8_000_000
MOST_ELEMENTS = 50_000
MOST_STYLED = 5000  # in one paragraph, their cost grows with the square
MOST_NESTING = 250
MOST_ATTRIBUTES = 1000
_UNSEEN = {"script", "style", "template", "noscript", "title", "svg"}
_STYLES = {"b", "strong", "i", "em", "u", "s", "del", "strike", "sub", "sup", "tt", "kbd", "samp", "var"}
_BLOCKS = re.compile("p|div|br|hr|li|d[dt]|tr|h[1-6]|pre|blockquote|section|article|table|option")


def main_and_whole_text(html: str, wants_main: bool = True) -> tuple[str, str]:
    """The whole text stands in for the main text where that is not wanted or not found."""
    reader = _PlainReader()
    parser = HTMLParser(target=reader, huge_tree=True, encoding="utf-8")
    parser.feed(html.encode())
    parser.close()
    whole, main = reader.text(), None
    if wants_main and reader.is_ordinary and len(html) <= LONGEST_HTML:
        main = trafilatura.extract(html, output_format="markdown", include_comments=False)
    return main or whole, whole


class _PlainReader:
    """Collects all visible text, and measures the page. It builds no tree, so no page is too deep for it."""

    def __init__(self) -> None:
        self.is_ordinary = True
        self._pieces: list[str] = []
        self._elements = self._styled = self._depth = self._unseen = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        self._styled += tag in _STYLES
        self._unseen += tag in _UNSEEN
        self._separate(tag)
        if self.is_ordinary:
            # trafilatura makes a cell of every place that a cell spans.
            self._elements += _span(attributes.get("colspan", "")) * _span(attributes.get("rowspan", ""))
            self.is_ordinary = (
                self._elements <= MOST_ELEMENTS
                and self._styled <= MOST_STYLED
                and self._depth <= MOST_NESTING
                and len(attributes) <= MOST_ATTRIBUTES
            )

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._unseen -= tag in _UNSEEN
        self._separate(tag)

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pieces.append(text)

    def close(self) -> None:
        """lxml requires it."""

    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self._pieces).splitlines())
        return "\n".join(filter(None, lines))

    def _separate(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._pieces.append(" ")
        elif _BLOCKS.fullmatch(tag):
            self._pieces.append("\n")


def _span(text: str) -> int:
    """trafilatura stops at 100."""
    return min(max(int(text[:3]), 1), 100) if text.isdecimal() else 1
