"""The text of a PDF's page as a reader sees it: upright, with whole words, and with what was typed into it."""

import math
import re
import unicodedata
from collections.abc import Iterator

from pypdfium2 import PdfPage, PdfTextPage, raw

from .pdf_forms import typed_in

Box = tuple[float, float, float, float]  # left, bottom, right, top
LONGEST_STAMP = 200  # characters, such as a page number or a scanner's name, on a page that is a picture

# PDFium puts U+0002 in the place of a hyphen and the line end after it, but knows only the ASCII hyphen.
_BROKEN_WORD = re.compile(r"(?<![\w-])([\w-]{0,60})(?:\x02\n?|(?<=[^\W\d])[-\u00ad\u2010] ?\n)(?=([\w-]{0,60}))")
_KEEPS_ITS_HYPHEN = frozenset({"self", "well", "non", "ill", "half", "cross", "third", "long", "short", "full"})
# Fonts map ligatures and many Chinese characters to look-alikes, which no keyword would match.
_LOOK_ALIKES = re.compile(r"[\ufb00-\ufb06\u2f00-\u2fdf]")
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?")
_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


def page_text(page: PdfPage) -> str:
    page.set_rotation(0)  # PDFium orders a line's pieces as the page is turned, whichever way they run
    printed = page.get_textpage()
    typed = typed_in(page, printed)
    text = printed.get_text_bounded()
    if not _has_true_lines(printed, text):
        turns = {_quarter_turns(printed, index) for index in range(printed.count_chars())}
        text = "\n".join(_by_direction(page, turns))
    text = _whole_words(text.replace("\r\n", "\n"))
    text = _LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return f"{text}\n\n[Filled in on this page]\n{typed}".lstrip() if typed else text


def is_a_picture(page: PdfPage, text: str) -> bool:
    """Whether the page is a scan, with at most a stamp as text."""
    if len(text) > LONGEST_STAMP:
        return False
    images = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return covered > page.get_width() * page.get_height() / 2


def is_garbled(text: str) -> bool:
    """Whether its fonts do not say which characters they draw."""
    return len(_UNMAPPED.findall(text)) > len(text) / 5


def _has_true_lines(printed: PdfTextPage, text: str) -> bool:
    """Whether PDFium's quick reading is right. In turned text and narrow tables it can run rows together."""
    if len(text) != printed.count_chars():
        return False
    previous = None
    for line in _LINE.finditer(text):
        ends = line.start(), line.end() - 1
        first, last = (printed.get_charbox(index, loose=True) for index in ends)
        is_turned = any(_quarter_turns(printed, index) for index in ends)
        if is_turned or not _on_one_line(first, last) or (previous and _on_one_line(previous, first)):
            return False
        previous = last
    return True


def _quarter_turns(printed: PdfTextPage, index: int) -> int:
    """Clockwise."""
    return round(raw.FPDFText_GetCharAngle(printed, index) / (math.pi / 2)) % 4


def _by_direction(page: PdfPage, turns: set[int]) -> Iterator[str]:
    """The text that runs each way, read with the page turned so that it is upright."""
    for turn in sorted(turns):
        page.set_rotation(-turn % 4 * 90)
        if text := _running(page.get_textpage(), turn, page.get_bbox()):
            yield text


def _running(printed: PdfTextPage, turn: int, bounds: Box) -> str:
    """PDFium's own line ends are unreliable in turned text, so they are found from the characters' boxes."""
    pieces: list[str] = []
    previous, is_spaced = None, False
    for index in range(printed.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(printed, index))
        box = printed.get_charbox(index, loose=True)
        if character.isspace():  # PDFium adds these itself, and gives them no direction
            is_spaced = True
        elif _quarter_turns(printed, index) == turn and _overlap(box, bounds):
            left, bottom, right, top = box
            box = (bottom, left, top, right) if turn % 2 else box
            may_run_downwards = unicodedata.east_asian_width(character) in ("W", "F")
            if previous and (is_spaced or not may_run_downwards):
                pieces.append(_between(previous, box, is_spaced))
            pieces.append(character)
            previous, is_spaced = box, False
    halves = "".join(pieces).encode("utf-16", "surrogatepass")  # a rare character comes as two
    return halves.decode("utf-16", "replace")


def _between(one: Box, other: Box, is_spaced: bool) -> str:
    """For two characters' boxes, with the lines running sideways."""
    if not _on_one_line(one, other):
        return "\n"
    distance = max(one[0], other[0]) - min(one[2], other[2])
    return " " if is_spaced or distance > _lesser_height(one, other) / 2 else ""


def _on_one_line(one: Box, other: Box) -> bool:
    shared_height = min(one[3], other[3]) - max(one[1], other[1])
    return shared_height >= _lesser_height(one, other) / 2


def _lesser_height(one: Box, other: Box) -> float:
    return min(one[3] - one[1], other[3] - other[1])


def _overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _whole_words(text: str) -> str:
    def mend(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        if not (start and end[:1].islower()):  # COVID-19, or a grade of A- at the end of a row
            return f"{start}-\n"
        is_compound = "-" in start + end or start.lower() in _KEEPS_ITS_HYPHEN or f"{start}-{end}" in text
        return f"{start}-" if is_compound else start

    return _BROKEN_WORD.sub(mend, text).replace("\x02", "-\n").replace("\u00ad", "-")
