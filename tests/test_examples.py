"""The examples run as their README says, with the model and the services simulated."""

import shutil
from pathlib import Path

from simulated import calls, says
from tool_calls import pdf
from tool_services import PAPER, feed, open_meteo

EXAMPLES = Path(__file__).parents[1] / "examples"


def copy_example(project, name, more="", **services):
    shutil.copytree(EXAMPLES / name, project.folder, dirs_exist_ok=True)
    services |= {"lab": project.model}
    tables = [f'[providers.{k.replace("_", "-")}]\nbase_url = "{v.url}"\nrpm = 6000' for k, v in services.items()]
    project.write("reactq.toml", "\n".join([project.read("reactq.toml"), more, *tables]))
    project.env["REACTQ_MODEL"] = "lab:m"


def follow(project, *steps):
    """The model makes these calls in turn, and then answers with the last observation."""
    project.model.respond = lambda r: calls(steps[r.turn]) if r.turn < len(steps) else says(r.last)


def test_research(project, serve):
    site = serve(
        lambda request: pdf("We interleave reasoning and acting.") if "pdf" in request.path else feed(1, PAPER)
    )
    copy_example(project, "research", "[tools.fetch]\nallow_hosts = ['127.0.0.1']", arxiv=site)
    follow(project, ("arxiv", {"query": "ReAct", "newest_first": True}), ("fetch", {"url": f"{site.url}/pdf/1"}))
    assert "We interleave reasoning and acting." in project("ask", "What does it propose?").stdout
    assert "ReAct: Reasoning" in project.texts("observation")[0]


def test_customer_service(project, model):
    copy_example(project, "customer-service")
    lookups = {"Where": ("my_orders", {}), "Do": ("stock", {"product": "kettle"})}
    model.respond = lambda r: says(r.last) if r.turn else calls(lookups[r.question.split()[0]])
    project("run", "tickets.csv", "-o", "replies.csv")
    assert [row["agent_answer"] for row in project.results("replies.csv")] == [
        '[{"id": "A-101", "product": "Desk lamp", "status": "shipped"}]',
        '[{"id": "A-102", "product": "Kettle", "status": "awaiting stock"}]',
        '[{"name": "Kettle", "in_stock": 0}]',
    ]


def test_travel(project, serve):
    copy_example(project, "travel", open_meteo=serve(open_meteo))
    trip = {"city": "武汉", "date": "2030-05-01"}
    follow(project, ("weather", {"city": "武汉", "date": "明天"}), ("book_ticket", trip), ("book_hotel", trip))
    for booked in range(2):
        assert "needs approval" in project("ask", "订票和酒店", code=4).stderr
        assert len(list(project.folder.glob("bookings/*"))) == booked
        project("approve", 1)
    assert project("ask", "订票和酒店").stdout.startswith("已订2030-05-01 武汉的酒店")
    assert project.texts("observation")[0].startswith("武汉, 湖北")
    assert len(list(project.folder.glob("bookings/*"))) == 2


def test_hotpotqa(project, model, serve):
    wikipedia = serve(lambda request: {"query": {"pages": [{"title": "Wuhan", "extract": "The Yangtze"}]}})
    copy_example(project, "hotpotqa", wikipedia=wikipedia)
    model.respond = lambda r: says(r.last.split("\n")[-1]) if r.turn else calls(("wikipedia", {"query": "Wuhan"}))
    project("run", "questions.jsonl", "--name", "hotpot", "-o", "results.csv")
    assert "exact_match   33.3%" in project("score", "hotpot", "--expected", "answer").stdout
