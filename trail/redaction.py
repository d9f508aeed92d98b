"""Keeps known secrets out of all that is stored or printed.

Only known values are replaced. Guessing by shape would damage questions and answers.
"""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, quote_plus, unquote

MARK = "[redacted]"
SHORTEST_SECRET = 8
_PLACEHOLDER = re.compile(
    r"(sk-)?(no|not)[-_ ]?(key|needed|required|used).*|lm-studio|password|postgres|changeme|placeholder|anything",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile(r"(API_?KEY|SECRET(_\w*KEY)?|TOKEN|PASSW(OR)?D|PASSPHRASE|_PASS)$", re.IGNORECASE)
_URL_CREDENTIALS = re.compile(r"://([^:/@\s]*):(\S{1,4096})@|(?:^|[?& ])password='?([^&\s']+)")
_KEY_IN_QUERY = re.compile(r"[?&][\w-]*(?:key|token|secret|sig|appid)=([^&#\s]+)", re.IGNORECASE)


def _is_secret(name: str, value: str) -> bool:
    if _SECRET_NAME.search(name):
        return True
    # SORT_KEY=customer_id is no secret.
    return name.upper().endswith("_KEY") and len(value) >= 16 and not value.startswith(("/", "~"))


class Redactor:
    def __init__(self, environment: Mapping[str, str], keys: Iterable[str] = (), urls: Iterable[str] = ()) -> None:
        secrets = {*keys, *(value.strip() for name, value in environment.items() if _is_secret(name, value))}
        replacements: dict[str, str] = {}
        for url in (*urls, *environment.values()):
            if "://" in url:
                secrets |= {form for key in _KEY_IN_QUERY.findall(url) for form in (key, unquote(key))}
            for user, password, in_query in _URL_CREDENTIALS.findall(url):
                secrets |= {password, unquote(password), in_query, unquote(in_query)}
                if password:
                    secrets.add(base64.b64encode(unquote(f"{user}:{password}").encode(errors="replace")).decode())
                # A password that is short or a common word is still hidden where it stands as a password.
                before, after = (":", "@") if password else ("password=", "")
                replacements[f"{before}{password or in_query}{after}"] = f"{before}{MARK}{after}"
        for secret in secrets:
            if len(secret) >= SHORTEST_SECRET and not _PLACEHOLDER.fullmatch(secret):
                quoted = quote(secret, safe="", errors="replace"), quote_plus(secret, errors="replace")
                escaped = _escaped(secret), json.dumps(secret)[1:-1], repr(secret)[1:-1], secret.replace("/", "\\/")
                replacements |= dict.fromkeys((secret, *quoted, *escaped), MARK)
        self._replacements = sorted(replacements.items(), key=lambda pair: -len(pair[0]))
        self._needles = {*replacements, *map(_escaped, replacements)}

    def finds(self, text: str) -> bool:
        """Whether plain text or JSON holds a secret."""
        return any(map(text.__contains__, self._needles))

    def text(self, text: str) -> str:
        for secret, replacement in self._replacements:
            text = text.replace(secret, replacement)
        return text

    def safe_cut(self, text: str) -> int:
        """The last place at which text that is still growing can be cut without cutting through a secret."""
        cut = len(text)
        for start in reversed(range(len(text))):
            for secret, _ in self._replacements:
                if start + len(secret) > cut and secret.startswith(text[start : start + len(secret)]):
                    cut = start
        return cut

    def value(self, value: Any) -> Any:
        """A JSON value with every string in it redacted."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self.value(key): self.value(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.value(item) for item in value]
        return value


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
