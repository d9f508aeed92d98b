"""Trails written by line, for the checks' tests and their benchmark.

I: instructions         Q: question            T: a thought           A: answer
TOOL: input => result   TOOL!: input => error  R: a reply in the text protocol, N: in the native one
-- retry, -- chat       a new job, which continues the one before
"""

from dataclasses import fields
from datetime import UTC, datetime

from reactq.agent.parsing.reading import read_reply
from reactq.agent.snapshot import Snapshot, ToolSpec
from reactq.models.records import Job

TOOLS = [
    ToolSpec(name, "", {"type": "object", "properties": {argument: {"type": "string"}}, "required": [argument]})
    for name, argument in (("calculator", "expression"), ("search", "query"))
]


def job(number, **given):
    usual = {"id": number, "batch": "b1", "row": number, "question": "", "status": "answered", "warnings": []}
    return Job(**dict.fromkeys(each.name for each in fields(Job)) | usual | {"steps": 0, "tokens": 0} | given)


def read(text):
    """Returns the trails, and their agent."""
    trails, instructions = [(job(1), [])], ""

    def add(kind, **payload):
        owner, steps = trails[-1]
        steps.append({"job": owner.id, "seq": len(steps) + 1, "kind": kind, "at": datetime.now(UTC), **payload})

    for number, line in enumerate(text.strip().splitlines()):
        label, _, body = line.strip().replace("\\n", "\n").partition(": ")
        if label.startswith("--"):
            trails.append((job(len(trails) + 1, continues=len(trails)), []))
            if label == "-- retry":
                add("retried", by="someone", details={"job": len(trails) - 1})
        elif label == "I":
            instructions = body
        elif label == "Q":
            add("question", text=body, date="2027-01-05")
        elif label in ("T", "A"):
            add("thought" if label == "T" else "answer", text=body)
        elif label in ("R", "N"):
            reading = read_reply({"content": body}, "stop", "text" if label == "R" else "native", TOOLS)
            raw = {"choices": [{"message": {"content": body}}]}
            add("thought", text=reading.thought, raw=raw, repaired=reading.repaired)
        else:
            argument, _, result = body.partition(" => ")
            call = {"tool": label.rstrip("!"), "call": f"call{number}"}
            add("action", args={"input": argument}, **call)
            add("observation", text=result, failed=label.endswith("!"), **call)
    return trails, Snapshot([], "native", instructions, [], {}, TOOLS, 10, 2, 4000)
