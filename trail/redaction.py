"""Keeps known secrets out of all that is stored or printed.

Only known values are replaced. Guessing by shape would damage questions and answers. So would replacing a value that
could be ordinary text, such as the password `acmecorp`. That is hidden only where it stands as a secret: in a URL, or
after a label such as `PASSWORD=`, `"token":` or `Bearer`.
"""

import base64
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote, quote_plus, unquote

from .ordinary import could_be_text, is_long_name, is_word_or_number

MARK = "[redacted]"
SHORTEST_KEY = 8  # a shorter value may be a part of any text
SHORTEST_LABELLED = 4  # a shorter one is a switch, such as USE_TOKEN=1
SHORTEST_UNNAMED_KEY = 16  # under a name that only ends in _KEY, a shorter value is a setting
LONGEST_LABEL = 160  # with whatever stands between it and the value

# People write these where a server needs no key.
_PLACEHOLDER = re.compile(
    r"(sk-)?(no|not)[-_ ]?(key|needed|required|used).*|lm-studio|password|postgres|changeme|placeholder|anything"
    r"|true|false|none|null|empty|dummy|test|ollama",
    re.IGNORECASE,
)
_API_KEY_NAME = re.compile(r"API_?KEY$", re.IGNORECASE)
_SECRET_NAME = re.compile(r"(API_?KEY|SECRET(_\w*KEY)?|TOKEN|PASSW(OR)?D|PASSPHRASE|_PASS)$", re.IGNORECASE)
# People choose these keys themselves. A vendor's key is random, so under any other name, words are a name.
_GUARDING_KEY_NAME = re.compile(
    r"CRYPT|CIPHER|SIGN|HMAC|JWT|PRIVATE|MASTER|ADMIN|ACCESS|AUTH|API|APP|SESSION|COOKIE|SHARED|WEBHOOK|LICEN|SECUR",
    re.IGNORECASE,
)
_URL_CREDENTIALS = re.compile(r"://([^:/@\s]*):(\S{1,4096})@|(?:^|[?& ])password='?([^&\s']+)")
_KEY_IN_QUERY = re.compile(r"[?&][\w-]*(?:key|token|secret|sig|appid)=([^&#\s]+)", re.IGNORECASE)

# A bare "key" is no label outside a URL, since it is the usual name of any dictionary's key.
_LABELS = (
    r"(?:api|access|secret|private)[ _-]?key|secret|token|passw(?:or)?d|passphrase|[_-]pass|pwd|authorization|密码"
)
# These also fit the text when it is escaped, as in JSON.
_QUOTE = r"""(?:\\*["'`])"""
_SPACE = r"(?:[ \t]|\\+t)"
# What may stand just before a secret. LABEL is replaced by the labels above and the names of the known secrets.
_BEFORE_A_SECRET = (
    r"://[^\s/:@]{0,64}:",
    r"[?&][\w-]{0,32}(?:key|sig|appid)=",
    r"bearer +",
    r"-password +",
    rf"(?:LABEL){_QUOTE}?\]?(?: provided| is)?{_SPACE}*(?:[:=：>]|=>){_SPACE}*(?:basic |token )?b?{_QUOTE}?",
    rf"(?:LABEL)(?: is {_QUOTE}?| {_QUOTE}|{_QUOTE}, ?b?{_QUOTE})",
)
# In text that is still being streamed, more may turn these into one of the above.
_MAY_BEGIN_A_LABEL = r"://|[?&][\w-]{0,32}(?:key|sig|appid)=|bearer|-password|api|access|private|LABEL"
_UNFINISHED_WORD = re.compile(r"[\w:/?&密-]{0,64}\Z", re.ASCII)


def _is_secret(name: str, value: str) -> bool:
    if name.upper().endswith("TOKEN") and value.isdigit() and len(value) < SHORTEST_KEY:
        return False  # MAX_TOKEN=4096 is no secret.
    if _SECRET_NAME.search(name):
        return True
    # SORT_KEY=customer_id is no secret.
    return name.upper().endswith("_KEY") and len(value) >= SHORTEST_UNNAMED_KEY and not value.startswith(("/", "~"))


def _is_ordinary(name: str, value: str) -> bool:
    if _API_KEY_NAME.search(name):
        return is_word_or_number(value)
    may_be_passphrase = _SECRET_NAME.search(name) or _GUARDING_KEY_NAME.search(name)
    return could_be_text(value) or (not may_be_passphrase and is_long_name(value))


class Redactor:
    """Knows the secrets of one process, and replaces them in text and in JSON values."""

    def __init__(
        self,
        environment: Mapping[str, str],
        keys: Iterable[str] = (),
        urls: Iterable[str] = (),
        labels: Iterable[str] = (),
    ) -> None:
        """`labels` are further names under which the keys are kept or sent, such as those of headers."""
        self._replacements: dict[str, str] = {}  # made wherever they are found
        self._words: set[str] = set()  # hidden only where they stand as secrets
        named = {name: value.strip() for name, value in environment.items() if _is_secret(name, value)}
        for key in keys:
            self._add(key, is_ordinary=is_word_or_number(key))
        for name, value in named.items():
            self._add(value, _is_ordinary(name, value))
        for url in (*urls, *environment.values()):
            self._add_url(url)

        # The longest go first, since one secret may be a part of another.
        self._replacements = dict(sorted(self._replacements.items(), key=lambda pair: -len(pair[0])))
        # `finds` looks for these, which include each secret as JSON would escape it.
        self._needles = {*self._replacements, *map(_escaped, self._replacements)}
        self._word_needles = {*self._words, *map(_escaped, self._words)}
        self._labelled = _LabelledSecrets(self._word_needles, [*named, *labels]) if self._words else None

    def _add(self, secret: str, is_ordinary: bool) -> None:
        if len(secret) < SHORTEST_LABELLED or _PLACEHOLDER.fullmatch(secret):
            return
        if is_ordinary or len(secret) < SHORTEST_KEY:
            self._words |= _spellings(secret)
        else:
            self._replacements |= dict.fromkeys(_spellings(secret), MARK)

    def _add_url(self, url: str) -> None:
        if "://" in url:
            for key in _KEY_IN_QUERY.findall(url):
                self._add_from_url(key)
        for user, in_address, in_query in _URL_CREDENTIALS.findall(url):
            password = in_address or in_query
            self._add_from_url(password)
            # However short or common a password is, it is hidden in its own place.
            if in_address:
                self._replacements[f"/{user}:{password}@"] = f"/{user}:{MARK}@"
                credentials = unquote(f"{user}:{password}").encode(errors="replace")
                self._add(base64.b64encode(credentials).decode(), is_ordinary=False)
            elif password not in self._words:
                self._replacements[f"password={password}"] = f"password={MARK}"

    def _add_from_url(self, quoted: str) -> None:
        plain = unquote(quoted)
        for form in (quoted, plain):
            self._add(form, could_be_text(plain))

    def finds(self, text: str) -> bool:
        """Whether plain text or JSON holds a secret."""
        if any(map(text.__contains__, self._needles)):
            return True
        if self._labelled and any(map(text.__contains__, self._word_needles)):
            return any(self._labelled.places(text))
        return False

    def text(self, text: str) -> str:
        for secret, replacement in self._replacements.items():
            text = text.replace(secret, replacement)
        return self._labelled.hidden(text) if self._labelled else text

    def safe_cut(self, text: str) -> int:
        """The last place at which text that is still growing can be cut without cutting through a secret."""
        cut = len(text)
        ends: dict[int, int] = {}  # of each labelled secret, by where its label starts
        if self._labelled:
            cut = self._labelled.undecided_from(text)
            ends = {label: end for label, _, end in self._labelled.places(text)}
        for start in reversed(range(len(text))):
            if ends.get(start, 0) >= cut:  # Only the character after a value tells whether it is whole.
                cut = min(cut, start)
            for secret in self._replacements:
                if start < cut < start + len(secret) and secret.startswith(text[start : start + len(secret)]):
                    cut = start
        return cut

    def value(self, value: Any) -> Any:
        """A JSON value with every string in it redacted."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self.value(key): self._value_under(key, item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.value(item) for item in value]
        return value

    def _value_under(self, key: Any, value: Any) -> Any:
        value = self.value(value)
        if self._labelled and isinstance(value, str):
            return self._labelled.hidden(value, before=f"{key}=")
        return value


class _LabelledSecrets:
    """Finds values that could be ordinary text, in the places where they stand as secrets."""

    def __init__(self, words: set[str], names: list[str]) -> None:
        label = "|".join([_LABELS, *map(re.escape, filter(None, names))])
        before = "|".join(_BEFORE_A_SECRET).replace("LABEL", label)
        longest_first = sorted(words, key=len, reverse=True)
        self._words = re.compile(f"(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z0-9])")
        self._label = re.compile(rf"(?:{before})\Z", re.IGNORECASE)
        self._label_start = re.compile(_MAY_BEGIN_A_LABEL.replace("LABEL", label), re.IGNORECASE)
        self._reach = LONGEST_LABEL + len(longest_first[0])

    def places(self, text: str) -> Iterator[tuple[int, int, int]]:
        """For each secret: where its label starts, where it starts, and where it ends."""
        for word in self._words.finditer(text):
            label = self._label.search(text, max(0, word.start() - LONGEST_LABEL), word.start())
            if not label:
                continue
            is_port = label[0].startswith("://") and not text.startswith("@", word.end())  # as in https://host:10000/
            if not is_port:
                yield label.start(), word.start(), word.end()

    def hidden(self, text: str, before: str = "") -> str:
        """The text with its secrets replaced. `before` is read as if it stood before the text."""
        kept: list[str] = []
        position = 0
        for _, start, end in self.places(before + text):
            if start >= len(before):
                kept.append(text[position : start - len(before)])
                position = end - len(before)
        return MARK.join([*kept, text[position:]])

    def undecided_from(self, text: str) -> int:
        """Where the tail starts that more text could turn into a label and its secret."""
        start = max(0, len(text) - self._reach)
        tails = (self._label_start.search(text, start), _UNFINISHED_WORD.search(text, start))
        return min(tail.start() for tail in tails if tail)


def _spellings(secret: str) -> set[str]:
    """The secret as it is, and as a URL, JSON or Python would quote it."""
    quoted = quote(secret, safe="", errors="replace"), quote_plus(secret, errors="replace")
    escaped = _escaped(secret), json.dumps(secret)[1:-1], repr(secret)[1:-1], secret.replace("/", "\\/")
    return {secret, *quoted, *escaped}


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
