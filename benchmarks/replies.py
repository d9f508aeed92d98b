"""What the simulated model says. A question is "What is A * B + C?".

In the race it takes 3 model calls and 2 tool calls, and the answer comes from the tool's results. Under a `script`, the
model calls a given tool a given number of times, in any dialect, and then answers unless a call failed.
"""

import random
import re

from pydantic_core import from_json, to_json

QUESTION = re.compile(rb"(\d+) \* (\d+) \+ (\d+)")
MARK = "I need part"  # each scripted reply comes back once in later requests, so counting these gives the turn
FAILED = b"Error: "


def question(number):
    return f"What is {number + 2} * {number % 89 + 3} + {number % 13}?"


def answer(number):
    return str((number + 2) * (number % 89 + 3) + number % 13)


def _id(prefix):
    return f"{prefix}{random.getrandbits(96):024x}"


def race_move(body):
    """What identifies the request, the reply's text, and its call or None."""
    a, b, c = map(int, QUESTION.search(body).groups())
    results = [message["content"] for message in from_json(body)["messages"] if message["role"] == "tool"]
    if len(results) == 2:
        return (a, 2), results[1], None
    expression = f"{results[0]} + {c}" if results else f"{a} * {b}"
    return (a, len(results)), f"I need {expression}.", ("calculator", {"expression": expression})


def scripted_move(body, tool, argument, calls=2, text=False, prefix=""):
    a, b, c = map(int, QUESTION.findall(body)[0])
    turn, has_tool = body.count(MARK.encode()), tool.encode() in body  # an agent that is delegated to has not
    key = a, turn, has_tool
    if turn == calls or not has_tool:
        result = "A call failed." if FAILED in body else f"{prefix}{a * b + c}"
        return key, f"Final Answer: {result}" if text else result, None
    thought, args = f"{MARK} {turn + 1}.", {argument: f"{a + turn * 10**7} * {b} + {c}"}
    if text:
        return key, f"Thought: {thought}\nAction: {tool}\nAction Input: {to_json(args).decode()}", None
    return key, thought, (tool, args)


def chat(text, call, prompt, output):
    message = {"role": "assistant", "content": text}
    if call:
        function = {"name": call[0], "arguments": to_json(call[1]).decode()}
        message["tool_calls"] = [{"id": _id("call_"), "type": "function", "function": function}]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": prompt, "completion_tokens": output, "total_tokens": prompt + output}
    about = {"id": _id("chatcmpl-"), "object": "chat.completion", "created": 1_800_000_000, "model": "simulated"}
    return about | {"choices": [choice], "usage": usage}


def completions(text, call, prompt, output):
    return chat(text, call, prompt, output) | {"choices": [{"index": 0, "text": text, "finish_reason": "stop"}]}


def anthropic(text, call, prompt, output):
    content = [{"type": "text", "text": text}]
    if call:
        content.append({"type": "tool_use", "id": _id("toolu_"), "name": call[0], "input": call[1]})
    ending = {"stop_reason": "tool_use" if call else "end_turn"}
    usage = {"input_tokens": prompt, "output_tokens": output}
    return {"id": _id("msg_"), "type": "message", "role": "assistant", "content": content, **ending, "usage": usage}


def responses(text, call, prompt, output):
    items = [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}]
    if call:
        arguments = to_json(call[1]).decode()
        items.append({"type": "function_call", "call_id": _id("call_"), "name": call[0], "arguments": arguments})
    usage = {"input_tokens": prompt, "output_tokens": output}
    return {"id": _id("resp_"), "object": "response", "status": "completed", "output": items, "usage": usage}


BY_PATH = {
    b"/v1/chat/completions": chat,
    b"/v1/completions": completions,
    b"/v1/messages": anthropic,
    b"/v1/responses": responses,
}


def streamed(pieces):
    """A chat completion of so many words, as server-sent events."""
    choices = [{"delta": {"content": f"word{number} "}} for number in range(pieces)] + [{"finish_reason": "stop"}]
    return b"".join(b"data: %s\n\n" % to_json({"choices": [choice]}) for choice in choices) + b"data: [DONE]\n\n"
