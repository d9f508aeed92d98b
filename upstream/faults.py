"""Sorts the ways in which an outside call fails by what should happen next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..agent.dialects.usage import Usage
from . import error_words as known
from .error_words import LONGEST_READ, ErrorWords, read_error
from .rate_headers import retry_after, seconds

Kind = Literal[
    "transient",  # Try again. Many of these together are an outage.
    "throttled",  # Slow the fleet down, and try again.
    "account",  # Nothing will work until a person acts.
    # The last three are the fault of the one request.
    "too_long",
    "filtered",
    "rejected",
]
REQUESTS_OWN_KINDS = ("too_long", "filtered", "rejected")

_REDIRECTS = range(300, 400)
_UNAUTHORIZED = 401
_PAYMENT_REQUIRED = 402
_CONTENT_TOO_LARGE = 413
_TOO_MANY_REQUESTS = 429
_FIRST_SERVER_ERROR = 500
_PASSING_STATUSES = (408, 409, 425, 498)  # 498 is Groq's, for a tier that is at capacity.
_ACCOUNT_STATUSES = (401, 402, 407, 432, 433)  # The last two are Tavily's, for a plan that is used up.
# These mean a wrong address or model, unless a firewall objects to the words of one request.
_FIREWALL_STATUSES = (403, 404, 405, 410)
_FILTER_STATUSES = (400, 403, 422, 451)  # Content filters answer with one of these.

MOST_UNREADABLE_GENERATIONS = 3  # A model that garbles its reply this often will do so every time.
_RETRY_DELAY = re.compile(r'"retryDelay":\s*"([^"]+)"')  # Gemini gives its wait in the body.
_INSUFFICIENT_QUOTA = re.compile("insufficient_quota")
_DASHSCOPE = re.compile("aliyun|alibabacloud|Allocated quota")


@dataclass
class Fault(Exception):
    """One failed try of an outside call."""

    kind: Kind
    message: str  # for people to read; code goes by the other fields
    retry_after: float | None = None
    most_tries: int | None = None  # for a fault that the same request may well meet every time
    maybe_paid: bool = False  # The provider may have done the work.
    timed_out: bool = False
    maybe_wrong_address: bool = False
    maybe_this_request: bool = False  # It reads like a problem with the account, and may not be.
    paid: bool = False  # The provider did the work, and charges for it.
    usage: Usage | None = None  # what a model's provider says that the work took
    never_sent: bool = False
    nothing_listens: bool = False  # at an address on this machine
    status: int | None = None  # of the error reply
    explanation: str = ""  # the service's own words in the error reply
    advice: str | None = None  # what a person can do about it, where more is known than usual

    def __post_init__(self) -> None:
        self.args = (self.kind, self.message)  # An exception is rebuilt from these when it is unpickled.

    def __str__(self) -> str:
        return self.message


def classify(status: int, headers: Mapping[str, str], body: str, family: str, sent: str = "") -> Fault:
    """The fault in an error reply. `sent` is the text of the request, which the error may quote."""
    if status in _REDIRECTS:
        return Fault("account", f"HTTP {status}: it redirects to {headers.get('location')}", status=status)
    words = read_error(body, sent)
    explanation = words.shown.rstrip(": ")
    message = f"HTTP {status}: {explanation}" if explanation else f"HTTP {status}"
    if words.says(known.UNREADABLE_GENERATION):
        most_tries = MOST_UNREADABLE_GENERATIONS
        return Fault(
            "transient", message, most_tries=most_tries, maybe_paid=True, status=status, explanation=explanation
        )
    wait = retry_after(headers)
    if wait is None and (delay := _RETRY_DELAY.search(body[:LONGEST_READ])):
        wait = seconds(delay[1])
    kind = _kind(status, words, family, wait)
    is_doubtful = kind == "account" and not _is_surely_the_account(status, words, family)
    return Fault(kind, message, wait, maybe_this_request=is_doubtful, status=status, explanation=explanation)


def _kind(status: int, words: ErrorWords, family: str, wait: float | None) -> Kind:
    """The words decide before the status does, as providers disagree on statuses."""
    if status in _FILTER_STATUSES and words.says(known.FILTERED) and not words.has_code(known.EMPTY_ACCOUNT):
        return "filtered"
    if _says_account_is_empty(words, family):
        return "account"
    if status != _UNAUTHORIZED and words.says(known.TOO_LONG):
        return "too_long"
    if status == _TOO_MANY_REQUESTS or (status == _PAYMENT_REQUIRED and wait is not None):
        return "throttled"
    if status >= _FIRST_SERVER_ERROR or status in _PASSING_STATUSES:
        return "transient"
    if status in _ACCOUNT_STATUSES or status in _FIREWALL_STATUSES:
        return "account"
    # Whether these words are the provider's or the question's shows in how another request fares.
    if words.says_or_quotes(known.BAD_SETUP) or words.says_or_quotes(known.EMPTY_ACCOUNT):
        return "account"
    if words.says(known.THROTTLED):
        return "throttled"
    if status == _CONTENT_TOO_LARGE or words.says(known.TOO_MANY_TOKENS):
        return "too_long"
    return "rejected"


def _is_surely_the_account(status: int, words: ErrorWords, family: str) -> bool:
    if status in _ACCOUNT_STATUSES or words.has_code(known.EMPTY_ACCOUNT):
        return True
    return status == _TOO_MANY_REQUESTS and _says_account_is_empty(words, family)


def _says_account_is_empty(words: ErrorWords, family: str) -> bool:
    if words.says(known.EMPTY_ACCOUNT):
        return True
    if words.says(known.SPENT_ALLOWANCE) and not words.says(known.RATE):
        return True
    # DashScope uses OpenAI's code for an empty account to mean "too many tokens this minute".
    is_dashscope = family.startswith("dashscope") or words.says_or_quotes(_DASHSCOPE)
    return words.says(_INSUFFICIENT_QUOTA) and not is_dashscope
