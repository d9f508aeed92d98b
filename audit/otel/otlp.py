"""Sends spans with OpenTelemetry's OTLP/HTTP exporter. It needs the extra `otel`.

The exporter is made for telemetry, which may be lost: it logs a failure, and takes a redirect or a partial rejection
for success. An export must say truly whether it worked, so the exporter is given a session that judges each response.
"""

import contextlib
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote

import httpx
import requests
from google.protobuf.message import DecodeError
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Event, ReadableSpan
from opentelemetry.sdk.trace.export import SpanExportResult
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, SpanKind, Status, StatusCode

from ...errors import InputError, ReactqError
from ...trail.redaction import Redactor
from .spans import Span

PATH = "/v1/traces"
REQUEST_BYTES = 2**20  # This is well under what collectors accept.
MOST_TRIES = 5  # With the exporter's pauses of 1, 2, 4 and 8 seconds, this outlasts a collector's restart.
TRY_SECONDS = 30  # A collector that takes longer over one request has hung.
REQUEST_SECONDS = 300  # This covers all the tries of a request, and the pauses that a busy collector asks for.
LONGEST_PROBLEM = 400  # A server's error may be a whole page.
RETRIED_STATUSES = (429, 502, 503, 504)  # The protocol names these, and the exporter retries them.
HEADERS_VARIABLE = "OTEL_EXPORTER_OTLP_HEADERS"
TRACES_HEADERS_VARIABLE = "OTEL_EXPORTER_OTLP_TRACES_HEADERS"
_EPOCH = datetime.fromtimestamp(0, UTC)
_UNSENDABLE_CHARACTER = re.compile("[\x00\ud800-\udfff]")


class _GiveUp(Exception):
    """Ends the exporter's tries of a request. It retries only connection errors and certain statuses."""


class _JudgingSession(requests.Session):
    """Keeps what went wrong with the latest try, and decides whether another may follow."""

    def __init__(self) -> None:
        super().__init__()
        self.problem = "the spans could not be encoded"  # Only that makes the exporter fail without a try.
        self._failed_tries = 0

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        try:
            response = super().send(request, **options | {"timeout": TRY_SECONDS})
        except requests.RequestException as error:
            self._count_failure(_root_cause(error))
            raise requests.ConnectionError from error  # The exporter would not retry a response that was cut off.
        problem = _problem_with(response)
        if problem is None:
            self._failed_tries = 0
        elif response.status_code in RETRIED_STATUSES:
            self._count_failure(problem)
        else:
            self.problem = problem
            raise _GiveUp
        return response

    def _count_failure(self, problem: str) -> None:
        self._failed_tries += 1
        self.problem = problem
        if self._failed_tries == MOST_TRIES:
            self.problem = f"after {MOST_TRIES} tries, {problem}"
            raise _GiveUp


def send(spans: Iterable[Span], url: str, version: str) -> int:
    """Send the spans, one request's worth at a time, and return how many there were."""
    endpoint = _endpoint(url)
    headers = _headers()
    resource = Resource({"service.name": os.environ.get("OTEL_SERVICE_NAME") or "reactq", "service.version": version})
    scope = InstrumentationScope("reactq", version)
    sent = 0
    with _JudgingSession() as session, _library_logs_silenced():
        exporter = OTLPSpanExporter(
            str(endpoint),
            certificate_file=os.environ.get("SSL_CERT_FILE"),  # reactq's other requests honour it too.
            headers=headers,
            timeout=REQUEST_SECONDS,
            session=session,
            max_request_size=0,  # Only the collector can say that one span is too large.
        )
        for group in _groups(spans):
            result = exporter.export([_readable_span(span, resource, scope) for span in group])
            if result is not SpanExportResult.SUCCESS:
                raise ReactqError(
                    f"Cannot export to {endpoint.netloc.decode()}{endpoint.path}: "
                    f"{_safe_to_show(session.problem, url, headers)}. "
                    f"{sent:,} spans were sent before that. A new export gives them the same ids."
                )
            sent += len(group)
    return sent


def _endpoint(url: str) -> httpx.URL:
    with contextlib.suppress(httpx.InvalidURL, UnicodeError):
        parsed = httpx.URL(url)
        if parsed.scheme in ("http", "https") and parsed.host:
            return parsed.copy_with(path=parsed.path.rstrip("/").removesuffix(PATH) + PATH)
    raise InputError("The OTLP address is not an http or https URL, such as http://localhost:4318.")


def _headers() -> dict[str, str]:
    """Read the headers from the environment. The exporter would drop a malformed one, and send without it."""
    variable = TRACES_HEADERS_VARIABLE if os.environ.get(TRACES_HEADERS_VARIABLE) else HEADERS_VARIABLE
    headers: dict[str, str] = {}
    for pair in os.environ.get(variable, "").split(","):
        if not pair.strip():
            continue
        name, _, value = (unquote(part).strip() for part in pair.partition("="))
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII) or not re.fullmatch("[ -~]+", value):
            raise InputError(f"{variable} is not of the form NAME=VALUE,NAME=VALUE, in ASCII.")
        headers[name.lower()] = value
    return headers


@contextlib.contextmanager
def _library_logs_silenced() -> Iterator[None]:
    """The exporter's logs may quote a header or a server's words, and no redactor sees them."""
    logger = logging.getLogger("opentelemetry")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _problem_with(response: requests.Response) -> str | None:
    """Returns None if the collector took every span."""
    status = response.status_code
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return f"HTTP {status} (check {HEADERS_VARIABLE}) {response.text}"
    if not HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return f"HTTP {status} {response.text}"
    if "html" in response.headers.get("content-type", ""):
        return "it answered with a web page, so this is not an OTLP endpoint"
    with contextlib.suppress(DecodeError):  # Some servers answer in JSON.
        partial = ExportTraceServiceResponse.FromString(response.content).partial_success
        if partial.rejected_spans:
            return f"it rejected {partial.rejected_spans:,} spans. {partial.error_message}"
    return None


def _root_cause(error: BaseException) -> str:
    """The innermost error says plainly what happened, such as "Connection refused"."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(error) or type(error).__name__


def _safe_to_show(problem: str, url: str, headers: Mapping[str, str]) -> str:
    """A server may quote what it was sent, whole or without a word such as "Bearer"."""
    secrets = [part for value in headers.values() for part in (value, *value.split())]
    redacted = Redactor({}, secrets, [url]).text(problem)
    return " ".join(redacted.split())[:LONGEST_PROBLEM].rstrip(".")


def _groups(spans: Iterable[Span]) -> Iterator[list[Span]]:
    """Group spans into requests by size, since a span with text may be a thousand times larger than another."""
    group: list[Span] = []
    group_bytes = 0
    for span in spans:
        span_bytes = len(repr(span).encode())  # This is somewhat more than the span takes as protobuf.
        if group and group_bytes + span_bytes > REQUEST_BYTES:
            yield group
            group = []
            group_bytes = 0
        group.append(span)
        group_bytes += span_bytes
    if group:
        yield group


def _readable_span(span: Span, resource: Resource, scope: InstrumentationScope) -> ReadableSpan:
    """Make the SDK's form of a finished span. A tracer cannot, as it would choose the ids itself."""
    has_failed = bool(span.attributes.get("error.type"))
    return ReadableSpan(
        name=_sendable(span.name),
        context=_context(span.trace_id, span.id),
        parent=_context(span.trace_id, span.parent_id) if span.parent_id else None,
        kind=SpanKind.CLIENT if span.is_client else SpanKind.INTERNAL,
        start_time=_nanoseconds(span.start),
        end_time=_nanoseconds(span.end),
        attributes=_attributes(span.attributes),
        events=[Event(event.name, _attributes(event.attributes), _nanoseconds(event.at)) for event in span.events],
        status=Status(StatusCode.ERROR if has_failed else StatusCode.UNSET),
        resource=resource,
        instrumentation_scope=scope,
    )


def _context(trace_id: bytes, span_id: bytes) -> SpanContext:
    return SpanContext(int.from_bytes(trace_id), int.from_bytes(span_id), is_remote=False)


def _attributes(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _sendable(value) for name, value in values.items() if value is not None}


def _sendable(value: Any) -> Any:
    """Protobuf refuses lone surrogates, and a backend on Postgres would refuse NUL."""
    if isinstance(value, int | float):
        return value
    if isinstance(value, list):
        return [_sendable(item) for item in value]
    return _UNSENDABLE_CHARACTER.sub("\ufffd", str(value))


def _nanoseconds(at: datetime) -> int:
    return (at - _EPOCH) // timedelta(microseconds=1) * 1000
