"""A page of text out of a PDF, a web page or a text file. This is slow work, for `run_isolated`."""

import contextlib
import itertools
import re
import resource
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ....trail.steps import Caveat
from ...libraries import require
from ...outcomes import ToolError, weakened
from .keywords import keyword_pattern, searchable

LARGEST_DOCUMENT = 32 * 2**20
PAGE_LENGTH = 6000  # with its heading, under the default max_observation_chars
MOST_MATCHES = 20
LONGEST_KEYWORD = 200
MOST_MEMORY = 2 * 2**30
GUESSED_FROM = 2**20  # bytes of a document, for the encoding that is suggested
_NUMBER_WITHIN_A_WORD = re.compile(r"(?<=[a-z]-)\n\d{1,4}\Z")  # a page's, where a word runs on to the next
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--.{0,500}?-->\s*)?<(!doctype\s+html|html)\b", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Document:
    name: str
    content: bytes
    is_html: bool = False  # by its name or its stated type; its content may show it too
    content_type: str | None = None
    main_text_only: bool = True  # of HTML; a page on the web is mostly menus


class _Page(NamedTuple):
    text: str
    caveat: Caveat | None = None
    remark: str = ""  # tells the model of the caveat


@dataclass(frozen=True)
class _Pages:
    count: int
    page_at: Callable[[int], _Page]  # by index
    joint: str  # what belongs between two pages
    whole: str = ""  # of a web page: all its text, where the pages have only the main text


_BLANK = "[No text here: it is blank, or only images.]"
_DAMAGED = _Page("", "damaged")


def read_document(document: Document, page: int, part: int, keyword: str, encoding: str = "") -> str:
    keyword = searchable(keyword)
    if len(keyword) > LONGEST_KEYWORD:
        raise ToolError(f"A keyword can have up to {LONGEST_KEYWORD} characters.")
    with _memory_cap(), _open(document, encoding) as pages:
        if keyword:
            return _look_up(document.name, pages, keyword)
        if page > pages.count:
            raise ToolError(f"{document.name} has {pages.count} page(s).")
        if (found := pages.page_at(page - 1)) is _DAMAGED:
            raise ToolError(f"Page {page} of {pages.count} is damaged, and cannot be read.")
        parts = _split(found.text)
    if part > len(parts):
        raise ToolError(f"Page {page} has {len(parts)} part(s).")
    place = f"page {page} of {pages.count}" + (f", part {part} of {len(parts)}" if len(parts) > 1 else "")
    shown = parts[part - 1] if found.text.strip() else _BLANK
    text = "\n\n".join(filter(None, [f"{document.name} ({place})", shown, found.remark]))
    return weakened(text, found.caveat) if found.caveat else text


def _look_up(name: str, pages: _Pages, keyword: str) -> str:
    pattern = keyword_pattern(keyword)
    found: list[str] = []
    unread: Counter[Caveat] = Counter()
    has_text, remark = False, ""
    all_pages = itertools.chain(map(pages.page_at, range(pages.count)), [_Page("")])
    for number, (page, following) in enumerate(itertools.pairwise(all_pages), 1):
        if page.caveat:
            unread[page.caveat] += 1
            remark = page.remark if page.caveat == "damaged" else remark
        body = _NUMBER_WITHIN_A_WORD.sub("", page.text) if pages.joint else page.text
        own = searchable(body)
        has_text |= bool(own)
        # A phrase may run on into the next page. It counts for the one on which it starts.
        text = searchable(body + pages.joint + following.text[: 2 * LONGEST_KEYWORD])
        if (match := pattern.search(text)) and match.start() < len(own):
            found.append(f"- page {number}: {_around(match)}")
    if not has_text:
        state = "damaged" if unread["damaged"] else "blank, or only images"
        return weakened(f"{name} has no text to search: it is {state}.", *unread)

    heading = f"{name}: {len(found)} of {pages.count} page(s) hold {keyword!r}"
    if len(found) > MOST_MATCHES:
        heading += f", the first {MOST_MATCHES} shown"
    if unread["no_text"]:
        heading += f" ({unread['no_text']} page(s) without text, such as scans, could not be searched)"
    if unread["damaged"]:
        heading += f" ({unread['damaged']} damaged page(s) could not be searched in full)"
    if not found and (match := pattern.search(searchable(pages.whole))):
        found.append(f"- outside the main text: {_around(match)}")
    return weakened("\n".join(filter(None, [heading, *found[:MOST_MATCHES], remark])), *unread)


def _around(match: re.Match[str]) -> str:
    return match.string[max(match.start() - 100, 0) : match.end() + 150]


def _open(document: Document, encoding: str) -> contextlib.AbstractContextManager[_Pages]:
    if _is_pdf(document.content):
        return _open_pdf(document)
    text = _decoded(document, encoding)
    if "\0" in text[:1024]:
        raise ToolError(f"{document.name} is neither text nor a PDF.")
    whole = ""
    if document.is_html or _HTML.match(text):
        require(["trafilatura"], "Reading HTML")
        from .web_pages import main_and_whole_text  # slow to import

        text, whole = main_and_whole_text(text, document.main_text_only)
        if not text:
            raise ToolError("No text could be taken from the page. It may need a browser to run its scripts.")
    pieces = _split(text)
    remark = _on_lost_bytes(document) if "\ufffd" in text else ""

    def page_at(index: int) -> _Page:
        return _Page(pieces[index], "damaged", remark) if "\ufffd" in pieces[index] else _Page(pieces[index])

    return contextlib.nullcontext(_Pages(len(pieces), page_at, joint="", whole=whole))


def _decoded(document: Document, encoding: str) -> str:
    """By its byte order mark or its stated charset, or else as UTF-8. A guess would let one stray byte spoil it all."""
    from w3lib.encoding import html_to_unicode, resolve_encoding

    if encoding and not resolve_encoding(encoding):
        raise ToolError(f"{encoding!r} is no known encoding. Try gb18030, cp1252 or utf-16.")
    stated = f"text/plain; charset={encoding}" if encoding else document.content_type
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # w3lib would rather guess
        return html_to_unicode(stated, document.content, default_encoding="utf-8")[1]


def _on_lost_bytes(document: Document) -> str:
    from w3lib.encoding import html_encoding

    likely = html_encoding(None, document.content[:GUESSED_FROM])
    advice = "" if likely == "utf-8" else f' If whole words or all accents are lost, read it with encoding="{likely}".'
    return f"[Each \ufffd stands for bytes that could not be read as text.{advice}]"


def _is_pdf(content: bytes) -> bool:
    """Stray output may come before a PDF's header, but a text may also quote that header."""
    before, header, _ = content[:1024].partition(b"%PDF-")
    return bool(header) and (not before.strip() or b"startxref" in content[-1024:])


@contextlib.contextmanager
def _open_pdf(document: Document) -> Iterator[_Pages]:
    require(["pypdfium2"], "Reading a PDF")
    from pypdfium2 import PdfDocument, PdfiumError, raw

    from . import pdf_pages

    try:
        pdf = PdfDocument(document.content)
    except PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        state = "encrypted" if is_locked else "damaged or cut short"
        raise ToolError(f"{document.name} is a PDF that is {state}, and cannot be read.") from None

    def page_at(index: int) -> _Page:
        try:
            with contextlib.closing(pdf[index]) as page:
                text = pdf_pages.page_text(page)
                is_a_picture = pdf_pages.is_a_picture(page, text)
        except PdfiumError:
            return _DAMAGED
        if not text.strip():
            return _Page("", "no_text")
        if is_a_picture:
            return _Page(text, "no_text", "[The rest of this page is an image, such as a scan, and cannot be read.]")
        if pdf_pages.is_garbled(text):
            return _Page(text, "damaged", "[Some of this PDF's fonts do not say which letters they draw.]")
        if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
            return _Page(text, "damaged", "[This PDF is an XFA form, whose own pages and values cannot be read.]")
        return _Page(text)

    with contextlib.closing(pdf):
        pdf.init_forms()
        yield _Pages(len(pdf), page_at, joint="\n")


def _split(text: str) -> list[str]:
    """Pieces of at most PAGE_LENGTH characters, which end with a line where they can."""
    pieces, start = [], 0
    while len(text) - start > PAGE_LENGTH:
        end = text.rfind("\n", start + PAGE_LENGTH // 2, start + PAGE_LENGTH) + 1 or start + PAGE_LENGTH
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]


@contextlib.contextmanager
def _memory_cap() -> Iterator[None]:
    """A small PDF can unpack to gigabytes."""
    before = resource.getrlimit(resource.RLIMIT_DATA)
    with contextlib.suppress(ValueError, OSError):  # the limit is already lower, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, before[1]))
    try:
        yield
    except MemoryError:
        raise ToolError(f"Reading it takes over {MOST_MEMORY >> 30} GB of memory.") from None
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
