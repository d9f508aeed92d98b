"""What `reactq verify` found in a batch or a bundle."""

from typing import TYPE_CHECKING, Any

import click

from . import output
from .numbers import count, utc_time

if TYPE_CHECKING:
    from ...audit.proof.verifying import Verdict


STATE_COLOURS = {"intact": "green", "erased": "green", "unsealed": "yellow", "broken": "red"}
SHOWN_KEY_DIGITS = 16  # This much of a key is enough to tell it from others.


def print_verdict(verdict: "Verdict") -> None:
    state = click.style(verdict.state, fg=STATE_COLOURS.get(verdict.state), bold=True)
    label = f"{verdict.batch}  {state}"
    if verdict.state == "broken":
        output.show(label)
    else:
        facts = _facts_of_pruned(verdict) if verdict.state == "pruned" else _facts(verdict)
        output.show_beside(f"{label}  ", "; ".join(facts))
    for problem in verdict.problems:
        output.show_beside("  ", f"{_place(problem)}: {problem['text']}")


def _facts(verdict: "Verdict") -> list[str]:
    seal = verdict.seal or {}
    jobs = count(verdict.jobs, "job")
    if verdict.jobs < seal.get("jobs", 0):  # A bundle may hold just one job of its batch.
        jobs += f" of its {seal['jobs']:,}"
    facts = [f"{jobs}, {count(verdict.steps, 'step')}"]
    if verdict.erased_jobs:
        facts.append(f"text was erased from {count(verdict.erased_jobs, 'job')}")
    if verdict.state == "unsealed":
        why = f"it has grown since its seal of {utc_time(seal['at'])}" if seal else "it has no seal"
        facts.append(f"the chains hold, but {why}; `reactq seal {verdict.batch}` signs it")
    else:
        facts.append(f"sealed {utc_time(str(seal.get('at')))} with key {seal['key'][:SHOWN_KEY_DIGITS]}")
    return facts


def _facts_of_pruned(verdict: "Verdict") -> list[str]:
    seal = verdict.seal or {}
    act = seal["pruned"]
    facts = [f"{count(seal['jobs'], 'job')}, by {act['by']} at {utc_time(seal['at'])}"]
    if act["reason"]:
        facts.append(act["reason"])
    if verdict.is_unsealed:
        facts.append("it was unsealed then")
    return facts


def _place(problem: dict[str, Any]) -> str:
    owner = f"job {problem['job']}" if problem["job"] else "the batch"
    if not problem["seq"]:
        return owner
    part = "step" if problem["job"] else "act"
    return f"{owner}, {part} {problem['seq']}"
