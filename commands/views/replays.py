"""What a replay found, and a request that was rebuilt from a trail."""

import dataclasses
import json
import sys
from typing import TYPE_CHECKING

import click

from . import output
from .numbers import count
from .output import safe

if TYPE_CHECKING:
    from ...audit.replay import RebuiltRequest, Replay


def print_replay(replay: "Replay", *, from_bundle: bool) -> None:
    for each in replay.differences:
        output.show(safe(f"Job {each.job}, step {each.seq}: {each.text}"))
    for each in replay.superseded:
        output.show(safe(f"Job {each.job}, step {each.seq}, decided by an earlier reactq's rules: {each.text}"))
    size = f"{count(replay.steps, 'step')} of {count(replay.jobs - replay.erased, 'job')}"
    summary = f"Replayed {size}: {count(len(replay.differences), 'difference')}."
    if replay.erased and from_bundle:
        summary += f" {count(replay.erased, 'job')} could not be replayed: erased, or continuing one outside it."
    elif replay.erased:
        summary += f" {count(replay.erased, 'erased job')} could not be replayed."
    output.show_paragraph(summary)


def print_replay_json(replay: "Replay") -> None:
    report = dataclasses.asdict(replay)
    if not replay.superseded:
        del report["superseded"]
    output.print_json(report)


def print_request(request: "RebuiltRequest") -> None:
    if sys.stdout.isatty():
        output.show(safe(json.dumps(json.loads(request.body), indent=2, ensure_ascii=False)))
    else:
        # A pipe gets it byte for byte, so that it can be hashed or sent again.
        click.echo(request.body, nl=False)
    verb = "matches" if request.matches else "DOES NOT match"
    output.say(f"It {verb} the hash recorded in step {request.seq}.")
