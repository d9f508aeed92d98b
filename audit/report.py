"""A batch as one HTML file that works offline. It is written as the trails are read, so memory stays flat.

Everyone's text goes in as JSON, which the page's script shows as text and never as markup. Each trail is a block of its
own, parsed only when it is opened. The policy lets nothing run but that script, and nothing be fetched.
"""

import base64
import hashlib
import html
import json
from collections.abc import Iterator
from importlib.resources import files
from string import Template
from typing import Any

from ..agent.snapshot import Snapshot
from ..models.records import Batch, Job
from ..trail.encoding import encode
from ..trail.steps import AFTERTHOUGHTS
from .checks.findings import KINDS, Steps, Trails, with_findings
from .proof.verifying import Verdict

LONGEST_TEXT = 4000  # of a step
LONGEST_CELL = 500
SCRIPTS = ("common.js", "charts.js", "trail.js", "jobs.js")
_BATCH_FIELDS = ("id", "name", "status", "jobs", "counts", "model", "model_calls", "tokens", "cost", "currency")
_STEP_FIELDS = ("model", "tool", "failed", "duration_ms", "wait_ms", "input_tokens", "output_tokens", "cost", "child")


def render(
    batch: Batch,
    trails: Trails,
    agent: Snapshot | None = None,
    verdict: Verdict | None = None,
    is_trusted: bool = False,
) -> Iterator[bytes]:
    """The file, in pieces. `agent` is for the checks. `is_trusted` is whether the verdict checked the seal's key."""
    folder = files(__package__ or "") / "page"
    style = (folder / "report.css").read_text("utf-8")
    script = "\n".join((folder / name).read_text("utf-8") for name in SCRIPTS)
    page = Template((folder / "report.html").read_text("utf-8"))
    tone, proof = _proof(verdict, is_trusted)
    hashes = {"style_hash": _hash(style), "script_hash": _hash(script)}
    yield page.substitute(hashes, style=style, proof_tone=tone, proof=html.escape(proof)).encode(errors="replace")
    about = {name: getattr(batch, name) for name in (*_BATCH_FIELDS, "created_at", "version")}
    yield _block('id="batch"', about | {"finding_kinds": KINDS})
    for job, steps, findings in with_findings(trails, agent):
        found = [{"seq": each.seq, "kind": each.kind, "detail": each.detail} for each in findings]
        yield _block('class="job"', _summary(job, steps) | {"findings": found})
        yield _block(f'id="trail-{int(job.id)}"', [_step(step, steps[0]) for step in steps])
    yield f"<script>{script}</script>\n</body>\n</html>\n".encode()


def _proof(verdict: Verdict | None, is_trusted: bool) -> tuple[str, str]:
    """The tone and the words of the line at the top of the page, which shows without the script."""
    if not verdict:
        return "unproven", "This record was not verified."
    if verdict.problems:
        found = "; ".join(
            f"job {each['job']}: {each['text']}" if each["job"] else each["text"] for each in verdict.problems
        )
        return "broken", f"This record is broken: it fails verification, so nothing below can be relied on ({found})."
    if verdict.is_unsealed or not verdict.seal:
        return "unproven", "This record is unsealed: its chains hold, but no signature covers it as it stands."
    key = verdict.seal["key"]
    if not is_trusted:
        return "unproven", f"Not verified against a trusted key: this record matches a seal by the unchecked key {key}."
    return "verified", f"When this page was written, the record was as the trusted key {key} sealed it."


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _block(attribute: str, value: Any) -> bytes:
    # With no < in it, no text can end the block.
    return b'<script type="application/json" %b>%b</script>\n' % (
        attribute.encode(),
        encode(value).replace(b"<", b"\\u003c"),
    )


def _summary(job: Job, steps: Steps) -> dict[str, Any]:
    worked = [step for step in steps if step["kind"] not in AFTERTHOUGHTS]
    summary = {name: getattr(job, name) for name in ("id", "row", "status", "tokens", "cost", "parent", "continues")}
    return summary | {
        "question": _shortened(job.question or "", LONGEST_CELL),
        "result": _shortened(job.answer or job.error or "", LONGEST_CELL),
        "warnings": job.warnings,
        "calls": job.steps,
        "ms": _milliseconds(worked[0], worked[-1]) if worked else None,
        "model_ms": [step["duration_ms"] for step in steps if step["kind"] == "thought" and step.get("tries")],
        "tools": [
            [step.get("tool", "(erased)"), bool(step.get("failed"))] for step in steps if step["kind"] == "observation"
        ],
    }


def _step(step: dict[str, Any], first: dict[str, Any]) -> dict[str, Any]:
    shown = {"seq": step["seq"], "kind": step["kind"], "ms": _milliseconds(first, step)}
    shown["text"] = _shortened(_text(step), LONGEST_TEXT)
    return shown | {name: step[name] for name in _STEP_FIELDS if step.get(name)}


def _text(step: dict[str, Any]) -> str:
    match step:
        case {"kind": "action", "tool": tool, "args": args}:
            arguments = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in args.items())
            return f"{tool}({', '.join(arguments)})"
        case {"fault": text} | {"text": text}:
            return text
        case {"agent": agent}:
            return f"to {agent}"
        case {"tool": tool}:
            return f"{tool}, which has side effects"
        case {"by": by}:
            details = ", ".join(f"{key} {value}" for key, value in step.get("details", {}).items() if value is not None)
            return "\n".join(filter(None, (f"by {by}", step.get("reason"), details)))
    return "(erased)"


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}… ({len(text) - longest:,} more characters)"


def _milliseconds(first: dict[str, Any], last: dict[str, Any]) -> int:
    return max(round((last["at"] - first["at"]).total_seconds() * 1000), 0)
