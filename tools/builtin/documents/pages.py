"""A document, and the pages that a model reads it by."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ....trail.steps import Caveat

LARGEST_DOCUMENT_MB = 32  # A document is held whole in memory, and few that are worth reading are larger.
LARGEST_DOCUMENT = LARGEST_DOCUMENT_MB * 2**20
PAGE_LENGTH = 6000  # With its heading, a page stays under the default max_observation_chars.
HEAD_LENGTH = 1024  # A document's kind is told from this much of it.


@dataclass(frozen=True)
class Document:
    name: str
    content: bytes
    is_html: bool = False  # by its name or its stated type; its content may show it too
    content_type: str | None = None
    main_text_only: bool = True  # This applies to HTML, since a page on the web is mostly menus.


class Page(NamedTuple):
    text: str
    caveat: Caveat | None = None
    remark: str = ""  # It tells the model of the caveat.


UNREADABLE_PAGE = Page("", "damaged")


@dataclass(frozen=True)
class Pages:
    count: int
    page_at: Callable[[int], Page]  # by index, from 0
    separator: str  # what belongs between two pages
    whole_text: str = ""  # all the text of a web page, whose pages have only its main text


def split_text(text: str) -> list[str]:
    """Split a text into pieces of at most PAGE_LENGTH characters. Each ends with a line, if that keeps it half full."""
    pieces: list[str] = []
    start = 0
    while len(text) - start > PAGE_LENGTH:
        line_end = text.rfind("\n", start + PAGE_LENGTH // 2, start + PAGE_LENGTH)
        end = start + PAGE_LENGTH if line_end == -1 else line_end + 1
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]
