"""A trail as a person reads it."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from .. import deferred
from . import output
from .numbers import amount, count, duration, utc_time
from .output import safe

if TYPE_CHECKING:
    from ...client import Job

NUMBER_WIDTH = 4  # A step's number takes three digits and a space.
KIND_WIDTH = 13  # The longest kind, "Observation", has two spaces after it.
MARGIN = NUMBER_WIDTH + KIND_WIDTH
BRANCH = "    │"  # Each level of delegation is indented by this.
SHOWN_CHARACTERS = 1200  # A longer step would push the others off the screen.
# Shorter calls and waits than these are not worth a reader's notice.
MIN_SHOWN_DURATION_MS = 10
MIN_SHOWN_WAIT_MS = 500
# These details of an act say nothing to a reader.
HIDDEN_DETAILS = ("head", "snapshot", "servers", "asker", "recipe", "call", "why")
KIND_COLOURS = {
    "question": "blue",
    "thought": "magenta",
    "action": "cyan",
    "observation": None,
    "answer": "green",
    "failure": "red",
}


def print_heading(job: "Job") -> None:
    facts = [f"batch {job.batch}"]
    if job.row:
        facts.append(f"row {job.row}")
    if job.parent:
        facts.append(f"{job.agent}, for job {job.parent}")
    facts += [count(job.steps, "model call"), count(job.tokens, "token"), f"cost {amount(job.cost)}"]
    if job.attempts > 1:
        facts.append(count(job.attempts, "attempt"))
    status = click.style(job.status, fg=output.STATUS_COLOURS.get(job.status), bold=True)
    output.show_beside(f"{click.style(f'Job {job.id}', bold=True)}  {status}  ", ", ".join(facts))
    if job.status == "waiting" and job.error:
        output.show_paragraph(job.error)
    for warning in job.warnings:
        output.show(click.style(f"Warning: {safe(warning)}", fg="yellow"))


def with_rejected_replies(steps: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Give each correction of a whole reply its `reply`, since no action or answer shows what the model wrote."""
    previous: dict[str, Any] = {}
    for step in steps:
        if step["kind"] == "correction" and previous.get("raw") and not step.get("call"):
            step = step | {"reply": deferred.reply_text(previous)}
        previous = step
        yield step


def print_step(step: dict[str, Any], *, full: bool = False, err: bool = False, depth: int = 0) -> None:
    """`depth` is how many delegations down the step is."""
    kind = step["kind"]
    text = _text(step)
    if not full and kind not in ("question", "answer") and len(text) > SHOWN_CHARACTERS:
        text = f"{text[:SHOWN_CHARACTERS]}… ({len(text) - SHOWN_CHARACTERS:,} more characters; show --full has them)"
    margin = MARGIN + len(BRANCH) * depth
    lines = output.wrap(safe(text), margin, err=err) if text else []
    if facts := _facts(step):
        lines += [click.style(line, dim=True) for line in output.wrap(safe(facts), margin, err=err)]

    colour = "red" if step.get("failed") else KIND_COLOURS.get(kind, "yellow")
    number = click.style(f"{step['seq']} ".rjust(NUMBER_WIDTH), dim=True)
    label = click.style(kind.capitalize().ljust(KIND_WIDTH), fg=colour, bold=True)
    branch = click.style(BRANCH * depth, dim=True) if depth else ""
    if kind == "thought":  # A blank line sets each reply apart.
        output.show(branch, err=err)
    # Every further line is indented, so text in a step cannot pass for another step.
    line_break = "\n" + branch + " " * MARGIN
    output.show(branch + number + label + line_break.join(lines), err=err)


def _text(step: dict[str, Any]) -> str:
    match step["kind"]:
        case "action":
            arguments = ", ".join(
                f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in step["args"].items()
            )
            return f"{step['tool']}({arguments})"
        case "correction" if step.get("reply"):
            return f"{step['fault']}\nThe model wrote: {step['reply']}"
        case "correction":
            return step["fault"]
        case "started":
            return f"{step['tool']}, which has side effects"
        case "delegated":
            return f"to {step['agent']}, as job {step['child']}"
        case "examples" if step["jobs"]:
            return f"Rated cases from jobs {', '.join(map(str, step['jobs']))}"
        case "examples":
            return "No rated case is similar."
        case "retry":
            return f"{step['service']}, try {step['tries']}: {step['text']}"
        case "probe":
            return f"{step['service']}: {step['text']}"
        case "fallback":
            return f"{step['model']} could not serve this step: {step['text']}"
    if "by" in step:
        return _text_of_act(step)
    return step.get("text", "").strip()


def _text_of_act(act: dict[str, Any]) -> str:
    actor_and_time = f"by {act['by']} at {act['at'].astimezone():%Y-%m-%d %H:%M:%S}"
    lines = [actor_and_time, act.get("reason"), _details(act["kind"], act.get("details", {}))]
    return "\n".join(line for line in lines if line)


def _details(kind: str, details: dict[str, Any]) -> str:
    if kind == "forked" and "seq" in details:
        place = f"after step {details['seq']}" if details["seq"] else "at its start"
        return f"from job {details['job']}, {place}"
    shown = {key: value for key, value in details.items() if value not in (None, {}) and key not in HIDDEN_DETAILS}
    return ", ".join(f"{key} {_detail_text(value)}" for key, value in shown.items())


def _detail_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else str(value)


def _facts(step: dict[str, Any]) -> str:
    """Return the small print below a step."""
    if step["kind"] == "question":
        return f"{step['at'].astimezone():%Y-%m-%d %H:%M:%S}" if "at" in step else "no step has been recorded yet"
    facts = [step["model"]] if step["kind"] == "thought" else []
    if step.get("input_tokens"):
        facts.append(f"{step['input_tokens']:,} tokens in, {step['output_tokens']:,} out")
    if step.get("cost"):
        facts.append(f"cost {amount(step['cost'])}")
    if (step.get("duration_ms") or 0) >= MIN_SHOWN_DURATION_MS:
        facts.append(duration(step["duration_ms"] / 1000))
    if (step.get("tries") or 0) > 1:
        facts.append(f"{step['tries']} tries")
    if (step.get("wait_ms") or 0) >= MIN_SHOWN_WAIT_MS:
        facts.append(f"waited {duration(step['wait_ms'] / 1000)}")
    if step.get("edited"):
        facts.append("written by a person")
    if step.get("reused_from"):
        facts.append(f"reused from job {step['reused_from']}")
    if step.get("cached_at"):
        facts.append(f"from the cache, fetched {utc_time(step['cached_at'])}")
    if facts and (step["attempt"] or 0) > 1:  # A step that a person wrote has no attempt.
        facts.append(f"attempt {step['attempt']}")
    return " · ".join(facts)
