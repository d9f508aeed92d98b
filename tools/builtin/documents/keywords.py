"""Matches a keyword in typeset text, where a line may end in the middle of it."""

import re
import unicodedata
from itertools import zip_longest

# Thai, Lao, Tibetan, Burmese, Khmer, Chinese, Japanese and Korean lines break between any two characters.
_BREAKS_ANYWHERE = re.compile(
    r"[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_HYPHENS = "-\u2010\u2011\u2013\u2212"
_HYPHEN = f"[{_HYPHENS}\u00ad] ?"
_LOOK_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”') for mark in marks}


def searchable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def keyword_pattern(keyword: str) -> re.Pattern[str]:
    """For a keyword and a text that have both been made `searchable`."""
    pieces: list[str] = []
    for before, character, after in zip_longest(f" {keyword[:-1]}", keyword, keyword[1:], fillvalue=""):
        if character == " ":
            pieces.append(" ?" if _BREAKS_ANYWHERE.search(before + after) else " ")
        elif character in _HYPHENS:
            # A hyphen that stood at the end of a line may have been taken for the typesetter's.
            pieces.append(f"(?:{_HYPHEN})?" if before.isalpha() and after.isalpha() else _HYPHEN)
        else:
            pieces += [_LOOK_ALIKE.get(character, re.escape(character)), _gap(character, after)]
    return re.compile("".join(pieces), re.IGNORECASE)


def _gap(character: str, after: str) -> str:
    """What the end of a line may have put between two characters."""
    if after in ("", " "):
        return ""
    if character == "/" or _BREAKS_ANYWHERE.search(character + after):
        return " ?"
    return f"(?:{_HYPHEN})?" if character.isalpha() and after.isalpha() else ""
