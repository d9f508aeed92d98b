"""Translate between OpenAI's chat completions and mistralrs.

mistralrs takes messages as plain text only, so earlier tool calls and their results are written into the text, in the
tags that it also recognises in a reply.
"""

import json
import re
from typing import Any, Literal

from pydantic import BaseModel, Field

DEFAULT_MAX_TOKENS = 512  # Without a cap, a small model can ramble until its context is full.
INT32_LIMIT = 2**31
TOOLS_PROMPT = """You can call these tools:
{tools}
To call one, reply with <tool_call>{{"name": "its name", "arguments": {{"argument": "value"}}}}</tool_call>"""


class RequestFunction(BaseModel):
    name: str
    description: str | None = None
    parameters: dict[str, Any] = {"type": "object", "properties": {}}


class RequestTool(BaseModel):
    type: Literal["function"] = "function"
    function: RequestFunction


class RequestCalledFunction(BaseModel):
    name: str
    arguments: str


class RequestToolCall(BaseModel):
    function: RequestCalledFunction


class RequestTextPart(BaseModel):
    text: str


class RequestMessage(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[RequestTextPart] | None = None
    tool_calls: list[RequestToolCall] | None = None


class ChatRequest(BaseModel):
    """The fields that have an effect. Others are ignored, `seed` among them: mistralrs has none for one request."""

    messages: list[RequestMessage] = Field(min_length=1)
    tools: list[RequestTool] | None = None
    tool_choice: Literal["none", "auto", "required"] | RequestTool | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, gt=0, le=1)
    max_tokens: int | None = Field(None, ge=1, lt=INT32_LIMIT)
    max_completion_tokens: int | None = Field(None, ge=1, lt=INT32_LIMIT)
    stop: str | list[str] | None = None
    stream: bool | None = None


def read_request(body: bytes) -> ChatRequest:
    """Parse a request's body, or raise ValueError."""
    # JSON can carry lone surrogates, which neither pydantic nor a tokenizer takes.
    text = json.dumps(json.loads(body), ensure_ascii=False)
    return ChatRequest.model_validate_json(re.sub("[\ud800-\udfff]", "\ufffd", text))


def engine_arguments(request: ChatRequest, template_shows_tools: bool) -> dict[str, Any]:
    """Return the arguments of mistralrs's ChatCompletionRequest."""
    tools = request.tools or []
    if request.tool_choice == "none":
        tools = []
    schemas = [tool.model_dump_json(exclude_none=True) for tool in tools]
    messages = [_as_text(message) for message in request.messages]
    if tools and not template_shows_tools:
        messages.insert(0, ("system", TOOLS_PROMPT.format(tools="\n".join(schemas))))
    stops = [request.stop] if isinstance(request.stop, str) else request.stop or []
    arguments = {
        "model": "default",
        "messages": _merge_same_role(messages),
        "tool_schemas": schemas or None,
        "temperature": request.temperature,
        "top_p": request.top_p,
        "max_tokens": request.max_completion_tokens or request.max_tokens or DEFAULT_MAX_TOKENS,
        "stop_seqs": [stop for stop in stops if stop] or None,
        "stream": bool(request.stream),
    }
    if request.tool_choice == "required":
        arguments |= _force_call(tools)
    elif isinstance(request.tool_choice, RequestTool):
        chosen = request.tool_choice.function.name
        arguments |= _force_call([tool for tool in tools if tool.function.name == chosen])
    return arguments


def completion(response: Any, model: str) -> dict[str, Any]:
    """Return mistralrs's ChatCompletionResponse as OpenAI's JSON."""
    return _reply(response, model, "chat.completion", {"message": _message(response.choices[0].message)})


def chunk(response: Any, model: str) -> dict[str, Any]:
    """Return mistralrs's ChatCompletionChunkResponse as OpenAI's JSON. Calls come whole, and usage comes last."""
    delta = _message(response.choices[0].delta)
    for index, call in enumerate(delta.get("tool_calls", [])):
        call["index"] = index
    return _reply(response, model, "chat.completion.chunk", {"delta": delta})


def _message(generated: Any) -> dict[str, Any]:
    message = {"role": "assistant", "content": generated.content}
    if generated.reasoning_content:
        message["reasoning_content"] = generated.reasoning_content
    if generated.tool_calls:
        message["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.function.name, "arguments": call.function.arguments},
            }
            for call in generated.tool_calls
        ]
    return message


def _reply(response: Any, model: str, kind: str, choice: dict[str, Any]) -> dict[str, Any]:
    counts = ("prompt_tokens", "completion_tokens", "total_tokens")
    return {
        "id": f"chatcmpl-{response.created}-{response.id}",
        "object": kind,
        "created": response.created,
        "model": model,
        "choices": [{"index": 0, **choice, "finish_reason": response.choices[0].finish_reason}],
        "usage": {name: getattr(response.usage, name) for name in counts} if response.usage else None,
    }


def _as_text(message: RequestMessage) -> tuple[str, str]:
    """Return the message's role and text, with any calls and results written into the text."""
    content = message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    if message.role == "tool":
        return "user", f"<tool_response>{text}</tool_response>"
    for call in message.tool_calls or []:
        name = json.dumps(call.function.name, ensure_ascii=False)
        text += f'<tool_call>{{"name": {name}, "arguments": {call.function.arguments}}}</tool_call>'
    role = "system" if message.role == "developer" else message.role
    return role, text


def _merge_same_role(messages: list[tuple[str, str]]) -> list[dict[str, str]]:
    """Many chat templates refuse two messages in a row from one role."""
    merged: list[dict[str, str]] = []
    for role, text in messages:
        if merged and merged[-1]["role"] == role:
            merged[-1]["content"] += f"\n\n{text}"
        else:
            merged.append({"role": role, "content": text})
    return merged


def _force_call(tools: list[RequestTool]) -> dict[str, str]:
    """mistralrs cannot be told to call a tool, but a grammar can leave it nothing else to say."""
    if not tools:
        raise ValueError("tool_choice asks for a tool that is not in tools.")
    calls = [
        {
            "type": "object",
            "properties": {"name": {"const": tool.function.name}, "arguments": tool.function.parameters},
            "required": ["name", "arguments"],
            "additionalProperties": False,
        }
        for tool in tools
    ]
    return {"grammar_type": "json_schema", "grammar": json.dumps({"anyOf": calls})}
