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

COST_ROUNDING = Decimal("1e-10")  # Each step's cost is stored to ten decimal places.
SALT_HEX_DIGITS = 32  # A salt has 16 bytes.
_STATUS_AFTER = {"answer": "answered", "failure": "failed"}


class Mismatch(Exception):
    """Something that is stored is not as its hashes or its seal say. `seq` names the first bad step, if one is."""

    def __init__(self, text: str, seq: int | None = None) -> None:
        super().__init__(text)
        self.seq = seq


@dataclass
class ChainSummary:
    """What the steps of a sound chain add up to."""

    length: int = 0
    head: str = ""
    first: Facts | None = None
    ending: Facts | None = None
    kinds_since_seal: Counter[str] = field(default_factory=Counter)
    erasures: int = 0
    erased_whole_at: int = 0  # the `seq` of the last step that erased the whole job, or 0
    model_calls: int = 0
    tokens: int = 0
    cost: Decimal = Decimal(0)
    unpriced: int = 0

    def add(self, step: Facts) -> None:
        self.length += 1
        self.head = step["hash"]
        if self.length == 1:
            self.first = step
        if step["kind"] in _STATUS_AFTER:
            self.ending = step
        if step["name"] is None:  # Only an outside call has a name, and only such a step is metered.
            return
        if step["kind"] == "thought":
            self.model_calls += 1
        self.tokens += (step["input_tokens"] or 0) + (step["output_tokens"] or 0)
        if step["cost"] is None:
            self.unpriced += 1
        else:
            self.cost += Decimal(step["cost"])


def check_chain(owner: str, steps: Iterable[Facts], sealed: SealEntry | None) -> ChainSummary:
    """Follow a chain from its first step, and raise Mismatch at the first one that is not as it was written."""
    summary = ChainSummary()
    head = b""
    sealed_length = sealed.length if sealed else 0
    stand_ins: dict[int, str] = {}  # the payloads of erased steps that no `erased` step has accounted for yet
    for seq, step in enumerate(steps, 1):
        if step["seq"] != seq:
            raise Mismatch("it is missing", seq)
        head = link_hash(owner, head, step) if _is_well_formed(step) else b""
        if not head or head.hex() != step["hash"]:
            raise Mismatch("it does not match its hash, so it was edited, moved or inserted", seq)
        if sealed and seq == sealed_length and step["hash"] != sealed.head:
            raise Mismatch("the chain up to here is not the one that was sealed, so it was rewritten", seq)
        if step["salt"] is None:
            if step["payload"] != stand_in(step["kind"], step["payload"]):
                raise Mismatch("it passes for erased, but holds text", seq)
            stand_ins[seq] = step["payload"]
        summary.add(step)
        if seq > sealed_length:
            summary.kinds_since_seal[step["kind"]] += 1
        if step["kind"] == "erased":
            _check_erasure(step, stand_ins, summary)
    if stand_ins:
        raise Mismatch("its text is gone, and no erasure is recorded", min(stand_ins))
    if summary.length < sealed_length:
        raise Mismatch(f"it is missing: {sealed_length} steps were sealed", summary.length + 1)
    return summary


def _is_well_formed(step: Facts) -> bool:
    """A step has a salt or, once it is erased, a digest."""
    if step["payload"] is None:
        return False
    if step["salt"] is None:
        return bool(step["digest"])
    # A salt of another length could take bytes from the payload, or give it some, under the same digest.
    return len(step["salt"]) == SALT_HEX_DIGITS and step["digest"] is None


def _check_erasure(step: Facts, stand_ins: dict[int, str], summary: ChainSummary) -> None:
    """Check the stand-ins that an `erased` step accounts for, and take them out of `stand_ins`."""
    details = json.loads(step["payload"])["details"]
    payloads = [stand_ins.pop(seq, "") for seq in details["steps"]]
    if digest_of_stand_ins(payloads) != details["left"]:
        raise Mismatch("the steps that it erased are not as it left them", step["seq"])
    summary.erasures += 1
    if details.get("whole"):
        summary.erased_whole_at = step["seq"]


def check_columns(job: Facts, chain: ChainSummary, snapshot: str, rows_were_replaced: bool) -> None:
    """Listings and results are made from a job's columns, so those must say what its trail says."""
    if chain.length < job["length"]:
        raise Mismatch(f"it is missing: the job has had {job['length']} steps", chain.length + 1)
    if (chain.length, chain.head) != (job["length"], job["head"]):
        raise Mismatch("the trail does not end where the job says", min(chain.length, job["length"] + 1))
    _expect(job, "model_calls", chain.model_calls)
    _expect(job, "tokens", chain.tokens)
    _expect(job, "unpriced", chain.unpriced)
    if abs(Decimal(job["cost"]) - chain.cost) > COST_ROUNDING * chain.length:
        raise Mismatch("its cost is not what its trail says")
    _expect(job, "erased", bool(chain.erased_whole_at))
    if job["erased"]:
        _expect(job, "question", encode_text(ERASED))
        row = json.loads(job["fields"] or "{}")
        if any(value is not None for value in row.values()):
            raise Mismatch("it was erased, but its row holds text")
    if chain.first:
        _check_opening(job, chain.first, snapshot, rows_were_replaced)
    _check_ending(job, chain.ending)


def _expect(job: Facts, column: str, value: object, step: Facts | None = None) -> None:
    if job[column] != value:
        raise Mismatch(f"the job's {column} is not what its trail says", step["seq"] if step else None)


def _check_opening(job: Facts, step: Facts, snapshot: str, rows_were_replaced: bool) -> None:
    payload = json.loads(step["payload"])
    if step["kind"] == "erased":  # The job was erased before it began.
        return
    if step["kind"] != "question":  # The job is a retry or a fork.
        _expect(job, "continues", payload["details"]["job"], step)
        return
    if payload["snapshot"] != snapshot:
        raise Mismatch("it was asked of another agent than the batch's", step["seq"])
    _expect(job, "submitted_on", payload["date"], step)
    _expect(job, "parent", payload.get("parent"), step)
    _expect(job, "depth", payload.get("depth", 0), step)
    if MARK not in step["payload"]:  # A worker may have redacted a secret that the submitter did not know.
        _expect(job, "question", encode_text(payload["text"]), step)
        _expect(job, "inputs", _as_column(payload.get("inputs")), step)
    can_compare_row = job["fields"] and "row" in payload and not rows_were_replaced
    if can_compare_row and hashlib.sha256(job["fields"].encode()).hexdigest() != payload["row"]:
        raise Mismatch("the job's row is not what its trail says", step["seq"])


def _check_ending(job: Facts, step: Facts | None) -> None:
    payload = json.loads(step["payload"]) if step else {}
    status_by_trail = _STATUS_AFTER[step["kind"]] if step else None
    answer = None
    value = None
    if job["status"] == "answered":
        _expect(job, "status", status_by_trail, step)
        answer = payload.get("text")
        value = payload.get("value")
    elif job["status"] == "failed" and step:  # A job is failed without a step if Postgres refuses even that.
        _expect(job, "status", status_by_trail, step)
        _expect(job, "error", encode_text(payload["text"]), step)
        value = payload.get("value")
    _expect(job, "answer", _as_column(answer), step)
    _expect(job, "value", _as_column(value), step)


def _as_column(value: object) -> str | None:
    return None if value is None else encode_text(value)
