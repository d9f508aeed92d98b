"""Sorts the ways in which an outside call fails by what should happen next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ..limiter.headers import retry_after, seconds
from . import error_words as known
from .error_words import LONGEST_READ, ErrorWords, read_error

if TYPE_CHECKING:
    from ..providers.prices import Usage

Kind = Literal[
    "transient",  # try again; many together are an outage
    "throttled",  # slow the fleet down, and try again
    "account",  # nothing will work until a person acts
    "too_long",  # these three are the fault of the one request
    "filtered",
    "rejected",
]
_PASSING_STATUSES = (408, 409, 425, 498)
_ACCOUNT_STATUSES = (401, 402, 407, 432, 433)
_FIREWALL_STATUSES = (403, 404, 405, 410)  # a wrong address or model, unless a firewall objects to one request's words
_REFUSAL_STATUSES = (400, 403, 422, 451)
_RETRY_DELAY = re.compile(r'"retryDelay":\s*"([^"]+)"')
_INSUFFICIENT_QUOTA = re.compile("insufficient_quota")
_DASHSCOPE = re.compile("aliyun|alibabacloud|Allocated quota")


@dataclass
class Fault(Exception):
    kind: Kind
    message: str
    retry_after: float | None = None
    most_tries: int | None = None  # for a fault that the same request may well meet every time
    maybe_paid: bool = False  # the provider may have done the work
    timed_out: bool = False
    maybe_wrong_address: bool = False
    maybe_this_request: bool = False  # it reads like the account's fault, and may not be
    paid: bool = False  # the provider did the work, and charges for it
    usage: "Usage | None" = None  # what a model's provider says that the work took
    never_sent: bool = False
    nothing_listens: bool = False  # at an address on this machine
    status: int | None = None  # of the error reply
    advice: str | None = None  # what a person can do about it, where more is known than usual

    def __post_init__(self) -> None:
        self.args = self.kind, self.message  # so that it survives pickling

    def __str__(self) -> str:
        return self.message


def classify(status: int, headers: Mapping[str, str], body: str, family: str, sent: str = "") -> Fault:
    """The fault in an error reply. `sent` is the text of the request, which the error may quote."""
    if 300 <= status < 400:
        return Fault("account", f"HTTP {status}: it redirects to {headers.get('location')}", status=status)
    words = read_error(body, sent)
    wait = retry_after(headers)
    if wait is None and (delay := _RETRY_DELAY.search(body[:LONGEST_READ])):
        wait = seconds(delay[1])
    message = f"HTTP {status}: {words.shown}".rstrip(": ")
    if words.says(known.UNREADABLE_GENERATION):
        return Fault("transient", message, most_tries=3, maybe_paid=True, status=status)
    kind = _kind(status, words, family, wait)
    is_certain = status in _ACCOUNT_STATUSES or words.has_code(known.EMPTY_ACCOUNT)
    is_certain = is_certain or (status == 429 and _says_empty(words, family))
    return Fault(kind, message, wait, maybe_this_request=kind == "account" and not is_certain, status=status)


def _kind(status: int, words: ErrorWords, family: str, wait: float | None) -> Kind:
    """The words decide before the status does, as providers disagree on statuses."""
    if status in _REFUSAL_STATUSES and words.says(known.FILTERED) and not words.has_code(known.EMPTY_ACCOUNT):
        return "filtered"
    if _says_empty(words, family):
        return "account"
    if status != 401 and words.says(known.TOO_LONG):
        return "too_long"
    if status == 429 or (status == 402 and wait is not None):
        return "throttled"
    if status >= 500 or status in _PASSING_STATUSES:
        return "transient"
    if status in _ACCOUNT_STATUSES or status in _FIREWALL_STATUSES:
        return "account"
    # Whether these words are the provider's or the question's shows in how another request fares.
    if words.says_or_quotes(known.BAD_SETUP) or words.says_or_quotes(known.EMPTY_ACCOUNT):
        return "account"
    if words.says(known.THROTTLED):
        return "throttled"
    return "too_long" if status == 413 or words.says(known.TOO_MANY_TOKENS) else "rejected"


def _says_empty(words: ErrorWords, family: str) -> bool:
    if words.says(known.EMPTY_ACCOUNT):
        return True
    if words.says(known.SPENT_ALLOWANCE) and not words.says(known.RATE):
        return True
    # DashScope uses OpenAI's code for an empty account to mean "too many tokens this minute".
    is_dashscope = family.startswith("dashscope") or words.says_or_quotes(_DASHSCOPE)
    return words.says(_INSUFFICIENT_QUOTA) and not is_dashscope
