"""Searching a large store for a rare phrase, by a scan and with the index, against `show`. All through the CLI.

python benchmarks/search.py [STEPS]
"""

import json
import statistics
import sys
import time

from rig import open_rig

RUNS = 5
KINDS = ["question", "thought", "action", "observation", "thought", "action", "observation", "answer"]
PHRASES = ["the violet heron of Tarnow", "紫色的苍鹭"]
# Forty words a step. Nine jobs in ten are in a Latin script, and the tenth is in Chinese.
WORDS = """
CREATE TABLE words AS SELECT
    (SELECT string_agg(translate(left(md5(n::text), 3 + n % 6), '0123456789', 'thinorsluv'), ' ')
     FROM (SELECT (power(random(), 3) * 30000)::int AS n FROM generate_series(1, 40) WHERE line > 0) picks) AS latin,
    (SELECT string_agg(chr(19968 + (power(random(), 3) * 6000)::int), '')
     FROM generate_series(1, 80) WHERE line > 0) AS han, line
FROM generate_series(1, 20011) line
"""
JOBS = """
INSERT INTO jobs (batch_id, position, question, submitted_on, status, attempt, length, answer)
SELECT 1, n, '"a question"', now(), 'answered', 1, {length}, '"an answer"' FROM generate_series(2, {jobs}) n
"""
STEPS = """
INSERT INTO steps (job, seq, kind, at, attempt, version, hash, payload)
SELECT job, seq, kind, now(), 1, 1, sha256(int8send(job * 100 + seq)), CASE kind
    WHEN 'action' THEN json_build_object('tool', 'search', 'args', json_build_object('query', left(text, 30)))
    WHEN 'thought' THEN json_build_object('text', text, 'model', 'lab:simulated', 'raw', json_build_object(
        'choices', json_build_array(json_build_object('message', json_build_object('content', text)))))
    ELSE json_build_object('text', text) END
FROM generate_series(1, {jobs}) job CROSS JOIN unnest(ARRAY{kinds}) WITH ORDINALITY AS k (kind, seq)
    JOIN words ON line = 1 + (job * 8 + seq) % 20011,
    LATERAL (SELECT CASE WHEN job % 10 = 0 THEN han ELSE latin END
        || CASE WHEN job = {jobs} / 2 AND seq = 4 THEN ' {phrases}' ELSE '' END AS text) chosen
"""


def seconds(rig, *arguments):
    start = time.perf_counter()
    output = rig.reactq(*arguments, "--json")
    return time.perf_counter() - start, json.loads(output)


def search(rig, phrase, job):
    took, found = seconds(rig, "search", phrase, "--limit", 50)
    assert [(match["job"], match["seq"]) for match in found] == [(job, 4)]
    return took


def main(steps):
    jobs = steps // len(KINDS)
    with open_rig() as rig:
        rig.reset()
        rig.reactq("submit", rig.questions(1))
        rig.sql(WORDS)
        rig.sql(JOBS.format(jobs=jobs, length=len(KINDS)))
        rig.sql(STEPS.format(jobs=jobs, kinds=KINDS, phrases=" ".join(PHRASES)))
        rig.sql("DROP TABLE words")
        rig.sql("VACUUM ANALYZE")
        stored = rig.stored_bytes()
        print(f"{jobs * len(KINDS):,} steps in {stored / 1e6:.0f} MB")
        for phrase in PHRASES:
            print(f"scan for {phrase}: {search(rig, phrase, jobs // 2):.2f} s")
        took = seconds(rig, "search", "--index", "build")[0]
        print(f"index: built in {took:.0f} s, {(rig.stored_bytes() - stored) / 1e6:.0f} MB")
        for phrase in PHRASES:
            # In turns, so that a busy moment on the machine falls on both.
            pairs = [(search(rig, phrase, jobs // 2), seconds(rig, "show", jobs // 2)[0]) for _ in range(RUNS)]
            found, shown = map(statistics.median, zip(*pairs, strict=True))
            print(f"indexed search for {phrase}: {found:.2f} s, show: {shown:.2f} s, ratio {found / shown:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
