"""`export --otlp` on batches that really ran."""

import json

import pytest
import written_trails
from audited_batches import MARKUP
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as service
from simulated import Response

from reactq.audit.otel import otlp, spans
from reactq.errors import InputError, ReactqError


def received(collector):
    requests = [service.ExportTraceServiceRequest.FromString(request.raw) for request in collector.requests]
    return [span for request in requests for span in request.resource_spans[0].scope_spans[0].spans]


def attributes(span):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes}


def test_spans_go_where_they_are_told_and_hold_no_text(ran, project, serve):
    collector = serve(lambda _: Response())
    env = {"OTEL_EXPORTER_OTLP_HEADERS": "Authorization=Basic%20cGs6c2s=, x-team=a"}
    assert project.json("export", "b1", "--otlp", f"{collector.url}/otel/", env=env) == {"spans": 9}
    [request] = collector.requests
    assert (request.path, request.headers["content-type"]) == ("/otel/v1/traces", "application/x-protobuf")
    assert (request.headers["authorization"], request.headers["x-team"]) == ("Basic cGs6c2s=", "a")
    assert not [text for text in ("script", "Multiply", "56,121", "* 457", "Private") if text.encode() in request.raw]


def test_spans_follow_the_jobs_and_their_calls(ran, serve):
    collector = serve(lambda _: Response())
    ran.export_spans("b1", collector.url)
    plain = received(collector)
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


def test_the_same_spans_hold_their_text_on_request(ran, serve):
    collector = serve(lambda _: Response())
    ran.export_spans("b1", collector.url)
    ids = [span.span_id for span in received(collector)]
    collector.requests.clear()
    ran.export_spans("b1", f"{collector.url}/v1/traces", with_text=True)
    full = received(collector)
    assert (collector.requests[0].path, [span.span_id for span in full]) == ("/v1/traces", ids)
    question = {"role": "user", "parts": [{"type": "text", "content": MARKUP}]}
    assert json.loads(attributes(full[0])["gen_ai.input.messages"]) == [question]
    [asked] = json.loads(attributes(full[6])["gen_ai.output.messages"])[0]["parts"]
    assert (asked["type"], asked["arguments"]) == ("tool_call", {"expression": "123 * 457"})
    assert attributes(full[8])["gen_ai.tool.call.result"] == "56211"


def test_sending_is_retried_a_few_times_and_errors_are_clear(batch, serve, monkeypatch):
    monkeypatch.setattr(otlp, "MOST_TRIES", 3)
    monkeypatch.setattr(otlp, "REQUEST_BYTES", 1)
    trails = written_trails.read("Q: ?\nT: Easy.\nA: Yes.")[0]
    # Erased steps have lost their fields.
    trails[0][1][:] = [{name: step[name] for name in ("job", "seq", "kind", "at")} for step in trails[0][1]]
    made = list(spans.spans(batch, trails, with_text=True))

    def send(*responses, headers="authorization=Bearer%20very-secret-key"):
        collector = serve(lambda _: responses[min(len(collector.requests), len(responses)) - 1])
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", headers)
        try:
            outcome = otlp.send(made, collector.url, "1")
        except ReactqError as problem:
            outcome = str(problem).partition("/v1/traces: ")[2].removesuffix(" A new export gives them the same ids.")
        return outcome, len(collector.requests)

    none = ". 0 spans were sent before that."
    assert send(Response("", 429, {"retry-after": 0}), Response("cut off", cut=True), Response({})) == (2, 4)
    assert send(Response(), Response("busy", 503, {"retry-after": 0})) == (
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
        otlp.send(made, "collector", "1")


@pytest.fixture
def made(batch):
    return list(spans.spans(batch, written_trails.read("Q: ?\nT: Easy.\nA: Yes.")[0]))


def test_a_redirect_fails_the_export(made, serve):
    collector = serve(lambda _: Response("", 302, {"location": "/login"}))
    with pytest.raises(ReactqError, match="HTTP 302"):
        otlp.send(made, collector.url, "1")
    assert len(collector.requests) == 1


def test_a_request_is_tried_five_times_and_the_library_logs_nothing(made, serve, caplog):
    collector = serve(lambda _: Response("busy", 503, {"retry-after": 0}))
    with pytest.raises(ReactqError, match="after 5 tries"):
        otlp.send(made, collector.url, "1")
    assert len(collector.requests) == 5
    assert [record for record in caplog.records if record.name.startswith("opentelemetry")] == []


def test_the_variables_for_traces_name_the_service_and_give_the_headers(made, serve, monkeypatch):
    monkeypatch.setenv("OTEL_SERVICE_NAME", "support")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-team=all")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "x-team=traces")
    collector = serve(lambda _: Response())
    otlp.send(made, collector.url, "1")
    [request] = collector.requests
    resource = service.ExportTraceServiceRequest.FromString(request.raw).resource_spans[0].resource
    assert attributes(resource) == {"service.name": "support", "service.version": "1"}
    assert request.headers["x-team"] == "traces"
