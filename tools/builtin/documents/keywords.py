"""Matches a keyword in typeset text, where a line may end in the middle of it."""

import re
import unicodedata

# Thai, Lao, Tibetan, Burmese, Khmer, Chinese, Japanese and Korean lines break between any two characters.
_BREAKS_ANYWHERE = re.compile(
    r"[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_HYPHENS = "-\u2010\u2011\u2013\u2212"
_HYPHEN = f"[{_HYPHENS}\u00ad] ?"  # The space is what `searchable` has made of a line's end.
_OPTIONAL_HYPHEN = f"(?:{_HYPHEN})?"
_QUOTE_PATTERNS = {quote: f"[{alike}]" for alike in ("'‘’", '"“”') for quote in alike}


def searchable(text: str) -> str:
    """The text on one line, with single spaces and with its accents composed."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def keyword_pattern(keyword: str) -> re.Pattern[str]:
    """The pattern that finds a keyword in a text. Both must have been made `searchable`."""
    pieces: list[str] = []
    for index, character in enumerate(keyword):
        before = keyword[index - 1] if index else ""
        after = keyword[index + 1 : index + 2]
        if character == " ":
            pieces.append(" ?" if _BREAKS_ANYWHERE.search(before + after) else " ")
        elif character in _HYPHENS:
            # A hyphen that stood at the end of a line may have been taken for the typesetter's.
            pieces.append(_OPTIONAL_HYPHEN if before.isalpha() and after.isalpha() else _HYPHEN)
        else:
            pieces.append(_QUOTE_PATTERNS.get(character, re.escape(character)))
            pieces.append(_gap(character, after))
    return re.compile("".join(pieces), re.IGNORECASE)


def _gap(character: str, after: str) -> str:
    """The pattern for what the end of a line may have put between two characters."""
    if after in ("", " "):
        return ""
    if character == "/" or _BREAKS_ANYWHERE.search(character + after):
        return " ?"
    return _OPTIONAL_HYPHEN if character.isalpha() and after.isalpha() else ""
