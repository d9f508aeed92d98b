"""Opens a PDF, and says of each page what could not be read."""

import contextlib
import re
from collections.abc import Iterator
from functools import partial

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from ...outcomes import ToolError
from .pages import UNREADABLE_PAGE, Document, Page, Pages
from .pdf_text import page_text

LONGEST_STAMP = 200  # A scan may still have this much text, such as a page number or the scanner's name.
SCANNED_SHARE = 0.5  # Images cover more than this share of a scanned page.
GARBLED_SHARE = 0.2  # A sound page may have some unmapped characters, such as bullets, but not this share.
_UNMAPPED_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


@contextlib.contextmanager
def open_pdf(document: Document) -> Iterator[Pages]:
    try:
        pdf = PdfDocument(document.content)
    except PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        state = "encrypted" if is_locked else "damaged or cut short"
        raise ToolError(f"{document.name} is a PDF that is {state}, and cannot be read.") from None
    with contextlib.closing(pdf):
        pdf.init_forms()
        yield Pages(len(pdf), partial(_read_page, pdf), separator="\n")


def _read_page(pdf: PdfDocument, index: int) -> Page:
    try:
        with contextlib.closing(pdf[index]) as page:
            text = page_text(page)
            is_scan = _is_scan(page, text)
    except PdfiumError:
        return UNREADABLE_PAGE
    if not text.strip():
        return Page("", "no_text")
    if is_scan:
        return Page(text, "no_text", "[The rest of this page is an image, such as a scan, and cannot be read.]")
    if len(_UNMAPPED_CHARACTER.findall(text)) > GARBLED_SHARE * len(text):
        return Page(text, "damaged", "[Some of this PDF's fonts do not say which letters they draw.]")
    if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
        return Page(text, "damaged", "[This PDF is an XFA form, whose own pages and values cannot be read.]")
    return Page(text)


def _is_scan(page: PdfPage, text: str) -> bool:
    if len(text) > LONGEST_STAMP:
        return False
    images = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return covered > SCANNED_SHARE * page.get_width() * page.get_height()
