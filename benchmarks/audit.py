"""How long `verify` takes against reading the same rows and hashing them, and in how much memory.

python benchmarks/audit.py [STEPS]
"""

import hashlib
import sys
import time
from datetime import date
from decimal import Decimal

import psycopg
from rig import REACTQ, open_rig

from reactq.trail.chain import ENVELOPE, Chain
from reactq.trail.encoding import encode_text
from reactq.trail.redaction import Redactor
from reactq.trail.steps import Action, Answer, Meter, Observation, Question, Thought

STEPS_A_JOB = 10
COLUMNS = ("job", *ENVELOPE, "salt", "hash", "payload")
MODEL_CALL = Meter("lab:simulated", False, 1, 50, 0, 100, 20, Decimal("0.0001"))
TOOL_CALL = Meter("calculator", False, 1, 1, 0, cost=Decimal(0))


def trail(question, snapshot, row):
    """Ten steps of the kinds and sizes that a real run stores."""
    message = {"role": "assistant", "content": "I should work this out one part at a time. " * 4}
    raw = {"id": "reply-1", "model": "simulated", "choices": [{"index": 0, "message": message}]}
    thought = Thought(message["content"], "lab:simulated", "0" * 64, raw), MODEL_CALL
    yield (Question(question, date.today().isoformat(), snapshot, hashlib.sha256(row.encode()).hexdigest()),)
    for calls in (["a", "b"], ["c"]):
        yield thought
        yield (Action("calculator", {"expression": "2 * 21"}, calls[0]),)
        yield from ((Observation("42", "calculator", call), TOOL_CALL) for call in calls)
    yield thought
    yield (Answer("42"),)


def fill(rig, jobs):
    """Submit for real, then write the trails as a worker would have."""
    rig.reactq("submit", rig.questions(jobs), "--yes")
    [(snapshot,)], redactor = rig.sql("SELECT snapshot FROM batches"), Redactor({})
    queued = "SELECT id, question::json, fields FROM jobs JOIN rows USING (batch_id, position) ORDER BY id"
    with psycopg.connect(rig.database_url) as connection, connection.cursor() as cursor:
        with cursor.copy(f"COPY steps ({', '.join(COLUMNS)}) FROM STDIN") as copy:
            for job, question, fields in rig.sql(queued):
                chain = Chain(f"job:{job}", 0, b"", redactor, 1, 1)
                for step in trail(question, snapshot, fields):
                    _, row = chain.add(*step)
                    row |= {"job": job, "salt": bytes.fromhex(row["salt"]), "hash": chain.head}
                    copy.write_row(list(map(row.get, COLUMNS)))
        finish = """UPDATE jobs SET status = 'answered', attempt = 1, length = seq, head = hash, answer = %s,
                        model_calls = 3, tokens = 360, cost = 0.0003, finished_at = now()
                    FROM steps WHERE job = id AND seq = %s"""
        cursor.execute(finish, (encode_text("42"), STEPS_A_JOB))
    rig.sql("VACUUM ANALYZE")


def read_and_hash(url):
    """The least that any verifier must do."""
    began = time.perf_counter()
    with psycopg.connect(url) as connection, connection.cursor("all_steps") as cursor:
        cursor.itersize = 2000
        for row in cursor.execute(f"SELECT {', '.join(COLUMNS)} FROM steps ORDER BY job, seq"):
            hashlib.sha256(row[-3] + row[-1].encode()).digest()
    return time.perf_counter() - began


def main(steps):
    with open_rig() as rig:
        rig.reset()
        fill(rig, steps // STEPS_A_JOB)
        key = rig.reactq("key").strip()
        floor = min(read_and_hash(rig.database_url) for _ in range(2))
        print(f"{steps:,} steps\n{'read and hash':16}{floor:7.2f} s")
        commands = {
            "start-up": ["batches"],
            "seal": ["seal", "b1"],
            "verify": ["verify", "b1"],
            "export --bundle": ["export", "b1", "--bundle", "-o", "b1.bundle"],
            "verify FILE": ["verify", "b1.bundle", "--key", key],
        }
        for name, arguments in commands.items():
            seconds, megabytes, printed = rig.measure(REACTQ, *arguments)
            assert arguments[0] != "verify" or f"intact  {steps // STEPS_A_JOB:,} jobs, {steps:,} steps" in printed
            print(f"{name:16}{seconds:7.2f} s {seconds / floor:5.1f} times {megabytes:5.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
