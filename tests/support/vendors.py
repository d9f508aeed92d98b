"""Each dialect's replies, whole and streamed, and a server that holds requests to the vendors' own SDK types."""

import json
from collections.abc import Iterator
from functools import cache

from pydantic import TypeAdapter
from simulated import Response, Service, calls, says

SUM = {"expression": "6 * 7"}


def anthropic_reply(text, call=None, stop=None):
    content = [{"type": "thinking", "thinking": "Hmm, a sum.", "signature": f"signed-{call}"}]
    content += [{"type": "redacted_thinking", "data": "sealed"}, {"type": "text", "text": text}]
    content += [{"type": "tool_use", "id": call, "name": "calculator", "input": SUM}] if call else []
    usage = {"input_tokens": 70, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 10, "output_tokens": 20}
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "usage": usage}
    return head | {"content": content, "stop_reason": stop or ("tool_use" if call else "end_turn")}


def responses_reply(text, call=None, stop=None):
    summary = [{"type": "summary_text", "text": "Hmm, a sum."}]
    said = [{"type": "output_text", "text": text, "annotations": []}]
    output = [
        {"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": f"signed-{call}"},
        {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": said},
    ]
    if call:
        function = {"name": "calculator", "arguments": json.dumps(SUM)}
        output.append({"type": "function_call", "id": "fc_1", "call_id": call, **function})
    usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
    usage["input_tokens_details"] = {"cached_tokens": 20, "cache_write_tokens": 10}
    usage["output_tokens_details"] = {"reasoning_tokens": 5}
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": "m", "error": None, "usage": usage}
    head |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "output": output}
    return head | (
        {"status": "incomplete", "incomplete_details": {"reason": stop}} if stop else {"status": "completed"}
    )


def completions_reply(text, call=None, stop=None):
    choice = {"index": 0, "text": text, "finish_reason": stop or "stop"}
    return says("") | {"object": "text_completion", "created": 1, "choices": [choice]}


def chat_reply(text, call=None, stop=None):
    reply = calls(("calculator", SUM), thought=text) if call else says(text, finish_reason=stop or "stop")
    message = reply["choices"][0]["message"]
    message["reasoning_content"] = "Hmm, a sum."
    if call:
        message["tool_calls"][0]["id"] = call
    return reply | {"object": "chat.completion", "created": 1}


REPLIES = {
    "chat": chat_reply,
    "anthropic": anthropic_reply,
    "responses": responses_reply,
    "completions": completions_reply,
}


def bits(text):
    return [text[start : start + 3] for start in range(0, len(text or ""), 3)]


def chat_events(reply):
    head = {"id": reply["id"], "model": reply["model"], "created": 1, "object": "chat.completion.chunk"}
    choice = reply["choices"][0]
    message = choice["message"]
    deltas = [{name: bit} for name in ("reasoning_content", "content") for bit in bits(message.get(name))]
    for index, call in enumerate(message.get("tool_calls", [])):
        deltas.append({"tool_calls": [call | {"index": index, "function": call["function"] | {"arguments": ""}}]})
        for bit in bits(call["function"]["arguments"]):
            deltas.append({"tool_calls": [{"index": index, "function": {"arguments": bit}}]})
    yield from (head | {"choices": [{"index": 0, "delta": delta}], "usage": None} for delta in deltas)
    yield head | {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
    yield head | {"choices": [], "usage": reply["usage"]}
    yield "[DONE]"


def completions_events(reply):
    choice = reply["choices"][0]
    for bit in bits(choice["text"]):
        yield reply | {"choices": [{"index": 0, "text": bit, "finish_reason": None}], "usage": None}
    yield reply | {"choices": [choice | {"text": ""}]}
    yield "[DONE]"


def anthropic_events(reply):
    opening = {"content": [], "stop_reason": None, "usage": reply["usage"] | {"output_tokens": 1}}
    yield {"type": "message_start", "message": reply | opening}
    yield {"type": "ping"}
    for index, block in enumerate(reply["content"]):
        texts = [name for name in ("text", "thinking", "signature") if name in block]
        deltas = [{"type": f"{name}_delta", name: bit} for name in texts[:1] for bit in bits(block[name])]
        deltas += [{"type": "signature_delta", "signature": block["signature"]}] if "signature" in block else []
        if "input" in block:
            deltas = [{"type": "input_json_delta", "partial_json": bit} for bit in bits(json.dumps(block["input"]))]
        empty = dict.fromkeys(texts, "") | ({"input": {}} if "input" in block else {})
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    usage = {"output_tokens": 20, "input_tokens": None}
    yield {"type": "message_delta", "delta": {"stop_reason": reply["stop_reason"]}, "usage": usage}
    yield {"type": "message_stop"}


def responses_events(reply):
    yield {"type": "response.created", "response": reply | {"output": [], "status": "in_progress"}}
    for index, item in enumerate(reply["output"]):
        place = {"output_index": index, "item_id": item["id"]}
        yield {"type": "response.output_item.added", "item": item, **place}
        for field, name in (("summary", "reasoning_summary_text"), ("content", "output_text")):
            for bit in (bit for part in item.get(field, []) for bit in bits(part["text"])):
                yield {"type": f"response.{name}.delta", "delta": bit, f"{field}_index": 0, "logprobs": [], **place}
        yield {"type": "response.output_item.done", "item": item, **place}
    yield {"type": f"response.{reply['status']}", "response": reply}


EVENTS = {
    "chat": chat_events,
    "anthropic": anthropic_events,
    "responses": responses_events,
    "completions": completions_events,
}


def sse(events):
    def written(event):
        name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
        return f"{name}data: {event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)}\n\n"

    return ": keep-alive\n\n" + "".join(map(written, events))


def streamed(dialect, reply):
    return Response(sse(EVENTS[dialect](reply)), headers={"content-type": "text/event-stream"})


@cache
def request_type(dialect):
    if dialect == "anthropic":
        from anthropic.types import MessageCreateParams as Params
    elif dialect == "responses":
        from openai.types.responses import ResponseCreateParams as Params
    elif dialect == "completions":
        from openai.types import CompletionCreateParams as Params
    else:
        from openai.types.chat import CompletionCreateParams as Params
    return TypeAdapter(Params)


def check_request(dialect, body):
    """Validation drops unknown fields, so an equal result also shows that there are none."""

    def whole(value):  # lists are validated lazily
        if isinstance(value, dict):
            return {key: whole(each) for key, each in value.items()}
        return [whole(each) for each in value] if isinstance(value, list | Iterator) else value

    assert whole(request_type(dialect).validate_python(body)) == body


class Vendor(Service):
    """Speaks the dialect that the path names, and streams when asked to. `respond` is also given the dialect."""

    def answer(self, request):
        last = request.path.removeprefix("/v1/")
        dialect = {"chat/completions": "chat", "messages": "anthropic"}.get(last, last)
        reply = self.respond(dialect, request)
        return streamed(dialect, reply) if request.body.get("stream") and isinstance(reply, dict) else reply
