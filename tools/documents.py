"""A page of text out of a PDF, a web page or a text file. This is slow work, for `run_apart`."""

import contextlib
import itertools
import re
import resource
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .definition import ToolError
from .standalone import require

LARGEST_DOCUMENT = 32 * 2**20
PAGE_LENGTH = 6000  # with its heading, under the default max_observation_chars
MOST_MATCHES = 20
LONGEST_KEYWORD = 200
MOST_MEMORY = 2 * 2**30


@dataclass(frozen=True)
class Document:
    name: str
    content: bytes
    is_html: bool = False
    content_type: str | None = None


@dataclass(frozen=True)
class _Pages:
    count: int
    text_of: Callable[[int], str | None]  # by index; None for a damaged page
    joint: str  # what belongs between two pages


def read_document(document: Document, page: int, part: int, keyword: str) -> str:
    keyword = " ".join(keyword.split())
    if len(keyword) > LONGEST_KEYWORD:
        raise ToolError(f"A keyword can have up to {LONGEST_KEYWORD} characters.")
    with _memory_cap(), _open(document) as pages:
        if keyword:
            return _look_up(document.name, pages, keyword)
        if page > pages.count:
            raise ToolError(f"{document.name} has {pages.count} page(s).")
        if (text := pages.text_of(page - 1)) is None:
            raise ToolError(f"Page {page} of {pages.count} is damaged, and cannot be read.")
        parts = _split(text)
    if part > len(parts):
        raise ToolError(f"Page {page} has {len(parts)} part(s).")
    place = f"page {page} of {pages.count}" + (f", part {part} of {len(parts)}" if len(parts) > 1 else "")
    shown = parts[part - 1] if text.strip() else "[No text here: it is blank, or only images.]"
    return f"{document.name} ({place})\n\n{shown}"


def _look_up(name: str, pages: _Pages, keyword: str) -> str:
    pattern = re.compile(re.escape(keyword), re.IGNORECASE)
    found: list[str] = []
    has_text, damaged = False, 0
    texts = itertools.chain(map(pages.text_of, range(pages.count)), [""])
    for number, (own, following) in enumerate(itertools.pairwise(texts), 1):
        if own is None:
            damaged += 1
            continue
        # A phrase may run on into the next page. It counts for the one on which it starts.
        text = " ".join(f"{own}{pages.joint}{(following or '')[: 2 * LONGEST_KEYWORD]}".split())
        has_text |= bool(text)
        if (match := pattern.search(text)) and match.start() < len(" ".join(own.split())):
            found.append(f"- page {number}: {text[max(match.start() - 100, 0) : match.end() + 150]}")
    if not has_text:
        raise ToolError(f"{name} has no text to search: it is {'damaged' if damaged else 'blank, or only images'}.")
    heading = f"{name}: {len(found)} of {pages.count} page(s) hold {keyword!r}"
    heading += f", the first {MOST_MATCHES} shown" if len(found) > MOST_MATCHES else ""
    heading += f" ({damaged} damaged page(s) could not be searched)" if damaged else ""
    return "\n".join([heading, *found[:MOST_MATCHES]])


def _open(document: Document) -> contextlib.AbstractContextManager[_Pages]:
    from w3lib.encoding import html_to_unicode  # which decodes any text as a browser would

    if _is_pdf(document.content):
        return _open_pdf(document)
    _, text = html_to_unicode(document.content_type, document.content)
    if "\0" in text[:1024]:
        raise ToolError(f"{document.name} is neither text nor a PDF.")
    if document.is_html:
        from .web_pages import page_text  # slow to import

        if not (text := page_text(text)):
            raise ToolError("No text could be taken from the page. It may need a browser to run its scripts.")
    pieces = _split(text)
    return contextlib.nullcontext(_Pages(len(pieces), pieces.__getitem__, joint=""))


def _is_pdf(content: bytes) -> bool:
    """Stray output may come before a PDF's header, but a text may also quote that header."""
    before, header, _ = content[:1024].partition(b"%PDF-")
    return bool(header) and (not before.strip() or b"startxref" in content[-1024:])


@contextlib.contextmanager
def _open_pdf(document: Document) -> Iterator[_Pages]:
    require(["pypdfium2"], "Reading a PDF")
    from pypdfium2 import PdfDocument, PdfiumError, raw

    try:
        pdf = PdfDocument(document.content)
    except PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        state = "encrypted" if is_locked else "damaged or cut short"
        raise ToolError(f"{document.name} is a PDF that is {state}, and cannot be read.") from None

    def text_of(index: int) -> str | None:
        try:
            return pdf[index].get_textpage().get_text_bounded().replace("\r\n", "\n")
        except PdfiumError:
            return None

    with contextlib.closing(pdf):
        yield _Pages(len(pdf), text_of, joint="\n")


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
