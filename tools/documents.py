"""A page of text out of a PDF, a web page or a text file. This is slow work, for `run_apart`."""

import contextlib
import re
import resource
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .definition import ToolError
from .standalone import require

LARGEST_DOCUMENT = 32 * 2**20
PAGE_LENGTH = 6000  # with its heading, under the default max_observation_chars
MOST_MATCHES = 20
MOST_MEMORY = 2 * 2**30


@dataclass(frozen=True)
class Document:
    name: str
    content: bytes
    is_html: bool = False
    charset: str | None = None


def read_document(document: Document, page: int, part: int, keyword: str) -> str:
    with _memory_cap(), _pages(document) as (count, text_of):
        if keyword := " ".join(keyword.split()):
            return _look_up(document.name, count, text_of, keyword)
        if page > count:
            raise ToolError(f"{document.name} has {count} page(s).")
        parts = _split(text_of(page - 1))
    if part > len(parts):
        raise ToolError(f"Page {page} has {len(parts)} part(s).")
    place = f"page {page} of {count}" + (f", part {part} of {len(parts)}" if len(parts) > 1 else "")
    return f"{document.name} ({place})\n\n{parts[part - 1] or '[No text here: it is blank, or only images.]'}"


def _look_up(name: str, count: int, text_of: Callable[[int], str], keyword: str) -> str:
    pattern = re.compile(re.escape(keyword), re.IGNORECASE)
    found: list[str] = []
    has_text = False
    for index in range(count):
        text = " ".join(text_of(index).split())
        has_text |= bool(text)
        if match := pattern.search(text):
            found.append(f"- page {index + 1}: {text[max(match.start() - 100, 0) : match.end() + 150]}")
    if not has_text:
        raise ToolError(f"{name} has no text to search: it is blank, or only images.")
    shown = f", the first {MOST_MATCHES} shown" if len(found) > MOST_MATCHES else ""
    return "\n".join([f"{name}: {len(found)} of {count} page(s) hold {keyword!r}{shown}", *found[:MOST_MATCHES]])


@contextlib.contextmanager
def _pages(document: Document) -> Iterator[tuple[int, Callable[[int], str]]]:
    """How many pages there are, and a function from a page's index to its text."""
    if document.content[:1024].lstrip().startswith(b"%PDF-"):
        require(["pypdfium2"], "Reading a PDF")
        import pypdfium2

        with contextlib.closing(pypdfium2.PdfDocument(document.content)) as pdf:
            yield len(pdf), lambda index: pdf[index].get_textpage().get_text_bounded().replace("\r\n", "\n")
    else:
        text = _decode(document)
        pages = _split(_main_text(text) if document.is_html else text)
        yield len(pages), pages.__getitem__


def _decode(document: Document) -> str:
    from charset_normalizer import from_bytes

    text = None
    for charset in filter(None, ["utf-8-sig", document.charset]):  # a guess is slower, and can be wrong
        with contextlib.suppress(UnicodeError, LookupError):
            text = text or document.content.decode(charset)
    if text is None and (guess := from_bytes(document.content).best()):
        text = str(guess)
    if text is None or "\0" in text[:1024]:
        raise ToolError(f"{document.name} is neither text nor a PDF.")
    return text


def _main_text(html: str) -> str:
    import trafilatura

    text = trafilatura.extract(html, output_format="markdown", include_comments=False) or trafilatura.html2txt(html)
    if not text.strip():
        raise ToolError("No text could be taken from the page. It may need a browser to run its scripts.")
    return text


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
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
