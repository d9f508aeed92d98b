"""The findings of `reactq check`."""

import sys
from collections import Counter
from typing import TYPE_CHECKING

import click

from . import listings, output
from .numbers import count

if TYPE_CHECKING:
    from ...audit.checks.findings import Finding


PLACE_WIDTH = 18  # This fits "job 123456 step 12".
KIND_WIDTH = 21  # This fits the longest kind, invented_observation.


def print_findings(findings: list["Finding"], limit: int | None) -> None:
    if not findings:
        output.say("No findings.")
        return
    shown = findings[: limit or listings.DEFAULT_LIMIT]
    for finding in shown:
        _print_finding(finding)
    jobs = {finding.job for finding in findings}
    by_kind = Counter(finding.kind for finding in findings)
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in by_kind.most_common())
    output.say(f"{count(len(findings), 'finding')} in {count(len(jobs), 'job')}: {kinds}.")
    output.say_if_cut(len(shown), len(findings))


def _print_finding(finding: "Finding") -> None:
    place = click.style(f"job {finding.job} step {finding.seq}".ljust(PLACE_WIDTH), bold=True)
    kind = click.style(finding.kind.ljust(KIND_WIDTH), fg="yellow")
    label = f"{place} {kind} "
    detail = " ".join(finding.detail.split())
    if sys.stdout.isatty() and output.terminal_width() < output.ROOMY_TERMINAL_WIDTH:
        output.show(label)
        output.show_beside("  ", detail)
    else:
        output.show_beside(label, detail)
