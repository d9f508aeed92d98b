"""Questions a second, and bytes stored a job, for reactq and its peers on the same servers, provider and cores.

python benchmarks/race.py [--questions 30000] [--runs 3] [CONTENDER...]
"""

import argparse
import importlib
import statistics

from rig import open_rig

# Each gets its share of the questions, so that all runs take about as long and start-up weighs alike.
SHARES = {"reactq": 1, "ceiling": 1, "plain_celery": 0.2, "lean_celery": 0.3, "peer_dbos": 0.15, "peer_langgraph": 0.1}


def run_reactq(rig, count):
    rig.reactq("run", rig.questions(count), "-o", "results.csv", "--processes", 2)
    rig.check_results(count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contenders", nargs="*", default=list(SHARES))
    parser.add_argument("--questions", type=int, default=30_000)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    rates, sizes = {name: [] for name in given.contenders}, {}
    with open_rig() as rig:
        for _ in range(given.runs):  # in turns, so that a slow spell of the machine falls on all alike
            for name in given.contenders:
                rig.reset()
                count = round(given.questions * SHARES[name])
                (run_reactq if name == "reactq" else importlib.import_module(name).run)(rig, count)
                rates[name].append(rig.questions_per_second(count))
                sizes[name] = rig.stored_bytes() / count
    ours = statistics.median(rates.get("reactq", [0]))
    print("| System | Questions/s, median (range) | reactq's lead | Bytes/job |\n|---|---|---|---|")
    for name, each in rates.items():
        rate = statistics.median(each)
        print(
            f"| {name} | {rate:,.0f} ({min(each):,.0f} to {max(each):,.0f}) | {ours / rate:.2f}× | {sizes[name]:,.0f} |"
        )


if __name__ == "__main__":
    main()
