"""Reads a page of a PDF, a web page or a text file, or looks a keyword up in it.

This is slow work on content from anywhere, so tools call it through `run_isolated`.
"""

import contextlib
import re
import resource
from collections import Counter
from collections.abc import Iterator

from ....trail.steps import Caveat
from ...libraries import require
from ...outcomes import ToolError, weakened
from .keywords import keyword_pattern, searchable
from .pages import HEAD_LENGTH, UNREADABLE_PAGE, Document, Page, Pages, split_text
from .text_files import text_pages

# These keep the list of matches within one observation.
MOST_MATCHES = 20
SHOWN_BEFORE_MATCH = 100
SHOWN_AFTER_MATCH = 150
LONGEST_KEYWORD = 200
MOST_MEMORY_GB = 2  # A small PDF can unpack to gigabytes, and an honest one needs far less than this.
_BLANK_PAGE = "[No text here: it is blank, or only images.]"
_PAGE_NUMBER_WITHIN_A_WORD = re.compile(r"(?<=[a-z]-)\n\d{1,4}\Z")  # The word goes on at the top of the next page.


def read_document(document: Document, page: int, part: int, keyword: str, encoding: str = "") -> str:
    """Return one part of one page or, given a keyword, the list of the pages that hold it."""
    keyword = searchable(keyword)
    if len(keyword) > LONGEST_KEYWORD:
        raise ToolError(f"A keyword can have up to {LONGEST_KEYWORD} characters.")
    with _memory_limit(), _open(document, encoding) as pages:
        if keyword:
            return _look_up(document.name, pages, keyword)
        return _read_page(document.name, pages, page, part)


def _open(document: Document, encoding: str) -> contextlib.AbstractContextManager[Pages]:
    if not _is_pdf(document.content):
        return contextlib.nullcontext(text_pages(document, encoding))
    require(["pypdfium2"], "Reading a PDF")
    from .pdfs import open_pdf  # It needs the extra `web`.

    return open_pdf(document)


def _is_pdf(content: bytes) -> bool:
    """Stray output may come before a PDF's header, but a text may also quote that header. Its end then decides."""
    before, header, _ = content[:HEAD_LENGTH].partition(b"%PDF-")
    if not header:
        return False
    return not before.strip() or b"startxref" in content[-HEAD_LENGTH:]


def _read_page(name: str, pages: Pages, number: int, part: int) -> str:
    if number > pages.count:
        raise ToolError(f"{name} has {pages.count} page(s).")
    page = pages.page_at(number - 1)
    if page is UNREADABLE_PAGE:
        raise ToolError(f"Page {number} of {pages.count} is damaged, and cannot be read.")
    parts = split_text(page.text)
    if part > len(parts):
        raise ToolError(f"Page {number} has {len(parts)} part(s).")
    place = f"page {number} of {pages.count}"
    if len(parts) > 1:
        place += f", part {part} of {len(parts)}"
    body = parts[part - 1] if page.text.strip() else _BLANK_PAGE
    text = f"{name} ({place})\n\n{body}"
    if page.remark:
        text += f"\n\n{page.remark}"
    return weakened(text, page.caveat) if page.caveat else text


def _look_up(name: str, pages: Pages, keyword: str) -> str:
    pattern = keyword_pattern(keyword)
    matches: list[str] = []
    caveats: Counter[Caveat] = Counter()  # how many pages have each
    remark_on_damage = ""
    has_text = False
    for number, (page, following) in enumerate(_each_with_the_next(pages), 1):
        if page.caveat:
            caveats[page.caveat] += 1
        if page.caveat == "damaged":
            remark_on_damage = page.remark
        if page.text.strip():
            has_text = True
        if match := _search_page(pattern, page, following, pages.separator):
            matches.append(f"- page {number}: {_excerpt(match)}")
    if not has_text:
        state = "damaged" if caveats["damaged"] else "blank, or only images"
        return weakened(f"{name} has no text to search: it is {state}.", *caveats)

    heading = f"{name}: {len(matches)} of {pages.count} page(s) hold {keyword!r}"
    if len(matches) > MOST_MATCHES:
        heading += f", the first {MOST_MATCHES} shown"
    if caveats["no_text"]:
        heading += f" ({caveats['no_text']} page(s) without text, such as scans, could not be searched)"
    if caveats["damaged"]:
        heading += f" ({caveats['damaged']} damaged page(s) could not be searched in full)"
    lines = [heading, *matches[:MOST_MATCHES]]
    if not matches and (match := pattern.search(searchable(pages.whole_text))):
        lines.append(f"- outside the main text: {_excerpt(match)}")
    if remark_on_damage:
        lines.append(remark_on_damage)
    return weakened("\n".join(lines), *caveats)


def _each_with_the_next(pages: Pages) -> Iterator[tuple[Page, Page]]:
    """Each page is read once, and an empty one follows the last."""
    page = pages.page_at(0) if pages.count else Page("")
    for index in range(1, pages.count + 1):
        following = pages.page_at(index) if index < pages.count else Page("")
        yield page, following
        page = following


def _search_page(pattern: re.Pattern[str], page: Page, following: Page, separator: str) -> re.Match[str] | None:
    """A phrase may run on into the next page. It counts for the page on which it starts."""
    is_printed = bool(separator)  # Only a PDF's pages are, and only they have numbers at their feet.
    body = _PAGE_NUMBER_WITHIN_A_WORD.sub("", page.text) if is_printed else page.text
    overlap = following.text[: 2 * LONGEST_KEYWORD]  # Line ends and hyphens may make a match longer than its keyword.
    match = pattern.search(searchable(body + separator + overlap))
    return match if match and match.start() < len(searchable(body)) else None


def _excerpt(match: re.Match[str]) -> str:
    return match.string[max(match.start() - SHOWN_BEFORE_MATCH, 0) : match.end() + SHOWN_AFTER_MATCH]


@contextlib.contextmanager
def _memory_limit() -> Iterator[None]:
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_DATA)
    with contextlib.suppress(ValueError, OSError):  # The limit is already lower, or the system has none.
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_GB * 2**30, hard_limit))
    try:
        yield
    except MemoryError:
        raise ToolError(f"Reading it takes over {MOST_MEMORY_GB} GB of memory.") from None
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft_limit, hard_limit))
