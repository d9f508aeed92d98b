"""What reactq adds to one model call at light load, and how long a warm `ask` takes.

python benchmarks/latency.py
"""

import statistics
import subprocess
import sys
import time

from replies import answer, question
from rig import HERE, open_rig

QUESTIONS = 100


def gap_between_calls(rig):
    """At the provider, from a reply to the same job's next request: two commits, a tool, the limiter and HTTP."""
    record = rig.record()
    pairs = enumerate(zip(record["replied"], record["accepted"][1:], strict=False))
    gaps = [1000 * (asked - replied) for index, (replied, (asked, _)) in pairs if index % 3 != 2]
    return statistics.median(gaps), statistics.quantiles(gaps, n=20)[-1]


def ask(rig, *options):
    """From starting the command to reading its answer."""
    began = time.perf_counter()
    with rig.start("ask", question(0), *options, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().strip() == answer(0)
        return time.perf_counter() - began


def ask_in_python(rig, fleet):
    code = f"""
import time
for _ in range(11):
    began = time.perf_counter()
    assert client.ask({question(0)!r}, fleet={fleet}).answer == {answer(0)!r}
    print(time.perf_counter() - began)"""
    return map(float, rig.measure_python(code).printed.split())


def show(name, seconds):
    seconds = list(seconds)[1:]  # the first makes it warm
    print(f"| {name} | {statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f}) |", flush=True)


def main():
    print("| Measure | Median |\n|---|---|")
    with open_rig() as rig:
        rig.reset()
        rig.reactq("run", rig.questions(QUESTIONS), "--processes", 1, "--concurrency", 1)
        print("| From a reply to the next request | {:.1f} ms (95% within {:.1f}) |".format(*gap_between_calls(rig)))
        rig.reset()
        bare = [sys.executable, HERE / "ceiling.py", "0", str(2 * QUESTIONS)]
        subprocess.run(bare, env=rig.env | {"CONCURRENCY": "1"}, check=True)
        print("| The same for the bare loop | {:.1f} ms (95% within {:.1f}) |".format(*gap_between_calls(rig)))

        rig.reset(latency=0)
        show("`reactq ask`", (ask(rig) for _ in range(11)))
        show("`client.ask`", ask_in_python(rig, False))
        with rig.workers("--processes", 1):
            show("`reactq ask --fleet`", (ask(rig, "--fleet") for _ in range(11)))
            show("`client.ask(fleet=True)`", ask_in_python(rig, True))


if __name__ == "__main__":
    main()
