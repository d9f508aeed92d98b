"""Sending spans over OTLP/HTTP, as protobuf. It needs the extra `otel`."""

import contextlib
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import unquote

import httpx
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as service
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, ArrayValue, KeyValue
from opentelemetry.proto.trace.v1 import trace_pb2

from ...errors import InputError, ReactqError
from ...trail.redaction import Redactor
from ...upstream.rate_headers import retry_after
from .spans import Span

PATH = "/v1/traces"
REQUEST_BYTES = 2**20  # well under what collectors accept
PAUSES = (0.5, 1, 2, 4)  # between tries, unless the server names its own
LONGEST_PAUSE = 30
WORTH_RETRYING = (429, 502, 503, 504)  # as the protocol says
HEADER_VARIABLES = ("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "OTEL_EXPORTER_OTLP_HEADERS")
_EPOCH = datetime.fromtimestamp(0, UTC)


def send(spans: Iterable[Span], url: str, environment: Mapping[str, str], version: str) -> int:
    """Returns how many were sent."""
    endpoint, headers = _endpoint(url), _headers(environment)
    # A server may quote what it was sent.
    secrets = Redactor({}, [part for value in headers.values() for part in (value, *value.split())], [url])
    resource = {"service.name": environment.get("OTEL_SERVICE_NAME") or "reactq", "service.version": version}
    sent = 0
    with httpx.Client(headers=headers | {"content-type": "application/x-protobuf"}, timeout=30) as http:
        for group in _groups(map(_encode, spans)):
            request = service.ExportTraceServiceRequest()
            owner = request.resource_spans.add(resource={"attributes": _attributes(resource)})
            owner.scope_spans.add(scope={"name": "reactq", "version": version}, spans=group)
            if problem := _post(http, endpoint, request.SerializeToString()):
                raise ReactqError(
                    f"Cannot export to {endpoint.netloc.decode()}{endpoint.path}: "
                    f"{' '.join(secrets.text(problem).split())[:400].rstrip('.')}. "
                    f"{sent:,} spans were sent before that. A new export gives them the same ids."
                )
            sent += len(group)
    return sent


def _endpoint(url: str) -> httpx.URL:
    with contextlib.suppress(httpx.InvalidURL, UnicodeError):
        found = httpx.URL(url)
        if found.scheme in ("http", "https") and found.host:
            return found.copy_with(path=found.path.rstrip("/").removesuffix(PATH) + PATH)
    raise InputError("The OTLP address is not an http or https URL, such as http://localhost:4318.")


def _headers(environment: Mapping[str, str]) -> dict[str, str]:
    variable = next((name for name in HEADER_VARIABLES if environment.get(name)), "")
    headers: dict[str, str] = {}
    for pair in filter(str.strip, environment.get(variable, "").split(",")):
        name, _, value = (unquote(part).strip() for part in pair.partition("="))
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII) or not re.fullmatch("[ -~]+", value):
            raise InputError(f"{variable} is not of the form NAME=VALUE,NAME=VALUE, in ASCII.")
        headers[name.lower()] = value
    return headers


def _post(http: httpx.Client, endpoint: httpx.URL, body: bytes) -> str | None:
    """What went wrong, if anything did."""
    problem = ""
    for pause in (*PAUSES, None):
        asked = None
        try:
            response = http.post(endpoint, content=body)
        except httpx.HTTPError as error:
            problem = str(error) or type(error).__name__
        else:
            if response.is_success:
                return _rejection(response)
            advice = f" (check {HEADER_VARIABLES[1]})" if response.status_code in (401, 403) else ""
            problem = f"HTTP {response.status_code}{advice} {response.text}"
            if response.status_code not in WORTH_RETRYING:
                return problem
            asked = retry_after(response.headers)
        if pause:
            time.sleep(pause if asked is None else min(asked, LONGEST_PAUSE))
    return f"after {len(PAUSES) + 1} tries, {problem}"


def _rejection(response: httpx.Response) -> str | None:
    if "html" in response.headers.get("content-type", ""):
        return "it answered with a web page, so this is not an OTLP endpoint"
    with contextlib.suppress(DecodeError):  # some servers answer in JSON
        partial = service.ExportTraceServiceResponse.FromString(response.content).partial_success
        if partial.rejected_spans:
            return f"it rejected {partial.rejected_spans:,} spans. {partial.error_message}"
    return None


def _groups(spans: Iterable[trace_pb2.Span]) -> Iterator[list[trace_pb2.Span]]:
    group, size = [], 0
    for span in spans:
        if group and size + span.ByteSize() > REQUEST_BYTES:
            yield group
            group, size = [], 0
        group.append(span)
        size += span.ByteSize()
    if group:
        yield group


def _encode(span: Span) -> trace_pb2.Span:
    return trace_pb2.Span(
        trace_id=span.trace_id,
        span_id=span.id,
        parent_span_id=span.parent_id,
        name=_utf8(span.name),
        kind=trace_pb2.Span.SPAN_KIND_CLIENT if span.is_client else trace_pb2.Span.SPAN_KIND_INTERNAL,
        start_time_unix_nano=_nanoseconds(span.start),
        end_time_unix_nano=_nanoseconds(span.end),
        attributes=_attributes(span.attributes),
        events=[
            trace_pb2.Span.Event(time_unix_nano=_nanoseconds(at), name=name, attributes=_attributes(attributes))
            for at, name, attributes in span.events
        ],
        status=trace_pb2.Status(code=trace_pb2.Status.STATUS_CODE_ERROR) if span.attributes.get("error.type") else None,
    )


def _attributes(values: Mapping[str, Any]) -> list[KeyValue]:
    return [KeyValue(key=name, value=_value(value)) for name, value in values.items() if value is not None]


def _value(value: Any) -> AnyValue:
    match value:
        case int():
            return AnyValue(int_value=value)
        case float():
            return AnyValue(double_value=value)
        case list():
            return AnyValue(array_value=ArrayValue(values=map(_value, value)))
    return AnyValue(string_value=_utf8(str(value)))


def _utf8(text: str) -> str:
    """Protobuf refuses lone surrogates, and a backend on Postgres would refuse NUL."""
    return re.sub("[\x00\ud800-\udfff]", "\ufffd", text)


def _nanoseconds(at: datetime) -> int:
    return (at - _EPOCH) // timedelta(microseconds=1) * 1000
