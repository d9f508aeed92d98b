"""`check`, `report` and `export --otlp` on batches that really ran."""

import json
import shutil
from dataclasses import replace

import pytest
import written
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as service
from playwright.sync_api import expect, sync_playwright
from simulated import Response, calls, error, says

from reactq.audit import report
from reactq.audit.otel import otlp, spans
from reactq.errors import InputError, ReactqError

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


def received(collector):
    requests = [service.ExportTraceServiceRequest.FromString(request.raw) for request in collector.requests]
    return [span for request in requests for span in request.resource_spans[0].scope_spans[0].spans]


def attributes(span):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes}


def test_check_and_spans(ran, project, serve):
    finding = {"job": 3, "seq": 6, "kind": "unsupported_number", "detail": "Nothing in the trail supports 56,121"}
    assert project.json("check", "b1") == [finding]
    assert list(ran.check("b1", kind="loop")) == []

    collector = serve(lambda _: Response())
    env = {"OTEL_EXPORTER_OTLP_HEADERS": "Authorization=Basic%20cGs6c2s=, x-team=a"}
    assert project.json("export", "b1", "--otlp", f"{collector.url}/otel/", env=env) == {"spans": 9}
    [request], plain = collector.requests, received(collector)
    assert (request.path, request.headers["content-type"]) == ("/otel/v1/traces", "application/x-protobuf")
    assert (request.headers["authorization"], request.headers["x-team"]) == ("Basic cGs6c2s=", "a")
    assert not [text for text in ("script", "Multiply", "56,121", "* 457", "Private") if text.encode() in request.raw]
    names = {span.span_id: span.name for span in plain}
    assert [(span.name, names.get(span.parent_span_id), span.trace_id == plain[0].trace_id) for span in plain] == [
        ("invoke_agent default", None, True),
        *[("chat m", "invoke_agent default", True)] * 2,
        ("execute_tool helper", "invoke_agent default", True),
        ("invoke_agent default", None, False),
        ("invoke_agent helper", "execute_tool helper", True),
        *[("chat helper", "invoke_agent helper", True)] * 2,
        ("execute_tool calculator", "invoke_agent helper", True),
    ]
    assert len(names) == 9
    assert plain[3].start_time_unix_nano <= plain[5].start_time_unix_nano < plain[5].end_time_unix_nano
    assert plain[5].end_time_unix_nano <= plain[3].end_time_unix_nano
    assert (plain[4].status.code, attributes(plain[4])["error.type"]) == (2, "filtered")
    call = {"gen_ai.provider.name": "lab", "gen_ai.response.model": "m-2027", "gen_ai.usage.input_tokens": 100}
    assert (call | {"reactq.cost": 0.00014}).items() <= attributes(plain[1]).items()

    collector.requests.clear()
    ran.export_spans("b1", f"{collector.url}/v1/traces", with_text=True)
    full = received(collector)
    assert (collector.requests[0].path, [span.span_id for span in full]) == ("/v1/traces", list(names))
    question = {"role": "user", "parts": [{"type": "text", "content": MARKUP}]}
    assert json.loads(attributes(full[0])["gen_ai.input.messages"]) == [question]
    [asked] = json.loads(attributes(full[6])["gen_ai.output.messages"])[0]["parts"]
    assert (asked["type"], asked["arguments"]) == ("tool_call", {"expression": "123 * 457"})
    assert attributes(full[8])["gen_ai.tool.call.result"] == "56211"


@pytest.fixture
def batch(client):
    return client().submit(["a question"])


def test_sending_is_retried_a_few_times_and_errors_are_clear(batch, serve, monkeypatch):
    monkeypatch.setattr(otlp, "PAUSES", (0.001, 0.001))
    monkeypatch.setattr(otlp, "REQUEST_BYTES", 1)
    trails = written.read("Q: ?\nT: Easy.\nA: Yes.")[0]
    # Erased steps have lost their fields.
    trails[0][1][:] = [{name: step[name] for name in ("job", "seq", "kind", "at")} for step in trails[0][1]]
    made = list(spans.spans(batch, trails, with_text=True))

    def send(*responses, headers="authorization=Bearer%20very-secret-key"):
        collector = serve(lambda _: responses[min(len(collector.requests), len(responses)) - 1])
        try:
            outcome = otlp.send(made, collector.url, {"OTEL_EXPORTER_OTLP_HEADERS": headers}, "1")
        except ReactqError as problem:
            outcome = str(problem).partition("/v1/traces: ")[2].removesuffix(" A new export gives them the same ids.")
        return outcome, len(collector.requests)

    none = ". 0 spans were sent before that."
    assert send(Response("", 429, {"retry-after": 0}), Response("cut off", cut=True), Response({})) == (2, 4)
    assert send(Response(), Response("busy", 503)) == (
        "after 3 tries, HTTP 503 busy. 1 spans were sent before that.",
        4,
    )
    refused = f"HTTP 401 (check OTEL_EXPORTER_OTLP_HEADERS) bad [redacted]{none}"
    assert send(Response("bad very-secret-key", 401)) == (refused, 1)
    partial = service.ExportTraceServiceResponse(partial_success={"rejected_spans": 1, "error_message": "Too old"})
    assert send(Response(partial.SerializeToString().decode())) == (f"it rejected 1 spans. Too old{none}", 1)
    assert "not an OTLP endpoint" in send(Response("<p>", headers={"content-type": "text/html"}))[0]
    assert send(Response(), headers="no value")[1] == 0
    with pytest.raises(InputError, match="not an http or https URL"):
        otlp.send(made, "collector", {}, "1")


def test_the_report_leaves_other_files_alone(batch, client, project):
    project.write("report.html", "mine")
    assert project.json("report", "b1") == {"path": "report.1.html"}
    assert client().report("b1", "report.1.html").name == "report.1.html"
    assert project.read("report.html") == "mine"
    assert '"question":"a question"' in project.read("report.1.html")


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_the_report_in_a_browser(ran, project):
    small, large = ran.report("b1", project.folder / "small.html"), project.folder / "large.html"
    job, steps = next(each for each in ran.trails("b1") if each[0].id == 2)
    erased = [{name: step[name] for name in ("job", "seq", "kind", "at")} for step in steps]
    many = ((replace(job, id=n, row=n, question=f"q{n}?", steps=n % 9000), erased) for n in range(1, 10_001))
    large.write_bytes(b"".join(report.render(ran.batch("b1"), many)))

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        problems, requests = [], []
        page.on("pageerror", lambda problem: problems.append(problem))
        page.on("console", lambda message: problems.append(message.text))  # the policy reports here
        page.on("request", lambda request: requests.append(request.url))
        ids = page.locator("#rows td:first-child")

        page.goto(small.as_uri())
        expect(page.locator("#figures dd")).to_have_text(["2", "50%", "1", "4", "480", "unknown"])
        expect(page.locator("#outcomes .bar")).to_have_text(["answered1", "failed1"])
        expect(page.locator("#tools .bar")).to_have_text(["helper1", "calculator1"])
        ids.first.click()
        expect(page.locator("#steps .text").first).to_contain_text(MARKUP[:-3])
        assert (page.locator("img").count(), page.title()) == (0, "Batch b1")
        page.get_by_role("link", name="job 3").click()
        expect(page.locator("#steps .answer .finding")).to_contain_text("supports 56,121")
        page.keyboard.press("Escape")
        page.locator("#findings .bar").click()
        expect(ids).to_have_text(["3 child"])
        page.select_option("#finding", "")
        page.select_option("#status", "failed")
        expect(ids).to_have_text(["2"])

        page.goto(large.as_uri())
        page.click("#next")
        expect(page.locator("#count")).to_have_text("51–100 of 10,000")
        page.get_by_role("button", name="Calls").click()
        expect(ids.first).to_have_text("8999")
        page.fill("#text", "Q9876?")
        expect(ids).to_have_text(["9876"])
        ids.click()
        expect(page.locator("#steps .text")).to_have_text(["(erased)"] * 2)
        assert (problems, requests) == ([], [small.as_uri(), large.as_uri()])
