"""The data that the report's script reads: the batch, a summary of each job, and each job's steps."""

import json
from typing import Any

from ...models.records import Batch, Job
from ...trail.lineage import StepDict
from ...trail.steps import AFTERTHOUGHTS
from ..checks.findings import KINDS, Finding
from ..trails import Steps, of_kind

# Texts are shortened, so that the page of a large batch still opens quickly.
LONGEST_STEP_TEXT = 4000
LONGEST_CELL = 500
ERASED = "(erased)"
_BATCH_FIELDS = (
    "id", "name", "status", "jobs", "counts", "model", "model_calls", "tokens", "cost", "currency", "created_at",
    "version",
)  # fmt: skip
_JOB_FIELDS = ("id", "row", "status", "tokens", "cost", "parent", "continues")
_STEP_FIELDS = ("model", "tool", "failed", "duration_ms", "wait_ms", "input_tokens", "output_tokens", "cost", "child")


def batch_data(batch: Batch) -> dict[str, Any]:
    return {name: getattr(batch, name) for name in _BATCH_FIELDS} | {"finding_kinds": KINDS}


def job_data(job: Job, steps: Steps, findings: list[Finding]) -> dict[str, Any]:
    """What the table and the charts show of a job."""
    work = [step for step in steps if step["kind"] not in AFTERTHOUGHTS]
    model_calls = [step for step in of_kind(steps, "thought") if step.get("tries")]  # A cached reply took no try.
    return {name: getattr(job, name) for name in _JOB_FIELDS} | {
        "question": _shorten(job.question or "", LONGEST_CELL),
        "result": _shorten(job.answer or job.error or "", LONGEST_CELL),
        "warnings": job.warnings,
        "calls": job.steps,
        "ms": _milliseconds_between(work[0], work[-1]) if work else None,
        "model_ms": [step["duration_ms"] for step in model_calls],
        "tools": [[step.get("tool", ERASED), bool(step.get("failed"))] for step in of_kind(steps, "observation")],
        "findings": [{"seq": finding.seq, "kind": finding.kind, "detail": finding.detail} for finding in findings],
    }


def trail_data(steps: Steps) -> list[dict[str, Any]]:
    """What a job's timeline shows of each step."""
    return [_step_data(step, first=steps[0]) for step in steps]


def _step_data(step: StepDict, first: StepDict) -> dict[str, Any]:
    return {
        "seq": step["seq"],
        "kind": step["kind"],
        "ms": _milliseconds_between(first, step),
        "text": _shorten(_step_text(step), LONGEST_STEP_TEXT),
        **{name: step[name] for name in _STEP_FIELDS if step.get(name)},
    }


def _step_text(step: StepDict) -> str:
    match step:
        case {"kind": "action", "tool": tool, "args": args}:
            arguments = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in args.items())
            return f"{tool}({', '.join(arguments)})"
        case {"kind": "correction", "fault": text} | {"text": text}:
            return text
        case {"kind": "delegated", "agent": agent}:
            return f"to {agent}"
        case {"kind": "started", "tool": tool}:
            return f"{tool}, which has side effects"
        case {"by": actor}:  # Every act has this field.
            details = ", ".join(f"{key} {value}" for key, value in step.get("details", {}).items() if value is not None)
            lines = [f"by {actor}", step.get("reason"), details]
            return "\n".join(line for line in lines if line)
    return ERASED


def _shorten(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    return f"{text[:longest]}… ({len(text) - longest:,} more characters)"


def _milliseconds_between(first: StepDict, last: StepDict) -> int:
    """Two workers' clocks may disagree, so a later step may have an earlier time."""
    return max(round((last["at"] - first["at"]).total_seconds() * 1000), 0)
