"""Trails as OpenTelemetry spans, by the GenAI semantic conventions: a trace for each job, with its children inside."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from ...agent import chat
from ...agent.dialects import dialect_of
from ...models.records import FINISHED, Batch, Job
from ...trail.encoding import encode_text
from ..checks.findings import Steps, Trails

PROVIDER_NAMES = {"gemini": "gcp.gemini", "azure": "azure.ai.openai"}  # where the conventions have another name
_IN_SPANS = ("question", "thought", "action", "observation", "answer")  # other steps are events of the job's span


@dataclass(frozen=True)
class Span:
    trace_id: bytes
    id: bytes
    parent_id: bytes  # empty for a root
    name: str
    start: datetime
    end: datetime
    attributes: dict[str, Any]  # None for what is unknown; `error.type` marks a failure
    is_client: bool = False
    events: tuple[tuple[datetime, str, dict[str, Any]], ...] = ()


def spans(batch: Batch, trails: Trails, *, agent: str = "default", with_text: bool = False) -> Iterator[Span]:
    """Those of finished jobs only: a backend may keep the first copy of a span, so each is sent complete."""
    places: dict[int, tuple[bytes, bytes]] = {}  # the trace and the parent span of each child that is still to come
    for job, steps in trails:
        trace, parent = places.pop(job.id, None) or (_id(batch, job.id)[:16], b"")
        if not steps:
            continue
        maker = _JobSpans(batch, job, steps, trace, with_text)
        places |= {step["child"]: (trace, maker.call_id(step["call"])) for step in steps if "child" in step}
        if job.status in FINISHED:
            yield maker.root(parent, job.agent or agent)
            yield from maker.model_calls()
            yield from maker.tool_calls()


def _id(batch: Batch, *parts: object) -> bytes:
    """The same on every export. The batch's time keeps the jobs of two databases apart."""
    return hashlib.sha256(ascii((batch.created_at.timestamp(), *parts)).encode()).digest()


def _message(role: str, *parts: dict[str, Any], **more: Any) -> dict[str, Any]:
    return {"role": role, "parts": [part for part in parts if part.get("content", True)], **more}


def _text(step: dict[str, Any], type: str = "text") -> dict[str, Any]:
    return {"type": type, "content": step.get("text")}


def _start(step: dict[str, Any]) -> datetime:
    """A step is recorded when its call ends."""
    return step["at"] - timedelta(milliseconds=step.get("duration_ms") or 0)


@dataclass
class _JobSpans:
    batch: Batch
    job: Job
    steps: Steps
    trace: bytes
    with_text: bool

    def call_id(self, call: object) -> bytes:
        return _id(self.batch, self.job.id, call)[:8]

    def root(self, parent: bytes, agent: str) -> Span:
        job, steps = self.job, self.steps
        cause = next((step.get("cause") for step in steps if step["kind"] == "failure"), None)
        model = next((step["model"] for step in steps if "model" in step), self.batch.model)
        attributes = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": agent, **_model(model)}
        attributes |= {"reactq.batch": job.batch, "reactq.job": job.id, "reactq.row": job.row}
        attributes |= {"reactq.status": job.status, "reactq.continues": job.continues}
        attributes |= {"error.type": (cause or "failed") if job.status == "failed" else None}
        answer = {"type": "text", "content": job.answer}
        attributes |= self._if_text(
            {
                "gen_ai.input.messages": [_message("user", {"type": "text", "content": job.question})],
                "gen_ai.output.messages": job.answer and [_message("assistant", answer, finish_reason="stop")],
            }
        )
        events = tuple(
            (step["at"], f"reactq.{step['kind']}", self._if_text({"reactq.text": step.get("text", step.get("reason"))}))
            for step in steps
            if step["kind"] not in _IN_SPANS
        )
        start = min(map(_start, steps))
        end = max((step["at"] for step in steps if step["kind"] != "feedback"), default=start)
        name = f"invoke_agent {agent}"
        return Span(self.trace, self.call_id(None), parent, name, start, end, attributes, events=events)

    def model_calls(self) -> Iterator[Span]:
        """The input of each is what is new since the one before. Whole histories would grow with the square."""
        news: list[dict[str, Any]] = []
        for index, step in enumerate(self.steps):
            if step["kind"] in ("question", "correction", "notice"):
                news.append(_message("user", _text(step)))
            elif step["kind"] == "observation":
                result = {"type": "tool_call_response", "id": step.get("call"), "response": step.get("text")}
                news.append(_message("tool", result))
            elif step["kind"] == "thought":
                yield self._model_call(step, news, self.steps[index + 1 :])
                news = []

    def _model_call(self, step: dict[str, Any], news: list[dict[str, Any]], later: Steps) -> Span:
        raw = step.get("raw", {})  # an erased step has none
        reason = chat.finish_reason(raw) if raw else None
        operation = "text_completion" if dialect_of(raw) == "completions" else "chat"
        parts = [_text(step, "reasoning")]
        for each in later:
            if each["kind"] == "answer":
                parts.append(_text(each))
            elif each["kind"] == "action":
                call = {"id": each.get("call"), "name": each.get("tool"), "arguments": each.get("args")}
                parts.append({"type": "tool_call", **call})
            elif each["kind"] != "correction":
                break
        attributes = {"gen_ai.operation.name": operation, **_model(step.get("model", self.batch.model))}
        attributes |= {
            "gen_ai.response.model": step.get("served_by"),
            "gen_ai.response.id": raw.get("id"),
            "gen_ai.response.finish_reasons": [reason] if reason else None,
            "gen_ai.usage.input_tokens": step.get("input_tokens"),
            "gen_ai.usage.output_tokens": step.get("output_tokens"),
        }
        output = [_message("assistant", *parts, finish_reason=reason or "stop")]
        attributes |= self._if_text({"gen_ai.input.messages": news, "gen_ai.output.messages": output})
        name = f"{operation} {attributes['gen_ai.request.model']}"
        return self._call(step, step["seq"], name, _start(step), attributes)

    def tool_calls(self) -> Iterator[Span]:
        actions = {step["call"]: step for step in self.steps if step["kind"] == "action" and "call" in step}
        results = [step for step in self.steps if step["kind"] == "observation"]
        # A job may be cancelled while a child works. The child's span still needs its parent.
        unanswered = {step["call"]: step for step in self.steps if "child" in step}
        for step in results:
            unanswered.pop(step.get("call"), None)
        for step in (*results, *unanswered.values()):
            action = actions.get(step.get("call"), {})
            tool = step.get("tool", action.get("tool", "unknown"))
            attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": tool}
            attributes |= {"gen_ai.tool.call.id": step.get("call"), "gen_ai.tool.type": "function"}
            attributes |= {"error.type": "tool_error" if step.get("failed") else None}
            attributes |= self._if_text(
                {"gen_ai.tool.call.arguments": action.get("args"), "gen_ai.tool.call.result": step.get("text")}
            )
            start = _start(step) if "duration_ms" in step else action.get("at", step["at"])  # a delegation is not timed
            yield self._call(step, step.get("call", step["seq"]), f"execute_tool {tool}", start, attributes)

    def _call(self, step: dict[str, Any], key: object, name: str, start: datetime, attributes: dict[str, Any]) -> Span:
        attributes |= {f"reactq.{field}": step.get(field) for field in ("job", "seq", "tries", "wait_ms")}
        if step.get("cost") is not None:
            attributes |= {"reactq.cost": float(step["cost"]), "reactq.currency": self.batch.currency}
        ids = self.trace, self.call_id(key), self.call_id(None)
        return Span(*ids, name, start, step["at"], attributes, is_client=step["kind"] == "thought")

    def _if_text(self, attributes: dict[str, Any]) -> dict[str, Any]:
        if not self.with_text:
            return {}
        return {name: each if isinstance(each, str | None) else encode_text(each) for name, each in attributes.items()}


def _model(reference: str) -> dict[str, Any]:
    provider, _, model = reference.partition(":")
    return {"gen_ai.provider.name": PROVIDER_NAMES.get(provider, provider), "gen_ai.request.model": model}
