"""Checks one chain link by link, and a job's columns against what its trail says."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from ...trail.chain import link_hash
from ...trail.encoding import encode_text
from ...trail.erasure import ERASED, digest_of_stand_ins, stand_in
from ...trail.redaction import MARK
from ...trail.seals import Facts, SealEntry

ROUNDING = Decimal("1e-10")  # of each stored cost


class Broken(Exception):
    def __init__(self, text: str, seq: int | None = None) -> None:
        super().__init__(text)
        self.seq = seq


@dataclass
class Trail:
    """What a sound chain says."""

    length: int = 0
    head: str = ""
    first: Facts | None = None
    ending: Facts | None = None
    new_kinds: Counter[str] = field(default_factory=Counter)  # of the steps after the seal
    erasures: int = 0
    erased_whole_at: int = 0
    model_calls: int = 0
    tokens: int = 0
    cost: Decimal = Decimal(0)
    unpriced: int = 0


def follow(owner: str, steps: Iterable[Facts], sealed: SealEntry | None) -> Trail:
    trail, head = Trail(), b""
    sealed_length = sealed.length if sealed else 0
    stand_ins: dict[int, str] = {}  # those that no `erased` step has accounted for yet
    for seq, step in enumerate(steps, 1):
        if step["seq"] != seq:
            raise Broken("it is missing", seq)
        head = link_hash(owner, head, step) if _is_well_formed(step) else b""
        if not head or head.hex() != step["hash"]:
            raise Broken("it does not match its hash, so it was edited, moved or inserted", seq)
        if sealed and seq == sealed_length and step["hash"] != sealed.head:
            raise Broken("the chain up to here is not the one that was sealed, so it was rewritten", seq)
        kind, trail.length = step["kind"], seq
        if seq == 1:
            trail.first = step
        if seq > sealed_length:
            trail.new_kinds[kind] += 1
        if step["salt"] is None:
            if step["payload"] != stand_in(kind, step["payload"]):
                raise Broken("it passes for erased, but holds text", seq)
            stand_ins[seq] = step["payload"]
        if step["name"] is not None:
            trail.model_calls += kind == "thought"
            trail.tokens += (step["input_tokens"] or 0) + (step["output_tokens"] or 0)
            trail.cost += Decimal(step["cost"] or 0)
            trail.unpriced += step["cost"] is None
        if kind in ("answer", "failure"):
            trail.ending = step
        elif kind == "erased":
            _account_for(step, stand_ins, trail)
    if stand_ins:
        raise Broken("its text is gone, and no erasure is recorded", min(stand_ins))
    if trail.length < sealed_length:
        raise Broken(f"it is missing: {sealed_length} steps were sealed", trail.length + 1)
    trail.head = head.hex()
    return trail


def _is_well_formed(step: Facts) -> bool:
    """A salt of another length could take bytes from the payload, or give it some, under the same digest."""
    if step["payload"] is None:
        return False
    return bool(step["digest"]) if step["salt"] is None else len(step["salt"]) == 32 and step["digest"] is None


def _account_for(step: Facts, stand_ins: dict[int, str], trail: Trail) -> None:
    details = json.loads(step["payload"])["details"]
    if digest_of_stand_ins([stand_ins.pop(seq, "") for seq in details["steps"]]) != details["left"]:
        raise Broken("the steps that it erased are not as it left them", step["seq"])
    trail.erasures += 1
    if details.get("whole"):
        trail.erased_whole_at = step["seq"]


def check_job(job: Facts, trail: Trail, snapshot: str, rows_were_replaced: bool) -> None:
    """The columns that listings and results are made from must say what the trail says."""
    if trail.length < job["length"]:
        raise Broken(f"it is missing: the job has had {job['length']} steps", trail.length + 1)
    if (trail.length, trail.head) != (job["length"], job["head"]):
        raise Broken("the trail does not end where the job says", min(trail.length, job["length"] + 1))
    for name in ("model_calls", "tokens", "unpriced"):
        _expect(job, name, getattr(trail, name))
    if abs(Decimal(job["cost"]) - trail.cost) > ROUNDING * trail.length:
        raise Broken("its cost is not what its trail says")
    _expect(job, "erased", bool(trail.erased_whole_at))
    if job["erased"]:
        _expect(job, "question", encode_text(ERASED))
        if any(value is not None for value in json.loads(job["fields"] or "{}").values()):
            raise Broken("it was erased, but its row holds text")
    if trail.first:
        _check_opening(job, trail.first, snapshot, rows_were_replaced)
    _check_ending(job, trail.ending)


def _expect(job: Facts, name: str, value: object, step: Facts | None = None) -> None:
    if job[name] != value:
        raise Broken(f"the job's {name} is not what its trail says", step["seq"] if step else None)


def _check_opening(job: Facts, step: Facts, snapshot: str, rows_were_replaced: bool) -> None:
    says = json.loads(step["payload"])
    if step["kind"] == "erased":  # before it began
        return
    if step["kind"] != "question":  # a retry or a fork
        return _expect(job, "continues", says["details"]["job"], step)
    if says["snapshot"] != snapshot:
        raise Broken("it was asked of another agent than the batch's", 1)
    _expect(job, "submitted_on", says["date"], step)
    _expect(job, "parent", says.get("parent"), step)
    _expect(job, "depth", says.get("depth", 0), step)
    if MARK not in step["payload"]:  # a worker may know a secret that the submitter did not
        _expect(job, "question", encode_text(says["text"]), step)
        _expect(job, "inputs", encode_text(says["inputs"]) if "inputs" in says else None, step)
    can_compare = job["fields"] and "row" in says and not rows_were_replaced
    if can_compare and hashlib.sha256(job["fields"].encode()).hexdigest() != says["row"]:
        raise Broken("the job's row is not what its trail says", 1)


def _check_ending(job: Facts, step: Facts | None) -> None:
    says = json.loads(step["payload"]) if step else {}
    # A job is failed without a step if Postgres refuses even that.
    if job["status"] == "answered" or (job["status"] == "failed" and step):
        _expect(job, "status", step and {"answer": "answered", "failure": "failed"}[step["kind"]], step)
    if job["status"] == "failed" and step:
        _expect(job, "error", encode_text(says["text"]), step)
    answer = says.get("text") if job["status"] == "answered" else None
    value = says.get("value") if job["status"] in ("answered", "failed") else None
    for column, expected in (("answer", answer), ("value", value)):
        _expect(job, column, None if expected is None else encode_text(expected), step)
