"""Findings: what a reader should look at in a trail. No model and no database is asked."""

import re
import unicodedata
from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ...agent.history import reply_message
from ...agent.parsing import labels
from ...agent.parsing.arguments import unwrap
from ...agent.parsing.loose_json import parse_whole
from ...agent.snapshot import Snapshot
from ...agent.typed_answers.gaps import is_blank
from ...agent.typed_answers.unknowns import NOT_TEXT, means_unknown
from ...models.records import Job
from ...trail.encoding import encode_text
from .derivation import unsupported_numbers
from .names import LINK, unsupported_links, unsupported_names

Steps = list[dict[str, Any]]
Trails = Iterable[tuple[Job, Steps]]  # by job id, as `Client.trails` yields them

KINDS = {
    "unsupported_number": "Number without support",
    "unsupported_name": "Name without support",
    "unsupported_link": "Link without support",
    "searches_failed": "Answer after failed searches",
    "invented_observation": "Invented observation",
    "loop": "Loop",
    "repaired_reply": "Repaired reply",
}
REPEATS_IN_A_LOOP = 3
RECENT_JOBS = 100  # a chat's turn continues one of these
NOT_SOURCES = ("calculator", "python", "plan", "remember")  # they tell an agent nothing about the world
_UNSEEN: Steps = [{"kind": "observation", "erased": True}]  # a trail outside the batch counts as an erased one
_SEARCH_TOOL = re.compile(r"search|wiki|arxiv|retriev|fetch|browse|搜索|检索", re.IGNORECASE)
_NOTHING_FOUND = re.compile(
    r"\W*$|No (results?|matches|\w+ (page|paper) matches)\b.*$|The page .* does not hold .*$|(没有|未)找到.{0,40}$",
    re.I,
)
_ECHOED_QUERY = re.compile(r"^No single page is titled .*")
_ADMISSION = re.compile(
    r"(\bnot|n['’]t|cannot|unable|failed|\bno way)\b[^.]{0,30}\b(find|found|locate|verif|confirm|determine|retriev|"
    r"access|know|sure|able|answer|check|look|availab|information)|\bno (\w+ )?(results?|information|record|data)|"
    r"unavailable|unknown|from memory|own knowledge|search\w* (\w+ )?(failed|error)|"
    r"无法|未能|不能确|不确定|不知道|[没未]有?(找|查|搜索?)到|[找查搜]不到|失败",
    re.IGNORECASE,
)
_TOOL_RESULT = re.compile(r"^<tool_(?:response|result)>\s*([^<]+)", re.MULTILINE)
_CODE = re.compile(r"```.*?```", re.DOTALL)


@dataclass(frozen=True)
class Finding:
    job: int
    seq: int
    kind: str
    detail: str


def check(trails: Trails, agent: Snapshot | None = None) -> Iterator[Finding]:
    """Without the batch's `agent`, what only its instructions say counts as unsupported."""
    return (finding for _, _, findings in with_findings(trails, agent) for finding in findings)


def with_findings(trails: Trails, agent: Snapshot | None = None) -> Iterator[tuple[Job, Steps, list[Finding]]]:
    # Only the trails that a later job may continue are kept, so memory does not grow with the batch.
    recent: OrderedDict[int, Steps] = OrderedDict()
    taken_over: dict[int, Steps] = {}
    for job, own in trails:
        earlier: Steps = []
        if job.continues and not _starts_afresh(own):
            earlier = taken_over.pop(job.continues, None) or recent.get(job.continues, _UNSEEN)
        steps = recent[job.id] = earlier + own
        if len(recent) > RECENT_JOBS:
            recent.popitem(last=False)
        if job.row is None and job.status in ("failed", "cancelled"):
            taken_over[job.id] = steps
        member = agent.team.get(job.agent or "", agent) if agent else None
        found = _findings(steps, member.prompt if member else "")
        yield job, own, sorted((each for each in found if each.job == job.id), key=lambda each: each.seq)


def _starts_afresh(steps: Steps) -> bool:
    """A fork that keeps nothing of the job that it continues."""
    return bool(steps) and steps[0]["kind"] == "forked" and steps[0].get("details", {}).get("keep") == 0


def _findings(steps: Steps, instructions: str) -> Iterator[Finding]:
    # An erased step has lost its text, and with it what it may have supported.
    readable = [step for step in steps if ("text" in step or "args" in step) and not step.get("erased")]
    complete = not any(step.get("erased") for step in steps if step["kind"] in ("question", "observation", "examples"))
    start = max((n for n, step in enumerate(readable) if step["kind"] == "question"), default=0)
    turn = readable[start:]
    yield from _reply_findings(turn)
    yield from _loops(turn)
    for step in _of_kind(turn, "answer") if complete else ():
        yield from _answer_findings(step, turn, readable[:start], instructions)


def _of_kind(steps: Steps, *kinds: str) -> Steps:
    return [step for step in steps if step["kind"] in kinds]


def _at(step: dict[str, Any], kind: str, detail: str) -> Finding:
    return Finding(step["job"], step["seq"], kind, detail if len(detail) <= 300 else f"{detail[:299]}…")


def _reply_findings(turn: Steps) -> Iterator[Finding]:
    observed = ""
    for step in _of_kind(turn, "thought", "observation"):
        if step["kind"] == "observation":
            observed += " ".join(step["text"].split()) + " "
            continue
        claimed = [" ".join(text.split()) for text in _written_observations(step)]
        if invented := [text for text in claimed if text.strip(".… ") not in observed]:
            yield _at(step, "invented_observation", f"The model wrote a tool's result itself: {invented[0]}")
        elif step.get("repaired") and not claimed:
            yield _at(step, "repaired_reply", "The reply broke the protocol, and was read leniently.")


def _written_observations(thought: dict[str, Any]) -> list[str]:
    message = reply_message(thought["raw"]) if "raw" in thought else {}
    content = message.get("content")
    if not isinstance(content, str):
        return []
    sections = [section for section in labels.split(content) if not section.fenced]
    # In prose, such as a lab report, Observation is an ordinary word.
    acts = message.get("tool_calls") or any(section.kind in ("thought", "input", "answer") for section in sections)
    labelled = [section.body for section in sections if section.kind == "observation" and acts]
    return labelled + _TOOL_RESULT.findall(_CODE.sub("", content))


def _loops(turn: Steps) -> Iterator[Finding]:
    """The same call with the same result. A call whose result changes is polling."""
    actions = {step["call"]: step for step in _of_kind(turn, "action")}
    seen: Counter[tuple[str, ...]] = Counter()
    for step in _of_kind(turn, "observation"):
        if action := actions.get(step["call"]):
            call = f"{action['tool']}({encode_text(dict(sorted(action['args'].items())))})"
            seen[key := (" ".join(call.casefold().split()), step["text"])] += 1
            if seen[key] == REPEATS_IN_A_LOOP:
                yield _at(action, "loop", f"The third identical call with the same result: {call}")


def _answer_findings(answer: dict[str, Any], turn: Steps, history: Steps, instructions: str) -> Iterator[Finding]:
    observations = _of_kind(turn, "observation")
    useful = [step for step in observations if not step.get("failed") and not _found_nothing(step)]
    facts = [step for step in useful if step["tool"] not in NOT_SOURCES]
    searches = [step for step in observations if _SEARCH_TOOL.search(step["tool"])]
    if searches and not facts:
        if not _admits_it(answer["text"]):
            detail = f"No search gave anything ({len(searches)} tried), and the answer does not say so."
            yield _at(answer, "searches_failed", detail)
        return
    if not any(step["tool"] != "plan" for step in useful):
        return  # it answered from what it knows, and that is plain to see

    # What it asked of a search, or of a calculator beside other tools, is its own idea and supports nothing.
    carried_out = {s["call"] for s in useful if s not in searches and not (facts and s["tool"] in NOT_SOURCES)}
    arguments = [encode_text(step["args"]) for step in _of_kind(turn, "action") if step["call"] in carried_out]
    given = _of_kind(history, "question", "observation", "answer") + _of_kind(turn, "question", "examples")
    given += [step for step in observations if step["tool"] != "plan" and not _found_nothing(step)]
    sources = [instructions, *arguments, *(_ECHOED_QUERY.sub("", step["text"]) for step in given)]
    sources += [encode_text(step["inputs"]) for step in given if step.get("inputs")]
    questions = [_normal(step["text"]) for step in _of_kind(turn, "question")]
    this_year = [step["date"][:4] for step in _of_kind(turn, "question")]
    worked = {step["call"] for step in facts}
    fetched = [str(step["args"].get("url", "")) for step in _of_kind(turn, "action") if step["call"] in worked]

    found = {"unsupported_link": unsupported_links(_CODE.sub("", answer["text"]), sources + fetched)}
    prose, sources = _prose(answer["text"]), [_normal(source) for source in sources]
    thoughts = [_prose(step["text"]) for step in _of_kind(turn, "thought")]
    found["unsupported_number"] = unsupported_numbers(prose, questions, this_year + sources, thoughts)
    if facts and answer.get("value") is None:  # a typed answer's words may come from its schema
        observed = " ".join(step["text"] for step in facts)
        found["unsupported_name"] = unsupported_names(prose, sources, observed, bool(searches))
    for kind, items in found.items():
        if items:
            yield _at(answer, kind, f"Nothing in the trail supports {'; '.join(items)}")


def _admits_it(answer: str) -> bool:
    """Whether an answer says that nothing was found. A typed one says so by holding no value."""
    value = parse_whole(unwrap(answer))
    is_empty = is_blank(value) if isinstance(value, dict | list) else means_unknown(answer, NOT_TEXT)
    return is_empty or bool(_ADMISSION.search(answer))


def _found_nothing(observation: dict[str, Any]) -> bool:
    return bool(_SEARCH_TOOL.search(observation["tool"]) and _NOTHING_FOUND.match(observation["text"]))


def _prose(text: str) -> str:
    return _normal(LINK.sub(" link ", _CODE.sub(" code ", text)))


def _normal(text: str) -> str:
    """Full-width digits become plain ones, and a superscript becomes a power."""
    return unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", text))
