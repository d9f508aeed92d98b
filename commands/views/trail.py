"""A trail as a person reads it."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from ...agent.dialects import dialect_of_shown
from . import output
from .output import amount, count, duration, safe

if TYPE_CHECKING:
    from ...client import Job

MARGIN = 17
BRANCH = "    │"
SHOWN_CHARACTERS = 1200
# Of an act's details, those that say nothing to a reader.
UNSHOWN = ("head", "snapshot", "servers", "asker", "recipe", "call")
COLOURS = {
    "question": "blue",
    "thought": "magenta",
    "action": "cyan",
    "observation": None,
    "answer": "green",
    "failure": "red",
}


def print_heading(job: "Job") -> None:
    facts = [f"batch {job.batch}", *([f"row {job.row}"] if job.row else [])]
    facts += [f"{job.agent}, for job {job.parent}"] if job.parent else []
    facts += [count(job.steps, "model call"), count(job.tokens, "token"), f"cost {amount(job.cost)}"]
    facts += [count(job.attempts, "attempt")] if job.attempts > 1 else []
    status = click.style(job.status, fg=output.COLOURS.get(job.status), bold=True)
    output.show_beside(f"{click.style(f'Job {job.id}', bold=True)}  {status}  ", ", ".join(facts))
    if job.status == "waiting" and job.error:
        output.show_beside("", job.error)
    for warning in job.warnings:
        output.show(click.style(f"Warning: {safe(warning)}", fg="yellow"))


def with_rejected_replies(steps: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Give each correction of a whole reply its `reply`, since no action or answer shows what the model wrote."""
    previous: dict[str, Any] = {}
    for step in steps:
        if step["kind"] == "correction" and previous.get("raw") and not step.get("call"):
            reply = dialect_of_shown(previous).read(previous["raw"])
            step = step | {"reply": reply.message.get("content")}
        previous = step
        yield step


def print_step(step: dict[str, Any], *, full: bool = False, err: bool = False, depth: int = 0) -> None:
    """`depth` is how many delegations down the step is."""
    kind, text, margin = step["kind"], _text(step), MARGIN + len(BRANCH) * depth
    if not full and kind not in ("question", "answer") and len(text) > SHOWN_CHARACTERS:
        text = f"{text[:SHOWN_CHARACTERS]}… ({len(text) - SHOWN_CHARACTERS:,} more characters; show --full has them)"
    lines = output.wrap(safe(text), margin, err=err) if text else []
    if facts := _facts(step):
        lines += [click.style(line, dim=True) for line in output.wrap(safe(facts), margin, err=err)]
    colour = "red" if step.get("failed") else COLOURS.get(kind, "yellow")
    label = click.style(f"{step['seq']:>3} ", dim=True) + click.style(
        f"{kind.capitalize():{MARGIN - 4}}", fg=colour, bold=True
    )
    # Every further line is indented, so text in a step cannot pass for another step.
    branch = click.style(BRANCH * depth, dim=True) if depth else ""
    gap = f"{branch}\n" * (kind == "thought")
    output.show(gap + branch + label + f"\n{branch}{' ' * MARGIN}".join(lines), err=err)


def _text(step: dict[str, Any]) -> str:
    match step["kind"]:
        case "action":
            arguments = ", ".join(
                f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in step["args"].items()
            )
            return f"{step['tool']}({arguments})"
        case "correction":
            return step["fault"] + (f"\nThe model wrote: {step['reply']}" if step.get("reply") else "")
        case "started":
            return f"{step['tool']}, which has side effects"
        case "delegated":
            return f"to {step['agent']}, as job {step['child']}"
        case "examples":
            return (
                f"Rated cases from jobs {', '.join(map(str, step['jobs']))}"
                if step["jobs"]
                else "No rated case is similar."
            )
        case "retry":
            return f"{step['service']}, try {step['tries']}: {step['text']}"
        case "probe":
            return f"{step['service']}: {step['text']}"
        case "fallback":
            return f"{step['model']} could not serve this step: {step['text']}"
    if "by" not in step:
        return step.get("text", "").strip()
    details = _details(step["kind"], step.get("details", {}))
    parts = f"by {step['by']} at {step['at'].astimezone():%Y-%m-%d %H:%M:%S}", step.get("reason"), details
    return "\n".join(filter(None, parts))


def _details(kind: str, details: dict[str, Any]) -> str:
    if kind == "forked" and "seq" in details:
        place = f"after step {details['seq']}" if details["seq"] else "at its start"
        return f"from job {details['job']}, {place}"
    shown = {key: value for key, value in details.items() if value not in (None, {}) and key not in UNSHOWN}
    return ", ".join(f"{key} {_plain(value)}" for key, value in shown.items())


def _plain(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else str(value)


def _facts(step: dict[str, Any]) -> str:
    if step["kind"] == "question":
        return f"{step['at'].astimezone():%Y-%m-%d %H:%M:%S}" if "at" in step else "no step has been recorded yet"
    facts = [step["model"]] if step["kind"] == "thought" else []
    if step.get("input_tokens"):
        facts.append(f"{step['input_tokens']:,} tokens in, {step['output_tokens']:,} out")
    if step.get("cost"):
        facts.append(f"cost {amount(step['cost'])}")
    if (step.get("duration_ms") or 0) >= 10:
        facts.append(duration(step["duration_ms"] / 1000))
    if (step.get("tries") or 0) > 1:
        facts.append(f"{step['tries']} tries")
    if (step.get("wait_ms") or 0) >= 500:
        facts.append(f"waited {duration(step['wait_ms'] / 1000)}")
    if step.get("edited"):
        facts.append("written by a person")
    if step.get("reused_from"):
        facts.append(f"reused from job {step['reused_from']}")
    if step.get("cached_at"):
        facts.append(f"from the cache, fetched {step['cached_at'][:19]}Z")
    if facts and (step["attempt"] or 0) > 1:  # a step that a person wrote has none
        facts.append(f"attempt {step['attempt']}")
    return " · ".join(facts)
