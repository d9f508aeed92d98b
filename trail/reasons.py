"""Why a batch is paused, a job waits, a worker declines a batch, or an answer is weak.

A reason is a value, and code decides by its `code` and its `job`. It is put into words only where it leaves the
program: on a screen, in a field of the public records, or in a column that users read. Nothing reads those words back,
so any sentence here can be changed.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from .redaction import MARK, Redactor
from .steps import Caveat

ParkCode = Literal["approval", "children"]
PauseCode = Literal["person", "budget", "all_fail", "account"]
DeclineCode = Literal["unequipped", "other_currency", "no_prices", "unreadable"]
WarningCode = Literal[
    "tool_failed",
    "partly_read",
    "effect_in_doubt",
    "trimmed",
    "holds_mark",
    "forced",
    "open_plan",
    "own_answer_shown",
    "fallback_answered",
]
NeedCode = Literal["resume", "higher_budget", "worker", "queue_worker", "able_worker", "decision"]
DelayCode = Literal[
    "throttled",
    "long_pause",
    "failing",
    "outage",
    "all_models_down",
    "tokens",
    "requests",
    "concurrency",
    "fairness",
    "redis",
    "postgres",
    "budget_held",
    "same_site",
    "mcp_down",
]
Code = ParkCode | PauseCode | DeclineCode | WarningCode | Caveat | NeedCode | DelayCode

_SENTENCES: dict[Code, str] = {
    # Why a job is parked.
    "approval": "{detail}",
    "children": "It waits for the jobs that it delegated to.",
    # Why a batch is paused. A worker also declines a batch for "account", until no worker is left to serve it.
    "person": "Paused by {subject}: {detail}",
    "budget": (
        "The budget cannot cover another call. "
        "Job {job} must set aside the most that its next call can take, which is more than is left. {detail}"
    ),
    "all_fail": (
        "Nearly every job fails the same way: {detail} Fix the cause, or resume to go on regardless. "
        "(Met by job {job}.)"
    ),
    "account": "{detail} (Met by job {job}.)",
    # Why a worker declines a batch.
    "unequipped": "{detail}",
    "other_currency": "its prices are in {subject}, not {detail}",
    "no_prices": "it lacks prices that --max-cost needs",
    "unreadable": "it cannot read the batch: {detail}",
    # What weakened an answer.
    "no_text": "{subject} met a page with no text, such as a scan",
    "damaged": "{subject} could not read part of a damaged document",
    "cut": "{subject} gave only part of its result",
    "not_text": "{subject} gave content that the model could not be shown",
    "may_have_acted": "{subject} may have had side effects before it failed",
    "warned": "the answer of {subject} had warnings",
    "corrected": "a value changed after the answer was sent back",
    "reply_not_text": "the reply held an image or another part that is not text, which is left out",
    "sources_down": "some of the engines behind {subject} did not answer",
    "nothing_found": "{subject} found nothing",
    "no_exact_match": "{subject} found no exact match",
    "tool_failed": "{subject} failed",
    "partly_read": "a result of {subject} was cut at {detail} characters, and the model did not read it all",
    "effect_in_doubt": "a call with side effects gave no result, and may have taken effect",
    "trimmed": "an observation was shortened or withheld",
    "holds_mark": f"the answer holds {MARK}, which may stand for a secret",
    "forced": "the answer was forced at the last step",
    "open_plan": "the plan has open items",
    "own_answer_shown": "a rated answer to this very question was among its examples",
    "fallback_answered": "fallback model {subject} answered",
    # What a batch needs before it can go on. These follow the words "Waiting for".
    "resume": "`reactq resume {subject}`",
    "higher_budget": "`reactq resume {subject}` with a higher budget",
    "worker": "a worker. Start one{detail} with `reactq worker`, or `reactq run` its file",
    "queue_worker": "a worker on its queue. Start one{detail} with `reactq worker --queue {subject}`",
    "able_worker": (
        "a worker that can serve it. The one on {subject} cannot: {detail}. "
        "A worker reads its settings and tools once, so restart it after a change"
    ),
    "decision": "a person's word: see `reactq jobs {subject} --status waiting`",
}

# What holds up a batch's calls. The detail is the latest error, if the worker knows it, and follows in brackets.
_DELAYS: dict[Code, str] = {
    "throttled": "{subject} asked for a pause",
    "long_pause": "{subject} asked for a long pause",
    "failing": "{subject} is failing, and is being retried",
    "outage": "{subject} is down, and is being probed",
    "all_models_down": "every model is down",
    "tokens": "{subject} is at its token limit",
    "requests": "{subject} is at its request limit",
    "concurrency": "{subject} has as many calls in flight as it can take",
    "fairness": "{subject} is serving other workers' calls first",
    "redis": "{subject} cannot be called while Redis, which holds the limiter, is unreachable",
    "postgres": "Postgres to take writes",
    "budget_held": "calls in flight hold the rest of the budget",
    "same_site": "fetch spaces out its visits to one site",
    "mcp_down": "the MCP server {subject} is down, and is being retried",
}


@dataclass(frozen=True)
class Reason:
    code: Code
    subject: str = ""  # the name of the tool, service, batch or person that it is about
    detail: str = ""  # free text, such as a provider's error
    job: int | None = None  # the job that met it; `detail` may quote that job, so `erase` follows this

    def in_words(self) -> str:
        if self.code in _DELAYS:
            words = _DELAYS[self.code].format(subject=self.subject)
            return f"{words} ({self.detail})" if self.detail else words
        if self.code == "person" and not self.detail:
            return f"Paused by {self.subject}."
        return _SENTENCES[self.code].format(subject=self.subject, detail=self.detail, job=self.job)

    def gist(self) -> Self:
        """A delay without its latest error, so that two reports of one delay are equal. Other reasons stay whole."""
        return replace(self, detail="") if self.code in _DELAYS else self

    def redacted(self, redactor: Redactor) -> Self:
        return replace(self, subject=redactor.text(self.subject), detail=redactor.text(self.detail))

    def to_json(self) -> dict[str, Any]:
        """`text` is for whoever reads the JSON. reactq itself reads only the rest."""
        return vars(self) | {"text": self.in_words()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["code"], stored["subject"], stored["detail"], stored["job"])
