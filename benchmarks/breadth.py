"""Each way of running jobs, through the command line and through Python, at two sizes.

python benchmarks/breadth.py [--questions 10000] [CASE...]
"""

import argparse
import time
from dataclasses import dataclass, field

import psutil
from replies import question
from rig import REACTQ, open_rig

TOOLS = '''
import time
from reactq.tools import tool

@tool(read_only=True)
def look_up(query: str) -> str:
    """Wait a little, as for a database."""
    time.sleep(0.01)
    return query

@tool
def write_down(query: str) -> str:
    """Have an effect."""
    return query

@tool(read_only=True)
async def read_page(query: str) -> str:
    """Give 100 KB of text."""
    return " ".join([query, *["the river runs east past the city and the boats carry grain to the sea"] * 1400])
'''


@dataclass
class Case:
    agent: str = ""
    provider: str = ""
    rules: dict = field(default_factory=dict)
    model_calls: int = 3  # a question
    share: float = 1  # of the usual number of questions
    token_budget: int | None = None


def script(tool="calculator", argument="expression", **more):
    return {"script": {"tool": tool, "argument": argument, **more}}


def own_tool(name, **more):
    return Case(f'tools = ["own.py:{name}"]', rules=script(name, "query"), **more)


SEARCH = 'tools = ["search"]\n[tools.search]\nprovider = "searxng"\n[providers.searxng]\nbase_url = "{url}"\nrpm = 1e6'
HELPER = 'tools = ["agent:helper"]\n[agents.helper]\nmodel = "lab:simulated"\ndescription = "Does sums."'
CASES = {
    "chat": Case(),
    "text": Case('protocol = "text"', rules=script(text=True)),
    "anthropic": Case(provider='dialect = "anthropic"', rules=script()),
    "responses": Case(provider='dialect = "responses"', rules=script()),
    "completions": Case('protocol = "text"', 'dialect = "completions"', script(text=True)),
    "search": Case(SEARCH, rules=script("search", "query")),
    "sync_tool": own_tool("look_up"),
    "side_effects": own_tool("write_down"),
    "100_kb": own_tool("read_page", share=0.5),
    "delegation": Case(HELPER, rules=script("helper", "question"), model_calls=5, share=0.5),
    "50_steps": Case("max_steps = 60", rules=script(calls=49), model_calls=50, share=0.1),
    "spread": Case(rules={"spread": 1}),  # from 7 ms to 0.4 s, with one call in 800 over a second
    "budget": Case(token_budget=10**9),
}


def run_batch(rig, name, count, through):
    case = CASES[name]
    rig.reset(case.provider, case.agent.replace("{url}", rig.provider_url), **case.rules)
    file = rig.questions(count)
    if through == "CLI":
        options = ["--token-budget", case.token_budget] if case.token_budget else []
        took = rig.measure(REACTQ, "run", file, "-o", "results.csv", "--processes", 2, *options)
    else:
        took = rig.measure_python(f"client.run({file!r}, 'results.csv', processes=2, token_budget={case.token_budget})")
    rig.check_results(count)
    assert rig.record()["searches"] == (2 * count if name == "search" else 0)
    return took, rig.questions_per_second(count, case.model_calls) * case.model_calls


def stream(rig, _name, pieces, through):
    rig.reset(pieces=pieces)
    if through == "CLI":
        took = rig.measure(REACTQ, "ask", question(0))
    else:
        took = rig.measure_python(f"print(*(event.text for event in client.stream({question(0)!r})), sep='')")
    assert took.printed.split() == [f"word{number}" for number in range(pieces)]
    return took, None


def worker_sizes(fleet):
    return [each.memory_info().rss / 2**20 for each in psutil.Process(fleet.pid).children()]


def small_batches(rig, _name, count, through):
    """Batches of three questions, for a fleet. Timed until the last has finished."""
    rig.reset()
    batches = [[question(3 * batch + each) for each in range(3)] for batch in range(count)]
    with rig.workers("--processes", 2) as fleet:
        began = time.perf_counter()
        if through == "CLI":
            for number, questions in enumerate(batches):
                (rig.folder / f"{number}.txt").write_text("\n".join(questions))
                took = rig.measure(REACTQ, "submit", f"{number}.txt")
        else:
            took = rig.measure_python(f"for questions in {batches}: client.submit(questions)")
        while rig.sql("SELECT count(*) FROM jobs WHERE status = 'answered'")[0][0] < 3 * count:
            time.sleep(0.1)
        took = took._replace(seconds=time.perf_counter() - began, megabytes=max(took.megabytes, *worker_sizes(fleet)))
    return took, rig.questions_per_second(3 * count) * 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=[*CASES, "streaming", "small_batches"])
    parser.add_argument("--questions", type=int, default=10_000)
    parser.add_argument("--through", nargs="+", default=["CLI", "Python"])
    given = parser.parse_args()
    print("| Case | Through | Sizes | Seconds | Ratio | Peak MB | Model calls/s |\n|---|---|---|---|---|---|---|")
    with open_rig() as rig:
        (rig.folder / "own.py").write_text(TOOLS)
        for name in given.cases:
            for through in given.through:
                if name == "small_batches":  # each command takes a third of a second to start
                    run, size = small_batches, given.questions // (200 if through == "CLI" else 10)
                elif name == "streaming":
                    run, size = stream, given.questions
                else:
                    run, size = run_batch, int(given.questions * CASES[name].share)
                (small, _), (large, rate) = run(rig, name, size // 10, through), run(rig, name, size, through)
                times = f"{small.seconds:.1f}, {large.seconds:.1f} | {large.seconds / small.seconds:.1f}"
                memory = f"{small.megabytes:.0f}, {large.megabytes:.0f}"
                rate = f"{rate:,.0f}" if rate else ""
                print(f"| {name} | {through} | {size // 10:,}, {size:,} | {times} | {memory} | {rate} |", flush=True)


if __name__ == "__main__":
    main()
