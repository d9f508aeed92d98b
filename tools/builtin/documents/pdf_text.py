"""Gives the text of a PDF's page as a reader sees it: upright, with whole words, and with what was typed into it."""

import math
import re
import unicodedata
from typing import NamedTuple

from pypdfium2 import PdfPage, PdfTextPage, raw

from .pdf_forms import PDFIUM_HYPHEN, typed_in

_SOFT_HYPHEN = "\u00ad"
# This finds the two halves of a word that a line's end breaks. PDFium marks only those with an ASCII hyphen.
_BROKEN_WORD = re.compile(r"(?<![\w-])([\w-]{0,60})(?:\x02\n?|(?<=[^\W\d])[-\u00ad\u2010] ?\n)(?=([\w-]{0,60}))")
_KEEPS_ITS_HYPHEN = frozenset({"self", "well", "non", "ill", "half", "cross", "third", "long", "short", "full"})
# Fonts map ligatures and many Chinese characters to look-alikes, which no keyword would match.
_LOOK_ALIKES = re.compile(r"[\ufb00-\ufb06\u2f00-\u2fdf]")
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?")


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def overlaps(self, other: "_Box") -> bool:
        sideways = self.left <= other.right and other.left <= self.right
        return sideways and self.bottom <= other.top and other.bottom <= self.top

    def with_axes_swapped(self) -> "_Box":
        return _Box(left=self.bottom, bottom=self.left, right=self.top, top=self.right)


def page_text(page: PdfPage) -> str:
    page.set_rotation(0)  # PDFium orders a line's pieces as the page is turned, whichever way they run.
    printed = page.get_textpage()
    typed = typed_in(page, printed)
    text = printed.get_text_bounded()
    if not _has_true_lines(printed, text):
        text = _text_by_direction(page, printed)
    text = _mend_broken_words(text.replace("\r\n", "\n"))
    text = _LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    if not typed:
        return text
    return f"{text}\n\n[Filled in on this page]\n{typed}".lstrip()


def _has_true_lines(printed: PdfTextPage, text: str) -> bool:
    """Whether PDFium's quick reading is right. In turned text and narrow tables it can run rows together."""
    if len(text) != printed.count_chars():
        return False
    end_of_previous_line = None
    for line in _LINE.finditer(text):
        first = line.start()
        last = line.end() - 1
        if _quarter_turns(printed, first) or _quarter_turns(printed, last):
            return False
        start = _box_of(printed, first)
        end = _box_of(printed, last)
        if not _on_one_line(start, end):
            return False
        if end_of_previous_line and _on_one_line(end_of_previous_line, start):
            return False
        end_of_previous_line = end
    return True


def _box_of(printed: PdfTextPage, index: int) -> _Box:
    return _Box(*printed.get_charbox(index, loose=True))


def _quarter_turns(printed: PdfTextPage, index: int) -> int:
    """How far a character is turned clockwise, from 0 to 3."""
    return round(raw.FPDFText_GetCharAngle(printed, index) / (math.pi / 2)) % 4


def _text_by_direction(page: PdfPage, printed: PdfTextPage) -> str:
    """Read the text that runs each way in turn, with the page turned so that this text is upright."""
    directions = {_quarter_turns(printed, index) for index in range(printed.count_chars())}
    texts: list[str] = []
    for quarter_turns in sorted(directions):
        page.set_rotation(-90 * quarter_turns % 360)
        if text := _text_in_direction(page.get_textpage(), quarter_turns, _Box(*page.get_bbox())):
            texts.append(text)
    return "\n".join(texts)


def _text_in_direction(printed: PdfTextPage, quarter_turns: int, page_box: _Box) -> str:
    """PDFium's own line ends are unreliable in turned text, so they are found from the characters' boxes."""
    pieces: list[str] = []
    previous: _Box | None = None
    follows_space = False
    for index in range(printed.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(printed, index))
        box = _box_of(printed, index)
        if character.isspace():  # PDFium adds these itself, and gives them no direction.
            follows_space = True
            continue
        if _quarter_turns(printed, index) != quarter_turns or not box.overlaps(page_box):
            continue
        if quarter_turns % 2:
            box = box.with_axes_swapped()
        # Chinese and Japanese may be set in columns, where a character below another starts no new line.
        may_run_downwards = unicodedata.east_asian_width(character) in ("W", "F")
        if previous and (follows_space or not may_run_downwards):
            pieces.append(_separator(previous, box, follows_space))
        pieces.append(character)
        previous = box
        follows_space = False
    # PDFium gives a rare character as its two halves in UTF-16, and this joins them.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _separator(one: _Box, other: _Box, follows_space: bool) -> str:
    """What belongs between two characters, given their boxes with the lines running sideways."""
    if not _on_one_line(one, other):
        return "\n"
    gap = max(one.left, other.left) - min(one.right, other.right)
    return " " if follows_space or gap > _lesser_height(one, other) / 2 else ""


def _on_one_line(one: _Box, other: _Box) -> bool:
    shared_height = min(one.top, other.top) - max(one.bottom, other.bottom)
    return shared_height >= _lesser_height(one, other) / 2


def _lesser_height(one: _Box, other: _Box) -> float:
    return min(one.top - one.bottom, other.top - other.bottom)


def _mend_broken_words(text: str) -> str:
    def mend(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        if not start or not end[:1].islower():  # It is like COVID-19, or a grade of A- at the end of a row.
            return f"{start}-\n"
        is_compound = "-" in start + end or start.lower() in _KEEPS_ITS_HYPHEN or f"{start}-{end}" in text
        return f"{start}-" if is_compound else start

    return _BROKEN_WORD.sub(mend, text).replace(PDFIUM_HYPHEN, "-\n").replace(_SOFT_HYPHEN, "-")
