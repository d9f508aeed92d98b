"""Times each built-in tool on a small and a large input, and a neighbour job while a 500-page PDF is searched.

A step is timed at the simulated model, from one request to the next, so it includes the worker and its commits.
"""

import statistics
import sys
import tempfile
import threading
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

TESTS = Path(__file__).parent.parent / "tests"
sys.path.append(str(TESTS / "support"))

from project import Project, clean_environment, until  # noqa: E402
from simulated import Model, Service, calls, says  # noqa: E402
from tool_calls import pdf  # noqa: E402
from tool_services import PAPER, feed, open_meteo  # noqa: E402

from reactq.local.servers import PrivateServers  # noqa: E402

REPEATS = 9
NEIGHBOUR_STEPS = 150
LINE = "The river runs east past the city, and boats carry grain along it to the sea every day"
BOOK = pdf(*["\n".join([LINE] * 50)] * 500)


def site(request):
    size = 1 if "small" in request.target + request.raw.decode() else 20
    if request.path == "/search":
        return {"results": [{"title": "River", "url": "https://example.org", "content": LINE * size}] * size}
    if request.path == "/w/api.php":
        return {"query": {"pages": [{"title": "River", "extract": LINE * size**2 * 5}]}}
    if request.path == "/api/query":
        return feed(size, "</entry><entry>".join([PAPER] * size))
    if request.path.endswith(".html"):
        paragraphs = "".join(f"<p>{n}. {LINE}</p>" for n in range(25 * size**2))
        return f"<html><body><article>{paragraphs}</article></body></html>"
    return BOOK if request.path == "/book.pdf" else open_meteo(request)


def cases(url):
    """By label, a tool and its arguments. {n} differs in each call, so that nothing is cached or taken for a repeat."""
    return {
        "calculator, 1 sum": ("calculator", {"expression": "{n} + 1"}),
        "calculator, 30 logarithms": ("calculator", {"expression": "{n}" + " + ln(7)" * 30}),
        "search, 1 hit": ("search", {"query": "small {n}"}),
        "search, 20 hits": ("search", {"query": "large {n}"}),
        "wikipedia, 0.4 kB": ("wikipedia", {"query": "small {n}"}),
        "wikipedia, 170 kB": ("wikipedia", {"query": "large {n}"}),
        "arxiv, 1 paper": ("arxiv", {"query": "small {n}"}),
        "arxiv, 20 papers": ("arxiv", {"query": "large {n}"}),
        "weather, now": ("weather", {"city": "Paris{pad}"}),
        "weather, a date in 北京": ("weather", {"city": "北京", "date": "2008-08-1{n}"}),
        "write_file, 86 B": ("write_file", {"path": "small{n}", "content": LINE}),
        "write_file, 860 kB": ("write_file", {"path": "large{n}", "content": LINE * 10_000}),
        "list_files, 1 file": ("list_files", {"path": "few/{n}/.."}),
        "list_files, 10,000 files": ("list_files", {"path": "many/{n}/.."}),
        "read_file, 86 B": ("read_file", {"path": "{n}/../few/0"}),
        "read_file, 26 MB": ("read_file", {"path": "{n}/../long.txt"}),
        "read_file, 1 of 500 PDF pages": ("read_file", {"path": "{n}/../book.pdf", "page": 250}),
        "read_file, search 500 PDF pages": ("read_file", {"path": "book.pdf", "keyword": "ship {n}"}),
        "fetch, 2 kB of HTML": ("fetch", {"url": url + "/small.html?{n}"}),
        "fetch, 1 MB of HTML": ("fetch", {"url": url + "/large.html?{n}"}),
        "fetch, 1 of 500 PDF pages": ("fetch", {"url": url + "/book.pdf?{n}", "page": 250}),
        "python, 1 sum": ("python", {"code": "{n} + 1"}),
        "python, 1,000,000 sums": ("python", {"code": "sum(i * {n} for i in range(10**6))"}),
        "MCP over stdio, 1 B": ("stock", {"item": "{n}"}),
        "MCP over stdio, 86 kB": ("stock", {"item": "{n}" + LINE * 1000}),
    }


def set_up(project, url):
    data = project.folder / "data"
    for name, count in (("few", 1), ("many", 10_000)):
        (data / name).mkdir(parents=True)
        for n in range(count):
            (data / name / str(n)).write_text(LINE)
    (data / "long.txt").write_text(f"{LINE}\n" * 300_000)
    (data / "book.pdf").write_bytes(BOOK)
    tools = sorted({name for name, _ in cases(url).values()} - {"stock"})
    more = f"""
        [tools]
        files.folder = "data"
        fetch.allow_hosts = ["127.0.0.1"]
        search = {{provider = "searxng", max_results = 20}}
        [mcp.shop]
        command = '{sys.executable}'
        args = ['{TESTS / "tools/mcp/mcp_shop.py"}']
        read_only = ["stock"]
    """
    for name in ("searxng", "wikipedia", "arxiv", "open-meteo"):
        more += f'\n[providers.{name}]\nbase_url = "{url}"\nrpm = 600000\ncache_seconds = 0'
    project.configure(f"tools = {tools}\nmax_steps = 1000", more=more)


def step_seconds(project, questions, reply, *options):
    """Runs the questions together in the one worker, and gives the length of each one's steps."""
    model, arrivals = project.model, defaultdict(list)
    answered = []

    def respond(request):
        assert not request.last.startswith("Error"), request.last
        arrivals[request.question].append(request.at)
        return reply(request.question, request.turn) or answered.append(request) or says("done")

    model.respond = respond
    project.write("q.csv", "question\n" + "\n".join(questions))
    project("submit", "q.csv", "--fresh", *options)
    until(lambda: model.errors or len(answered) == len(questions))
    assert not model.errors, model.errors
    model.requests.clear()
    return {question: [b - a for a, b in pairwise(times)] for question, times in arrivals.items()}


def numbered(case, n):
    name, arguments = case
    filled = {k: v.format(n=n, pad="," * n) if isinstance(v, str) else v for k, v in arguments.items()}
    return calls((name, filled))


def time_tools(project, every):
    def one_sum(_, turn):
        return turn < NEIGHBOUR_STEPS and numbered(every["calculator, 1 sum"], turn)

    print(f"{'One step with':34}{'ms':>8}{'x a sum':>9}")
    step_seconds(project, ["q"], one_sum)  # a new worker's first steps are slow
    base = None
    for label, case in every.items():
        options = ["--tools", "mcp:shop:stock"] if "MCP" in label else []
        steps = step_seconds(project, ["q"], lambda _, n, case=case: n < REPEATS and numbered(case, n), *options)
        median = statistics.median(steps["q"])
        base = base or median
        print(f"{label:34}{median * 1000:8.1f}{median / base:9.1f}", flush=True)


def time_neighbour(project, every):
    finished = threading.Event()

    def reply(question, turn):
        if question == "heavy":
            return not finished.is_set() and numbered(every["read_file, search 500 PDF pages"], turn)
        return numbered(every["calculator, 1 sum"], turn) if turn < NEIGHBOUR_STEPS else finished.set()

    alone = step_seconds(project, ["light"], reply)["light"]
    finished.clear()
    both = step_seconds(project, ["heavy", "light"], reply)
    for label, measure in (("median", statistics.median), ("slowest", max)):
        before, during = measure(alone), measure(both["light"])
        print(f"A neighbour's {label} step: {before * 1000:.1f} ms alone, x{during / before:.2f} beside the PDF")
    print(f"Its slowest step took {max(both['light']) / statistics.median(both['heavy']):.2f} of one PDF search")


def main():
    with tempfile.TemporaryDirectory(prefix="reactq-bench-") as name:
        home, service = Path(name, "home"), Service(site)
        project = Project(Path(name), Model(), clean_environment() | {"REACTQ_HOME": str(home)})
        try:
            set_up(project, service.url)
            project.start_worker()
            time_tools(project, cases(service.url))
            time_neighbour(project, cases(service.url))
        finally:
            project.close()
            PrivateServers(home).stop()


if __name__ == "__main__":
    main()
