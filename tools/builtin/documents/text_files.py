"""Decodes a text file or a web page, and splits it into pages."""

import re
import warnings

from w3lib.encoding import html_encoding, html_to_unicode, resolve_encoding

from ...libraries import require
from ...outcomes import ToolError
from .pages import HEAD_LENGTH, Document, Page, Pages, split_text

GUESS_FROM_BYTES = 2**20  # This much of a document is enough to suggest an encoding, and is quick to judge.
_LOST_BYTES = "\ufffd"  # Decoding puts this character in the place of bytes that it cannot read.
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--.{0,500}?-->\s*)?<(!doctype\s+html|html)\b", re.IGNORECASE | re.DOTALL)


def text_pages(document: Document, encoding: str) -> Pages:
    text = _decode(document, encoding)
    if "\0" in text[:HEAD_LENGTH]:
        raise ToolError(f"{document.name} is neither text nor a PDF.")
    whole_text = ""
    if document.is_html or _HTML.match(text):
        require(["trafilatura"], "Reading HTML")
        from .web_pages import main_and_whole_text  # It needs the extra `web`.

        text, whole_text = main_and_whole_text(text, document.main_text_only)
        if not text:
            raise ToolError("No text could be taken from the page. It may need a browser to run its scripts.")
    pieces = split_text(text)
    remark = _remark_on_lost_bytes(document) if _LOST_BYTES in text else ""

    def page_at(index: int) -> Page:
        piece = pieces[index]
        return Page(piece, "damaged", remark) if _LOST_BYTES in piece else Page(piece)

    return Pages(len(pieces), page_at, separator="", whole_text=whole_text)


def _decode(document: Document, encoding: str) -> str:
    """Go by a byte order mark or a stated charset, or else take UTF-8. A guess lets one stray byte spoil the whole."""
    if encoding and not resolve_encoding(encoding):
        raise ToolError(f"{encoding!r} is no known encoding. Try gb18030, cp1252 or utf-16.")
    content_type = f"text/plain; charset={encoding}" if encoding else document.content_type
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # w3lib would rather guess.
        _, text = html_to_unicode(content_type, document.content, default_encoding="utf-8")
    return text


def _remark_on_lost_bytes(document: Document) -> str:
    likely = html_encoding(None, document.content[:GUESS_FROM_BYTES])
    advice = "" if likely == "utf-8" else f' If whole words or all accents are lost, read it with encoding="{likely}".'
    return f"[Each {_LOST_BYTES} stands for bytes that could not be read as text.{advice}]"
