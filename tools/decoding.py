"""Text out of bytes whose encoding may be unstated or misstated, and which may be cut short or slightly damaged."""

import codecs
import contextlib
import re
from collections.abc import Iterator

# Those in real use, the commonest first. Python has others that turn anything into nonsense, and guesses pick them.
_GUESSED = [
    *("cp1252", "gb18030", "big5hkscs", "cp932", "euc_jp", "cp949", "cp1251", "koi8-r", "cp1250", "iso8859-2"),
    *("cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp874"),
]
_BELIEVED = ("utf-8", "utf-16", "iso8859", "iso2022", "koi8", "cp866", *_GUESSED)  # prefixes of stated names
# A page that states the first is usually written in the second, which has more characters.
_WIDER = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "tis-620": "cp874",
}
_MARKS = {"utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)}
_META = re.compile(rb"<meta[^<>]*charset=[\"']?([\w-]+)", re.IGNORECASE)
_CONTROL = re.compile("[\0-\x07\x0e-\x1a\x1c-\x1f]")  # but not spacing, or what colours a log
SAMPLE = 4096
MOST_CONTROLS = 0.03  # of all characters; random bytes have three times as many
MOST_DAMAGE = 0.25  # of the characters beyond ASCII


def decode(content: bytes, stated: str | None = None) -> str | None:
    """None if it is not text. Damaged characters become U+FFFD."""
    for encoding in _candidates(content, stated):
        text = content.decode(encoding, "replace").removeprefix("\ufeff")
        start = text[:SAMPLE]
        if len(_CONTROL.findall(start)) > 1 + MOST_CONTROLS * len(start):
            continue
        # Only fresh damage counts: some texts hold U+FFFD already.
        damage = len(text) - len(content.decode(encoding, "ignore")) if "\ufffd" in text else 0
        if damage <= 0 or damage <= MOST_DAMAGE * (len(text) - len(text.encode("ascii", "ignore"))):
            return text
    return None


def _candidates(content: bytes, stated: str | None) -> Iterator[str]:
    yield from (encoding for encoding, marks in _MARKS.items() if content.startswith(marks))
    meta = _META.search(content[:SAMPLE])
    labels = list(filter(None, map(_believed, [stated, meta and meta[1].decode()])))
    yield from (label for label in labels if label.startswith("iso2022"))  # which would pass for UTF-8
    yield "utf-8"  # before the labels, as text in another encoding seldom passes for it, and labels are often wrong
    yield from labels
    yield from _guess(content) or _guess(content[:-1])  # it may end in half a character


def _believed(label: str | None) -> str | None:
    with contextlib.suppress(LookupError, ValueError):
        name = codecs.lookup(label or "").name
        if (name := _WIDER.get(name, name)).startswith(_BELIEVED):
            return name
    return None


def _guess(content: bytes) -> list[str]:
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=_GUESSED)
    if not (best := matches.best()):
        return []
    # A few accents or characters fit many encodings equally well, and then the commonest is the best bet.
    equals = [match for match in matches if (match.chaos, match.coherence) == (best.chaos, best.coherence)]
    names = {codecs.lookup(name).name for match in equals for name in match.could_be_from_charset}
    return [name for name in _GUESSED if name in names]
