"""The Python API."""

import asyncio
import importlib
import threading

import pytest
from pydantic import BaseModel
from simulated import calls, error, says, two_sums

from reactq.client import InputError
from reactq.tools import tool


def test_results_stream_as_they_finish(client, model):
    release = threading.Event()
    model.respond = lambda request: (request.question != "q0" or release.wait()) and two_sums(request)
    reactq = client()
    batch = reactq.submit((f"q{n}" for n in range(30)), answer_type=int)
    with pytest.raises(TimeoutError):
        reactq.wait(batch, timeout=0)
    seen = []
    with reactq.workers(processes=1):
        for job in reactq.results(batch):
            seen.append(job.value)
            if len(seen) == 29:
                release.set()
    assert seen[-1] == 1
    assert sorted(seen) == [2 * n + 1 for n in range(30)]


@pytest.mark.real_processes
def test_a_data_frame_runs_inside_an_event_loop_with_a_tool_object_and_a_model(client, project, model, monkeypatch):
    import pandas  # It is slow to import.

    class Stock(BaseModel):
        left: int

    project.write(
        "shop_tools.py",
        "from reactq.tools import tool\n@tool(read_only=True, from_row='sku')\n"
        "def stock(sku: str): return {'left': len(sku)}",
    )
    monkeypatch.syspath_prepend(project.folder)
    stock = importlib.import_module("shop_tools").stock
    model.respond = lambda request: says(request.last) if request.turn else calls(("stock", {}))
    frame = pandas.DataFrame({"sku": ["007", "00123"], "question": ["How many?"] * 2})

    async def notebook_cell():
        reactq = client()
        return list(reactq.jobs(reactq.run(frame, tools=[stock], answer_type=Stock)))

    assert [(job.fields["sku"], job.value) for job in asyncio.run(notebook_cell())] == [
        ("007", {"left": 3}),
        ("00123", {"left": 5}),
    ]


def test_a_tool_that_workers_cannot_import_is_refused(client):
    @tool
    def inner(): ...

    with pytest.raises(InputError, match="Move it to the top level of a file"):
        client().submit(["q"], tools=[inner])
    with pytest.raises(TypeError, match="modle"):
        client().submit(["q"], modle="lab:m")
    assert client().batches() == []


def test_a_question_streams_in_sync_and_async_code(client, model):
    model.respond = lambda r: error(400, "stream_options is unknown") if r.body.get("stream") else two_sums(r)
    reactq = client()

    async def gather():
        return [event async for event in reactq.astream("q20")]

    for events in (list(reactq.stream("q20")), asyncio.run(gather())):
        assert "".join(event.text for event in events if event.kind == "answer") == "41"
        assert [event.step["seq"] for event in events if event.step] == list(range(1, 10))
