"""Finds what a reader should look at in a trail. No model and no database is asked."""

import re
from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass

from ...agent.dialects import dialect_of_shown
from ...agent.parsing import labels
from ...agent.snapshot import Snapshot
from ...models.records import Job
from ...trail.encoding import encode_text
from ...trail.lineage import StepDict, Trail, inheritance
from ..trails import Steps, Trails, of_kind
from .answers import CODE_BLOCK, answer_problems

# Each kind of finding has a title, which the report shows.
KINDS = {
    "unsupported_number": "Number without support",
    "unsupported_name": "Name without support",
    "unsupported_link": "Link without support",
    "searches_failed": "Answer after failed searches",
    "invented_observation": "Invented observation",
    "loop": "Loop",
    "repaired_reply": "Repaired reply",
}
REPEATS_IN_A_LOOP = 3  # A second try of a call is reasonable, and a third is not.
LONGEST_DETAIL = 300  # A finding points at a step, where the whole text can be read.
RECENT_JOBS = 100  # Only the children of a chat's turn come between it and the next turn.
_SOURCE_KINDS = ("question", "observation", "examples")
_TAGGED_TOOL_RESULT = re.compile(r"^<tool_(?:response|result)>\s*([^<]+)", re.MULTILINE)


@dataclass(frozen=True)
class Finding:
    job: int
    seq: int
    kind: str
    detail: str


class _EarlierTrails:
    """Keeps only the trails that a later job may continue, so that memory does not grow with the batch."""

    def __init__(self) -> None:
        self._recent: OrderedDict[int, Trail] = OrderedDict()
        self._continued: dict[int, Trail] = {}

    def find(self, job: int) -> Trail | None:
        return self._continued.get(job) or self._recent.get(job)

    def add(self, job: Job, trail: Trail) -> None:
        if job.continues in self._recent:
            self._continued[job.continues] = self._recent.pop(job.continues)
        # A retry may come any number of jobs later. The job that it retries is known by having lost its row.
        if job.row is None and job.status in ("failed", "cancelled"):
            self._continued[job.id] = trail
            return
        self._recent[job.id] = trail
        if len(self._recent) > RECENT_JOBS:
            self._recent.popitem(last=False)


def check(trails: Trails, agent: Snapshot | None = None) -> Iterator[Finding]:
    """Without the batch's `agent`, what only its instructions say counts as unsupported."""
    for _, _, findings in with_findings(trails, agent):
        yield from findings


def with_findings(trails: Trails, agent: Snapshot | None = None) -> Iterator[tuple[Job, Steps, list[Finding]]]:
    """Yield each job with its own steps, and with the findings that point at those steps."""
    earlier = _EarlierTrails()
    for job, own in trails:
        trail = Trail.of_shown_steps(job.id, job.continues, own)
        inherited = inheritance(trail, earlier.find)
        earlier.add(job, trail)
        findings = _findings(inherited.steps + own, inherited.is_complete, _instructions(agent, job))
        own_findings = [finding for finding in findings if finding.job == job.id]
        yield job, own, sorted(own_findings, key=lambda finding: finding.seq)


def _instructions(leader: Snapshot | None, job: Job) -> str:
    if leader is None:
        return ""
    return leader.team.get(job.agent or "", leader).prompt


def _findings(lineage: Steps, is_complete: bool, instructions: str) -> Iterator[Finding]:
    readable = [step for step in lineage if ("text" in step or "args" in step) and not step.get("erased")]
    turn_start = max((index for index, step in enumerate(readable) if step["kind"] == "question"), default=0)
    earlier_turns = readable[:turn_start]
    turn = readable[turn_start:]
    yield from _reply_findings(turn)
    yield from _loops(turn)

    # A source that is erased or absent may have supported anything, so the answer cannot be judged without it.
    if not is_complete or any(step.get("erased") for step in of_kind(lineage, *_SOURCE_KINDS)):
        return
    for answer in of_kind(turn, "answer"):
        for kind, detail in answer_problems(answer, turn, earlier_turns, instructions).items():
            yield _finding_at(answer, kind, detail)


def _finding_at(step: StepDict, kind: str, detail: str) -> Finding:
    if len(detail) > LONGEST_DETAIL:
        detail = detail[: LONGEST_DETAIL - 1] + "…"
    return Finding(step["job"], step["seq"], kind, detail)


def _reply_findings(turn: Steps) -> Iterator[Finding]:
    """Find the replies in which the model invented an observation, or otherwise broke the protocol."""
    observed = ""
    for step in of_kind(turn, "thought", "observation"):
        if step["kind"] == "observation":
            observed += _single_spaced(step["text"]) + " "
            continue
        written = [_single_spaced(text) for text in _written_observations(step)]
        invented = [text for text in written if text.strip(".… ") not in observed]
        if invented:
            yield _finding_at(step, "invented_observation", f"The model wrote a tool's result itself: {invented[0]}")
        elif step.get("repaired") and not written:
            yield _finding_at(step, "repaired_reply", "The reply broke the protocol, and was read leniently.")


def _written_observations(thought: StepDict) -> list[str]:
    """The passages of a reply that are written as if a tool had returned them."""
    message = dialect_of_shown(thought).read(thought.get("raw", {})).message
    content = message.get("content")
    if not isinstance(content, str):
        return []
    tagged = _TAGGED_TOOL_RESULT.findall(CODE_BLOCK.sub("", content))
    sections = [section for section in labels.split(content) if not section.fenced]
    has_other_labels = any(section.kind in ("thought", "input", "answer") for section in sections)
    if not has_other_labels and not message.get("tool_calls"):
        return tagged  # In prose, such as a lab report, "Observation" is an ordinary word.
    return [section.body for section in sections if section.kind == "observation"] + tagged


def _loops(turn: Steps) -> Iterator[Finding]:
    """Find a call that is repeated with the same result. A call whose result changes is polling, and no loop."""
    actions = {step["call"]: step for step in of_kind(turn, "action")}
    times_seen: Counter[tuple[str, str]] = Counter()
    for observation in of_kind(turn, "observation"):
        action = actions.get(observation["call"])
        if action is None:
            continue
        arguments = dict(sorted(action["args"].items()))
        call = f"{action['tool']}({encode_text(arguments)})"
        call_and_result = (_single_spaced(call.casefold()), observation["text"])
        times_seen[call_and_result] += 1
        if times_seen[call_and_result] == REPEATS_IN_A_LOOP:
            yield _finding_at(action, "loop", f"The third identical call with the same result: {call}")


def _single_spaced(text: str) -> str:
    return " ".join(text.split())
