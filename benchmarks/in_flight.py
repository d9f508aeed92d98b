"""How many jobs two processes hold in flight against replies of 5 s, and in how much memory.

python benchmarks/in_flight.py [JOBS...]
"""

import resource
import sys
import time

from rig import memory_of, open_rig

MOST_SOCKETS = resource.getrlimit(resource.RLIMIT_NOFILE)[1] - 100  # the provider has one for each call


def main(sizes):
    print("| Jobs allowed | Calls in flight at the peak | Peak memory in all | Seconds to 95% |\n|---|---|---|---|")
    with open_rig() as rig:
        for size in sizes:
            rig.reset(latency=5)
            count, peak = 3 * size, 0
            options = "--processes", 2, "--concurrency", size // 2
            process = rig.start("run", rig.questions(count), "-o", "results.csv", *options)
            while process.poll() is None:
                peak = max(peak, memory_of(process))
                time.sleep(1)
            rig.check_results(count)
            rig.questions_per_second(count)  # void if a call was repeated
            record = rig.record()
            asked, most = [at for at, _ in record["accepted"]], record["most_in_flight"]
            nearly = int(0.95 * most)
            full_at = next(late for early, late in zip(asked, asked[nearly:], strict=False) if late - early <= 5)
            print(f"| {size:,} | {most:,} | {peak:,.0f} MB | {full_at - asked[0]:.0f} |", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [10_000, min(20_000, MOST_SOCKETS)])
