"""Writes the report's page. It is written as the trails are read, so memory stays flat.

Everyone's text goes in as JSON, which the page's script shows as text and never as markup. Each trail is a block of its
own, parsed only when it is opened. The security policy lets nothing run but that script, and nothing be fetched.
"""

import base64
import hashlib
import html
from collections.abc import Iterator
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from ...agent.snapshot import Snapshot
from ...models.records import Batch
from ...trail.encoding import encode
from ..checks.findings import with_findings
from ..proof.verifying import Verdict
from ..trails import Trails
from .page_data import batch_data, job_data, trail_data

SCRIPTS = ("common.js", "charts.js", "trail.js", "jobs.js")  # They are joined into one script, in this order.


class _Banner(NamedTuple):
    """The line at the top of the page that gives the verdict. It shows even without the script."""

    css_class: str
    text: str


def render(
    batch: Batch,
    trails: Trails,
    agent: Snapshot | None = None,
    verdict: Verdict | None = None,
    is_trusted: bool = False,
) -> Iterator[bytes]:
    """Yield the file in pieces. `agent` is for the checks. `is_trusted` says that the verdict checked the key."""
    style = _asset("report.css")
    script = "\n".join(_asset(name) for name in SCRIPTS)
    banner = _banner(verdict, is_trusted)
    opening = Template(_asset("report.html")).substitute(
        style=style,
        style_hash=_policy_hash(style),
        script_hash=_policy_hash(script),
        proof_tone=banner.css_class,
        proof=html.escape(banner.text),
    )
    yield opening.encode(errors="replace")
    yield _json_block('id="batch"', batch_data(batch))
    for job, steps, findings in with_findings(trails, agent):
        yield _json_block('class="job"', job_data(job, steps, findings))
        # A bundle may give anything as an id, and `int` keeps that out of the markup.
        yield _json_block(f'id="trail-{int(job.id)}"', trail_data(steps))
    yield f"<script>{script}</script>\n</body>\n</html>\n".encode()


def _asset(name: str) -> str:
    return (files(__package__ or "") / "assets" / name).read_text("utf-8")


def _banner(verdict: Verdict | None, is_trusted: bool) -> _Banner:
    if not verdict:
        return _Banner("unproven", "This record was not verified.")
    if verdict.problems:
        problems = "; ".join(_problem_text(problem) for problem in verdict.problems)
        text = f"This record is broken: it fails verification, so nothing below can be relied on ({problems})."
        return _Banner("broken", text)
    if verdict.is_unsealed or not verdict.seal:
        return _Banner("unproven", "This record is unsealed: its chains hold, but no signature covers it as it stands.")
    key = verdict.seal["key"]
    if not is_trusted:
        text = f"Not verified against a trusted key: this record matches a seal by the unchecked key {key}."
        return _Banner("unproven", text)
    return _Banner("verified", f"When this page was written, the record was as the trusted key {key} sealed it.")


def _problem_text(problem: dict[str, Any]) -> str:
    return f"job {problem['job']}: {problem['text']}" if problem["job"] else problem["text"]


def _policy_hash(source: str) -> str:
    """The name by which a content security policy allows one inline script or style."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _json_block(attribute: str, value: Any) -> bytes:
    content = encode(value).replace(b"<", b"\\u003c")  # With no "<" in it, no text can end the block.
    return b'<script type="application/json" %b>%b</script>\n' % (attribute.encode(), content)
