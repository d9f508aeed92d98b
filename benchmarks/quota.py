"""How much of a provider's quota four worker processes use, and how often they are rejected.

    python benchmarks/quota.py [SCENARIO...]

Use is counted at the provider, from its first request to its last, start-up and learning included.
"""

import sys
import time

from rig import open_rig

SIZES = [20, 20, 50, 100, 200, 800]


def run(rig, count, changes=()):
    process = rig.start("run", rig.questions(count), "-o", "results.csv", "--processes", 4)
    moments = []
    while changes and not rig.record()["accepted"]:
        time.sleep(0.1)
    for seconds, rules in changes:
        time.sleep(seconds)
        rig.control(**rules)
        moments.append(time.time())
    assert process.wait() == 0
    rig.check_results(count)
    record = rig.record()
    return record, [record["accepted"][0][0], *moments, record["accepted"][-1][0]]


def report(name, record, start, end, quota, tokens=False):
    accepted = [size for at, size in record["accepted"] if start <= at <= end]
    rejected = sum(start <= at <= end for at in record["rejected"])
    used = (sum(accepted) if tokens else len(accepted)) / (end - start) / quota
    print(f"| {name} | {used:.1%} | {rejected / len(accepted):.3f} | {record['abandoned']} |", flush=True)


def known_requests(rig):
    rig.reset("rpm = 1800", rps=30)
    record, (start, end) = run(rig, 300)
    report("30 requests/s, in the settings", record, start, end, 30)


def known_tokens(rig):
    for bucket in (True, False):
        rig.reset("tpm = 1_200_000", tps=20_000, sizes=SIZES, bucket=bucket)
        record, (start, end) = run(rig, 500)
        report(
            f"20,000 tokens/s, in the settings, {'bucket' if bucket else 'window'}", record, start, end, 20_000, True
        )


def unknown(rig):
    for bucket in (True, False):
        rig.reset(rps=40, bucket=bucket)
        record, moments = run(rig, 850, [(25, {"rps": 20}), (25, {"rps": 40})])
        for name, quota, start, end in zip(
            ("40/s", "halved", "doubled"), (40, 20, 40), moments, moments[1:], strict=False
        ):
            report(f"Unknown, {'bucket' if bucket else 'window'}: {name}", record, start, end, quota)


def by_the_minute(rig):
    rig.reset(rpm=300)
    record, (start, _) = run(rig, 520)
    report("Unknown, 300 in each whole minute: five minutes", record, start, start + 299.9, 5)


def queueing(rig):
    rig.reset("timeout = 5", capacity=8, latency=0.2)
    record, (start, _) = run(rig, 400)
    report("Queues: 8 at a time, 0.2 s each, 5 s timeout", record, start, record["replied"][-1], 40)


SCENARIOS = {each.__name__: each for each in (known_requests, known_tokens, unknown, by_the_minute, queueing)}

if __name__ == "__main__":
    print("| Quota | Used | Rejections per accepted call | Timeouts |\n|---|---|---|---|")
    with open_rig() as rig:
        for name in sys.argv[1:] or SCENARIOS:
            SCENARIOS[name](rig)
