"""Whether a secret's value could also turn up as ordinary text: a word, a number, a name or a path.

This lists what is ordinary. Any other value is taken for a real key, and is hidden wherever it appears.
"""

import re

LONGEST_NUMBER = 15  # digits; a longer run is more likely a key than an amount or an id
MOST_WORDS_IN_A_NAME = 3  # more make a passphrase, which nobody writes by chance

_NUMBER = re.compile(rf"[-+]?\d{{1,{LONGEST_NUMBER}}}([.,]\d{{1,6}})*")
_PATH = re.compile(r"(~?/|\.\.?/|[A-Za-z]:\\)\.?[A-Za-z][a-z]*([/\\][\w. -]*|\.\w+)+")
# One key in 64 that is written in Base64 starts with a slash, and must not pass for a path.
_BASE64 = re.compile(r"(?=.*\d)(?=.*[A-Z])[A-Za-z\d/]{24,}")
_CALLS_ITSELF_A_SECRET = re.compile(
    r"secret(?!ar|i)|passw|^[sp]k[-_]|(^|-)(key|token|pass|pw)(-|\d|$)|^(key|token)_|(key|token)_\d", re.IGNORECASE
)
_BETWEEN_NAMES = re.compile(r"[_./\\@:,&']+")
_BETWEEN_WORDS = re.compile(r"[ -]+")
_WORD_AND_NUMBER = re.compile(r"(?P<letters>[^\W\d]*)\d{0,4}|\d{1,8}")
_CAPITALISED_WORD = re.compile(r"[A-Z]?[a-z]{2,}")
_BRACKETS = "<|>[]"  # around a tokenizer's EOS_TOKEN

# Random letters seldom pass for a long word, which is how an app password of 16 letters is told from one.
_LONGEST_ABBREVIATION = 3
_LONGEST_SHORT_WORD = 15
_LONGEST_WORD = 24
_ODD_IN_A_SHORT_WORD = re.compile(r"[b-df-hj-np-tv-xz]{6}|^[b-df-hj-np-tv-xz]{5}")
_ODD_IN_A_LONG_WORD = re.compile(r"[b-df-hj-np-tv-xz]{4}|[jqx]|z[^aeiou]")


def is_word_or_number(value: str) -> bool:
    """The strictest test, for a value that is known to be used as an API key."""
    if _CALLS_ITSELF_A_SECRET.search(value):
        return False
    return bool(_NUMBER.fullmatch(value)) or (value.isalpha() and _reads_as_words(value))


def could_be_text(value: str) -> bool:
    """Whether it is a number, a path, or made of short names, as an address is."""
    is_path = _PATH.fullmatch(value) and not _BASE64.fullmatch(value)
    if is_path or _NUMBER.fullmatch(value):
        return True
    if _CALLS_ITSELF_A_SECRET.search(value):
        return False
    return all(map(_is_name, _BETWEEN_NAMES.split(value.strip(_BRACKETS))))


def is_long_name(value: str) -> bool:
    """Whether it is a name of many words, such as orders-2026-eu-west-1."""
    words = _BETWEEN_WORDS.split(_BETWEEN_NAMES.sub("-", value))
    # The groups of a generated code are in capitals, or are all of one length.
    looks_generated = not value.islower() or len({len(word) for word in words}) == 1
    if looks_generated or _CALLS_ITSELF_A_SECRET.search(value):
        return False
    return _are_words(words)


def _is_name(name: str) -> bool:
    words = _BETWEEN_WORDS.split(name)
    return len(words) <= MOST_WORDS_IN_A_NAME and _are_words(words)


def _are_words(words: list[str]) -> bool:
    parts = map(_WORD_AND_NUMBER.fullmatch, words)
    return all(part and _reads_as_words(part["letters"] or "") for part in parts)


def _reads_as_words(letters: str) -> bool:
    """Whether the letters make one word, or a few that are run together as in AcmeCorp."""
    if letters.isupper() or letters[1:] == letters[1:].lower():
        return _is_pronounceable(letters.lower())
    words = _CAPITALISED_WORD.findall(letters)
    if "".join(words) != letters or len(words) > MOST_WORDS_IN_A_NAME:
        return False
    return all(_is_pronounceable(word.lower()) for word in words)


def _is_pronounceable(word: str) -> bool:
    if len(word) <= _LONGEST_ABBREVIATION:
        return True
    odd = _ODD_IN_A_SHORT_WORD if len(word) <= _LONGEST_SHORT_WORD else _ODD_IN_A_LONG_WORD
    return len(word) <= _LONGEST_WORD and not odd.search(word)
