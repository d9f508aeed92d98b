"""Translate between OpenAI's chat completions and mistralrs.

mistralrs takes messages as plain text only, so earlier tool calls and their results are written into the text, in the
tags that it also recognises in a reply.
"""

import json
import re
from typing import Any, Literal

from pydantic import BaseModel, Field

DEFAULT_MAX_TOKENS = 512  # a small model can ramble until its context is full
TOOLS_PROMPT = """You can call these tools:
{tools}
To call one, reply with <tool_call>{{"name": "its name", "arguments": {{"argument": "value"}}}}</tool_call>"""


class Function(BaseModel):
    name: str
    description: str | None = None
    parameters: dict[str, Any] = {"type": "object", "properties": {}}


class Tool(BaseModel):
    type: Literal["function"] = "function"
    function: Function


class CalledFunction(BaseModel):
    name: str
    arguments: str


class ToolCall(BaseModel):
    function: CalledFunction


class TextPart(BaseModel):
    text: str


class Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[TextPart] | None = None
    tool_calls: list[ToolCall] | None = None


class ChatRequest(BaseModel):
    """The fields that have an effect. Others are ignored, `seed` among them: mistralrs has none for one request."""

    messages: list[Message] = Field(min_length=1)
    tools: list[Tool] | None = None
    tool_choice: Literal["none", "auto", "required"] | Tool | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, gt=0, le=1)
    max_tokens: int | None = Field(None, ge=1, lt=2**31)
    max_completion_tokens: int | None = Field(None, ge=1, lt=2**31)
    stop: str | list[str] | None = None
    stream: bool | None = None


def read_request(body: bytes) -> ChatRequest:
    """Raises ValueError for a bad request."""
    # JSON can carry lone surrogates, which neither pydantic nor a tokenizer takes.
    text = json.dumps(json.loads(body), ensure_ascii=False)
    return ChatRequest.model_validate_json(re.sub("[\ud800-\udfff]", "\ufffd", text))


def engine_arguments(request: ChatRequest, template_shows_tools: bool) -> dict[str, Any]:
    """The arguments of mistralrs's ChatCompletionRequest."""
    tools = [] if request.tool_choice == "none" else request.tools or []
    schemas = [tool.model_dump_json(exclude_none=True) for tool in tools]
    messages = [_as_text(message) for message in request.messages]
    if tools and not template_shows_tools:
        messages.insert(0, ("system", TOOLS_PROMPT.format(tools="\n".join(schemas))))
    stops = [request.stop] if isinstance(request.stop, str) else request.stop or []
    arguments = {
        "model": "default",
        "messages": _join_turns(messages),
        "tool_schemas": schemas or None,
        "temperature": request.temperature,
        "top_p": request.top_p,
        "max_tokens": request.max_completion_tokens or request.max_tokens or DEFAULT_MAX_TOKENS,
        "stop_seqs": [stop for stop in stops if stop] or None,
        "stream": bool(request.stream),
    }
    if request.tool_choice == "required":
        arguments |= _force_call(tools)
    elif isinstance(chosen := request.tool_choice, Tool):
        arguments |= _force_call([tool for tool in tools if tool.function.name == chosen.function.name])
    return arguments


def completion(response: Any, model: str) -> dict[str, Any]:
    """mistralrs's ChatCompletionResponse as OpenAI's JSON."""
    return _reply(response, model, "chat.completion", {"message": _message(response.choices[0].message)})


def chunk(response: Any, model: str) -> dict[str, Any]:
    """mistralrs's ChatCompletionChunkResponse as OpenAI's JSON. Calls come whole, and usage with the last chunk."""
    delta = _message(response.choices[0].delta)
    for index, call in enumerate(delta.get("tool_calls", [])):
        call["index"] = index
    return _reply(response, model, "chat.completion.chunk", {"delta": delta})


def _message(said: Any) -> dict[str, Any]:
    message = {"role": "assistant", "content": said.content}
    if said.reasoning_content:
        message["reasoning_content"] = said.reasoning_content
    if said.tool_calls:
        message["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.function.name, "arguments": call.function.arguments},
            }
            for call in said.tool_calls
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


def _as_text(message: Message) -> tuple[str, str]:
    content = message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    if message.role == "tool":
        return "user", f"<tool_response>{text}</tool_response>"
    for call in message.tool_calls or []:
        name = json.dumps(call.function.name, ensure_ascii=False)
        text += f'<tool_call>{{"name": {name}, "arguments": {call.function.arguments}}}</tool_call>'
    return "system" if message.role == "developer" else message.role, text


def _join_turns(messages: list[tuple[str, str]]) -> list[dict[str, str]]:
    """Many chat templates refuse two messages in a row from one role."""
    turns: list[dict[str, str]] = []
    for role, text in messages:
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += f"\n\n{text}"
        else:
            turns.append({"role": role, "content": text})
    return turns


def _force_call(tools: list[Tool]) -> dict[str, str]:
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
