"""Reads what was typed into a PDF's page. Form fields and text boxes lie over a page, and are no part of its text."""

import ctypes
from collections.abc import Callable
from typing import Any

from pypdfium2 import PdfPage, PdfTextPage, raw

LONGEST_LABEL = 80  # Words further from a field than this are about something else.
PDFIUM_HYPHEN = "\x02"  # PDFium puts this in the place of a hyphen and the line end after it.
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


def typed_in(page: PdfPage, printed: PdfTextPage) -> str:
    """Give a line for each value, in brackets, between the words that are printed to its left and its right."""
    lines: list[str] = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            name, value = _name_and_value(page.formenv, annotation)
            if value.strip():
                left, right = _words_beside(page, printed, annotation)
                value = "\n  ".join(value.splitlines())
                parts = [f"- {name}:", left, f"[{value}]", right]
                lines.append(" ".join(part for part in parts if part))
        finally:
            raw.FPDFPage_CloseAnnot(annotation)
    return "\n".join(lines)


def _name_and_value(form: Any, annotation: Any) -> tuple[str, str]:
    """Both are empty for an annotation that is hidden, or that holds nothing typed."""
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return "", ""
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return "text box", _text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if kind != raw.FPDF_ANNOT_WIDGET:
        return "", ""
    is_listed = form and raw.FPDFAnnot_GetFormFieldType(form, annotation) >= 0
    if not is_listed:  # Merging PDFs often loses the list of fields, so the annotation's own entries are read.
        name = _text(raw.FPDFAnnot_GetStringValue, annotation, b"T")
        return name or "field", _text(raw.FPDFAnnot_GetStringValue, annotation, b"V")
    description = _text(raw.FPDFAnnot_GetFormFieldAlternateName, form, annotation)
    name = description or _text(raw.FPDFAnnot_GetFormFieldName, form, annotation)
    return name, _field_value(form, annotation)


def _field_value(form: Any, annotation: Any) -> str:
    value = _text(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
    match raw.FPDFAnnot_GetFormFieldType(form, annotation):
        case raw.FPDF_FORMFIELD_CHECKBOX:
            return f"checked: {value}" if raw.FPDFAnnot_IsChecked(form, annotation) else "not checked"
        case raw.FPDF_FORMFIELD_RADIOBUTTON:
            return f"chosen: {value}" if raw.FPDFAnnot_IsChecked(form, annotation) else ""
        case raw.FPDF_FORMFIELD_COMBOBOX | raw.FPDF_FORMFIELD_LISTBOX:
            options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
            chosen = [index for index in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, index)]
            labels = [_text(raw.FPDFAnnot_GetOptionLabel, form, annotation, index) for index in chosen]
            return ", ".join(labels) or value
        case _:
            return value


def _words_beside(page: PdfPage, printed: PdfTextPage, annotation: Any) -> tuple[str, str]:
    """Fields often have names such as f1_01, and then only these tell what a value is."""
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, box)
    bottom, top = sorted((box.bottom, box.top))
    page_left, _, page_right, _ = page.get_bbox()
    left = " ".join(printed.get_text_bounded(page_left, bottom, box.left, top).split())
    right = " ".join(printed.get_text_bounded(box.right, bottom, page_right, top).split())
    return left[-LONGEST_LABEL:].replace(PDFIUM_HYPHEN, ""), right[:LONGEST_LABEL].replace(PDFIUM_HYPHEN, "")


def _text(getter: Callable[..., int], *arguments: Any) -> str:
    """PDFium's getters are called twice: for the size, and then to fill a buffer with UTF-16."""
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")
