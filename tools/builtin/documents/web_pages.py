"""Gives the text of a web page: its main text where that can be found quickly and whole, and otherwise all of it."""

import re
from collections.abc import Mapping

import trafilatura
from lxml.html import HTMLParser

# Beyond these, trafilatura takes minutes or gigabytes, or silently drops the rest of the page.
LONGEST_HTML = 8_000_000
MOST_ELEMENTS = 50_000
MOST_STYLED = 5000  # Within one paragraph, their cost grows with the square.
MOST_NESTING = 250
MOST_ATTRIBUTES = 1000
WIDEST_SPAN = 100  # trafilatura takes a larger colspan or rowspan for this.
_UNSEEN = {"script", "style", "template", "noscript", "title", "svg"}
_STYLES = {"b", "strong", "i", "em", "u", "s", "del", "strike", "sub", "sup", "tt", "kbd", "samp", "var"}
_BLOCKS = re.compile("p|div|br|hr|li|d[dt]|tr|h[1-6]|pre|blockquote|section|article|table|option")


def main_and_whole_text(html: str, wants_main: bool = True) -> tuple[str, str]:
    """Return both texts. The whole text stands in for the main text where that is not wanted or not found."""
    reader = _PlainReader()
    parser = HTMLParser(target=reader, huge_tree=True, encoding="utf-8")
    parser.feed(html.encode())
    parser.close()
    whole = reader.text()
    if not wants_main or not reader.is_within_limits or len(html) > LONGEST_HTML:
        return whole, whole
    main = trafilatura.extract(html, output_format="markdown", include_comments=False)
    return main or whole, whole


class _PlainReader:
    """Collects all visible text, and measures the page. It builds no tree, so no page is too deep for it."""

    def __init__(self) -> None:
        self.is_within_limits = True
        self._pieces: list[str] = []
        self._elements = 0
        self._styled = 0
        self._depth = 0
        self._unseen_depth = 0  # how many open elements hide their text

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if tag in _STYLES:
            self._styled += 1
        if tag in _UNSEEN:
            self._unseen_depth += 1
        self._separate(tag)
        if self.is_within_limits:
            # trafilatura makes a cell of every place that a cell spans.
            self._elements += _span(attributes.get("colspan", "")) * _span(attributes.get("rowspan", ""))
            self.is_within_limits = (
                self._elements <= MOST_ELEMENTS
                and self._styled <= MOST_STYLED
                and self._depth <= MOST_NESTING
                and len(attributes) <= MOST_ATTRIBUTES
            )

    def end(self, tag: str) -> None:
        self._depth -= 1
        if tag in _UNSEEN:
            self._unseen_depth -= 1
        self._separate(tag)

    def data(self, text: str) -> None:
        if not self._unseen_depth:
            self._pieces.append(text)

    def close(self) -> None:
        """lxml calls this at the end, and there is nothing left to do."""

    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self._pieces).splitlines())
        return "\n".join(line for line in lines if line)

    def _separate(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._pieces.append(" ")
        elif _BLOCKS.fullmatch(tag):
            self._pieces.append("\n")


def _span(attribute: str) -> int:
    """How many columns or rows a cell spans."""
    if not attribute.isdecimal():
        return 1
    leading_digits = attribute[: len(str(WIDEST_SPAN))]  # A page could give more digits than `int` accepts.
    return min(max(int(leading_digits), 1), WIDEST_SPAN)
