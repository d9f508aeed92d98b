"""Verifies a bundle by docs/proof.md and docs/trail.md, with none of reactq's code."""

import hashlib
import json
from itertools import islice

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

JOB = (
    "id batch_id question inputs continues parent agent depth submitted_on erased",
    "status answer value error warnings attempt finished_at awaits model_calls tokens cost unpriced"
    " child_tokens child_cost child_unpriced reserved_tokens reserved_cost lost_tokens lost_cost",
    "position key fields",
)
BATCH = (
    "id snapshot body created_at submitted_by version currency",
    "name",
    "source source_digest layout paused priority max_cost token_budget",
)
ENVELOPE = "version seq kind at attempt worker name failed tries duration_ms wait_ms input_tokens output_tokens cost"


def sha(data):
    return hashlib.sha256(data).digest()


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def root(leaves):
    if len(leaves) == 1:
        return leaves[0]
    split = max(2**power for power in range(64) if 2**power < len(leaves))
    return sha(b"\1" + root(leaves[:split]) + root(leaves[split:]))


def check_chain(owner, steps, entry):
    previous, stand_ins = "", {}
    for seq, step in enumerate(steps, 1):
        assert step["seq"] == seq
        if step["salt"] is None:
            digest, stand_ins[seq] = step["digest"], step["payload"]
        else:
            salt = bytes.fromhex(step["salt"])
            assert len(salt) == 16
            digest = sha(salt + step["payload"].encode()).hex()
        previous = sha(compact([owner, previous, digest, *(step[name] for name in ENVELOPE.split())])).hex()
        assert previous == step["hash"]
        if step["kind"] == "erased":
            details = json.loads(step["payload"])["details"]
            assert sha(compact([stand_ins.pop(each) for each in details["steps"]])).hex() == details["left"]
    assert (len(steps), previous, stand_ins) == (entry["length"], entry["head"], {})


def verify(path, public_key):
    """Returns the ids of the jobs that it has proved."""
    lines = map(json.loads, path.read_bytes().splitlines())
    first = next(lines)
    body, signature = first["seal"]["body"], bytes.fromhex(first["seal"]["signature"])
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key)).verify(signature, body.encode())
    seal, leaves, jobs = json.loads(body), [], []
    assert (first["format"], seal["format"]) == ("reactq-bundle-3", "reactq-seal-1")
    for record in lines:
        entry, facts, steps = record["entry"], record["facts"], list(islice(lines, record["steps"]))
        for part, names in zip(("origin", "outcome", "place"), JOB if entry["job"] else BATCH, strict=True):
            if names != "name" or facts["name"] is not None:
                assert sha(compact([entry["salt"], *(facts[name] for name in names.split())])).hex() == entry[part]
        if entry["job"]:
            check_chain(f"job:{entry['job']}", steps, entry)
            jobs.append(entry["job"])
        elif first["job"] is None:
            check_chain(f"batch:{seal['batch']}", steps, entry)
        names = ("job", "length", "head", "final", "origin", "outcome", "place")
        leaves.append(top := sha(b"\0" + compact([entry[name] for name in names])))
        if first["job"] is not None:
            for side, sibling in record["path"]:
                top = sha(b"\1" + (bytes.fromhex(sibling) + top if side == "left" else top + bytes.fromhex(sibling)))
            assert top.hex() == seal["root"]
    assert first["job"] in jobs if first["job"] else root(leaves).hex() == seal["root"]
    return jobs
