"""Batches for the tests of `check`, `report` and `export --otlp`."""

import pytest
from simulated import calls, error, says

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!-- 长江 \x00\ud83d"
TEAM = '[agents.helper]\nmodel = "lab:helper"\ntools = ["calculator"]\n[prices."lab:m"]\ninput = 1\noutput = 2'


@pytest.fixture
def ran(project, model, client):
    """Job 1 delegates to job 3, which miscopies a product. Job 2 fails."""

    def respond(request):
        if request.question == "refused":
            return error(400, "Private words", code="content_filter")
        if request.body["model"] == "helper":
            return says("It is 56,121.") if request.turn else calls(("calculator", {"expression": "123 * 457"}))
        return says(f"{request.last} Call 5550123.") if request.turn else calls(("helper", {"question": "Multiply."}))

    model.respond = respond
    project.configure('tools = ["agent:helper"]\ninstructions = "Our number is 5550123."', more=TEAM)
    opened = client()
    opened.run([{"question": MARKUP}, {"question": "refused"}], processes=1)
    return opened


@pytest.fixture
def batch(client):
    return client().submit(["a question"])
