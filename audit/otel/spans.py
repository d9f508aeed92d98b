"""Turns trails into spans by OpenTelemetry's GenAI conventions. Each job is a trace, with its children inside."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from ...agent.dialects import dialect_of_shown
from ...models.records import FINISHED, Batch, Job
from ...trail.encoding import encode_text
from ...trail.lineage import StepDict
from ..trails import Steps, Trails, of_kind

TRACE_ID_BYTES = 16
SPAN_ID_BYTES = 8
PROVIDER_NAMES = {"gemini": "gcp.gemini", "azure": "azure.ai.openai"}  # The conventions name these differently.
# Steps of any other kind are events of the job's span.
_KINDS_IN_SPANS = ("question", "thought", "action", "observation", "answer")

Attributes = dict[str, Any]  # A value of None is unknown, and is not sent.


class SpanEvent(NamedTuple):
    at: datetime
    name: str
    attributes: Attributes


@dataclass(frozen=True)
class Span:
    trace_id: bytes
    id: bytes
    parent_id: bytes | None
    name: str
    start: datetime
    end: datetime
    attributes: Attributes  # `error.type` marks a failure.
    is_client: bool = False
    events: tuple[SpanEvent, ...] = ()


def spans(batch: Batch, trails: Trails, *, agent: str = "default", with_text: bool = False) -> Iterator[Span]:
    """Yield the spans of finished jobs. A backend may keep the first copy of a span, so only complete ones are sent."""
    delegating_calls: dict[int, tuple[bytes, bytes]] = {}  # the trace and the span, for each child still to come
    for job, steps in trails:
        if job.id in delegating_calls:
            trace_id, parent_id = delegating_calls.pop(job.id)
        else:
            trace_id = _stable_id(batch, job.id)[:TRACE_ID_BYTES]
            parent_id = None
        job_spans = _JobSpans(batch, job, steps, trace_id, with_text)
        for step in steps:
            if "child" in step:
                delegating_calls[step["child"]] = (trace_id, job_spans.span_id(step["call"]))
        if steps and job.status in FINISHED:
            yield job_spans.root(parent_id, job.agent or agent)
            yield from job_spans.model_calls()
            yield from job_spans.tool_calls()


@dataclass
class _JobSpans:
    """Makes the spans of one job."""

    batch: Batch
    job: Job
    steps: Steps
    trace_id: bytes
    with_text: bool

    def span_id(self, key: str | int | None) -> bytes:
        """The key is a tool call's id, a thought's `seq`, or None for the job's own span."""
        return _stable_id(self.batch, self.job.id, key)[:SPAN_ID_BYTES]

    def root(self, parent_id: bytes | None, agent: str) -> Span:
        job = self.job
        model = next((step["model"] for step in self.steps if "model" in step), self.batch.model)
        attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.agent.name": agent,
            **_model_attributes(model),
            "reactq.batch": job.batch,
            "reactq.job": job.id,
            "reactq.row": job.row,
            "reactq.status": job.status,
            "reactq.continues": job.continues,
            "error.type": self._error_type(),
        }
        attributes |= self._text_attributes({"gen_ai.input.messages": [_message("user", [_text_part(job.question)])]})
        if job.answer:
            answer = _message("assistant", [_text_part(job.answer)], finish_reason="stop")
            attributes |= self._text_attributes({"gen_ai.output.messages": [answer]})
        start = min(_start_of(step) for step in self.steps)
        end = max((step["at"] for step in self.steps if step["kind"] != "feedback"), default=start)
        return Span(
            trace_id=self.trace_id,
            id=self.span_id(None),
            parent_id=parent_id,
            name=f"invoke_agent {agent}",
            start=start,
            end=end,
            attributes=attributes,
            events=tuple(self._event(step) for step in self.steps if step["kind"] not in _KINDS_IN_SPANS),
        )

    def _error_type(self) -> str | None:
        if self.job.status != "failed":
            return None
        cause = next((step.get("cause") for step in of_kind(self.steps, "failure")), None)
        return cause or "failed"

    def _event(self, step: StepDict) -> SpanEvent:
        text = step.get("text", step.get("reason"))
        return SpanEvent(step["at"], f"reactq.{step['kind']}", self._text_attributes({"reactq.text": text}))

    def model_calls(self) -> Iterator[Span]:
        """Each call's input is only what is new since the call before. Whole histories would grow with the square."""
        new_messages: list[dict[str, Any]] = []
        for index, step in enumerate(self.steps):
            if step["kind"] in ("question", "correction", "notice"):
                new_messages.append(_message("user", [_text_part(step.get("text"))]))
            elif step["kind"] == "observation":
                result = {"type": "tool_call_response", "id": step.get("call"), "response": step.get("text")}
                new_messages.append(_message("tool", [result]))
            elif step["kind"] == "thought":
                yield self._model_call(step, new_messages, self.steps[index + 1 :])
                new_messages = []

    def _model_call(self, thought: StepDict, new_messages: list[dict[str, Any]], later: Steps) -> Span:
        raw = thought.get("raw", {})  # An erased step has none.
        dialect = dialect_of_shown(thought)
        finish_reason = dialect.read(raw).finish_reason if raw else None
        operation = dialect.telemetry_operation
        reply = _message("assistant", _reply_parts(thought, later), finish_reason=finish_reason or "stop")
        attributes = {
            "gen_ai.operation.name": operation,
            **_model_attributes(thought.get("model", self.batch.model)),
            "gen_ai.response.model": thought.get("served_by"),
            "gen_ai.response.id": raw.get("id"),
            "gen_ai.response.finish_reasons": [finish_reason] if finish_reason else None,
            "gen_ai.usage.input_tokens": thought.get("input_tokens"),
            "gen_ai.usage.output_tokens": thought.get("output_tokens"),
            **self._text_attributes({"gen_ai.input.messages": new_messages, "gen_ai.output.messages": [reply]}),
        }
        name = f"{operation} {attributes['gen_ai.request.model']}"
        return self._call_span(thought, thought["seq"], name, _start_of(thought), attributes)

    def tool_calls(self) -> Iterator[Span]:
        actions = {step["call"]: step for step in of_kind(self.steps, "action") if "call" in step}
        observations = of_kind(self.steps, "observation")
        # A job may be cancelled while its child works. The child's span still needs a parent.
        answered = {step.get("call") for step in observations}
        unanswered = {step["call"]: step for step in self.steps if "child" in step and step["call"] not in answered}
        for last_step in (*observations, *unanswered.values()):
            yield self._tool_call(actions.get(last_step.get("call"), {}), last_step)

    def _tool_call(self, action: StepDict, last_step: StepDict) -> Span:
        """`action` is empty if it is in the trail of a job that this one continues."""
        tool = last_step.get("tool", action.get("tool", "unknown"))
        texts = {"gen_ai.tool.call.arguments": action.get("args"), "gen_ai.tool.call.result": last_step.get("text")}
        attributes = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": tool,
            "gen_ai.tool.call.id": last_step.get("call"),
            "gen_ai.tool.type": "function",
            "error.type": "tool_error" if last_step.get("failed") else None,
            **self._text_attributes(texts),
        }
        is_timed = "duration_ms" in last_step  # A delegation is not.
        start = _start_of(last_step) if is_timed else action.get("at", last_step["at"])
        key = last_step.get("call", last_step["seq"])
        return self._call_span(last_step, key, f"execute_tool {tool}", start, attributes)

    def _call_span(self, step: StepDict, key: str | int, name: str, start: datetime, attributes: Attributes) -> Span:
        attributes |= {f"reactq.{field}": step.get(field) for field in ("job", "seq", "tries", "wait_ms")}
        if step.get("cost") is not None:
            attributes |= {"reactq.cost": float(step["cost"]), "reactq.currency": self.batch.currency}
        return Span(
            trace_id=self.trace_id,
            id=self.span_id(key),
            parent_id=self.span_id(None),
            name=name,
            start=start,
            end=step["at"],
            attributes=attributes,
            is_client=step["kind"] == "thought",
        )

    def _text_attributes(self, attributes: Attributes) -> Attributes:
        """Attributes that hold anyone's text are sent only on request, and a structure is sent as JSON."""
        if not self.with_text:
            return {}
        return {
            name: value if isinstance(value, str | None) else encode_text(value) for name, value in attributes.items()
        }


def _stable_id(batch: Batch, *parts: object) -> bytes:
    """An id that is the same on every export. The batch's time keeps the jobs of two databases apart."""
    return hashlib.sha256(ascii((batch.created_at.timestamp(), *parts)).encode()).digest()


def _start_of(step: StepDict) -> datetime:
    """When a step's call began. The step is recorded when the call ends."""
    return step["at"] - timedelta(milliseconds=step.get("duration_ms") or 0)


def _model_attributes(reference: str) -> Attributes:
    provider, _, model = reference.partition(":")
    return {"gen_ai.provider.name": PROVIDER_NAMES.get(provider, provider), "gen_ai.request.model": model}


def _reply_parts(thought: StepDict, later: Steps) -> list[dict[str, Any]]:
    """A reply is recorded as its thought and the steps that directly follow it."""
    parts = [{"type": "reasoning", "content": thought.get("text")}]
    for step in later:
        if step["kind"] == "answer":
            parts.append(_text_part(step.get("text")))
        elif step["kind"] == "action":
            call = {"id": step.get("call"), "name": step.get("tool"), "arguments": step.get("args")}
            parts.append({"type": "tool_call", **call})
        elif step["kind"] != "correction":
            break
    return parts


def _text_part(text: str | None) -> dict[str, Any]:
    return {"type": "text", "content": text}


def _message(role: str, parts: list[dict[str, Any]], **more: Any) -> dict[str, Any]:
    """A message in the conventions' form, without the parts whose text is empty."""
    kept = [part for part in parts if "content" not in part or part["content"]]
    return {"role": role, "parts": kept, **more}
