"""A simulated OpenAI-compatible provider, on loopback, that keeps count of what it is asked.

A question is "What is A * B + C?", and takes 3 model calls and 2 tool calls. It is written on asyncio's bare protocol
so that it takes little of the processor from what is being measured.

    POST /v1/chat/completions
    POST /control   {"latency": s, "rps": n, "tps": n, "capacity": n, "bucket": bool, "retry_after": s, ...}
    GET  /record
"""

import asyncio
import json
import random
import re
import sys
import time
from collections import deque

import uvloop

QUESTION = re.compile(r"(\d+) \* (\d+) \+ (\d+)")


def question(number):
    return f"What is {number + 2} * {number % 89 + 3} + {number % 13}?"


def answer(number):
    return str((number + 2) * (number % 89 + 3) + number % 13)


def next_message(messages):
    a, b, c = QUESTION.search(next(m["content"] for m in messages if m["role"] == "user")).groups()
    results = [m["content"] for m in messages if m["role"] == "tool"]
    if len(results) == 2:
        return (a, 2), {"role": "assistant", "content": results[1]}
    expression = f"{results[0]} + {c}" if results else f"{a} * {b}"
    function = {"name": "calculator", "arguments": json.dumps({"expression": expression})}
    call = {"id": f"call_{random.getrandbits(96):024x}", "type": "function", "function": function}
    return (a, len(results)), {"role": "assistant", "content": f"I need {expression}.", "tool_calls": [call]}


class Quota:
    """So much in any one second: a sliding window, or a bucket that holds a second's worth."""

    def __init__(self):
        self.recent, self.used, self.at = deque(), 0, time.monotonic()

    def take(self, amount, limit, bucket):
        now = time.monotonic()
        if bucket:
            self.used, self.at = max(self.used - (now - self.at) * limit, 0), now
        while self.recent and self.recent[0][0] <= now - 1:
            self.used -= self.recent.popleft()[1]
        if self.used + amount > limit:
            return False
        self.used += amount
        if not bucket:
            self.recent.append((now, amount))
        return True


class Provider:
    def __init__(self):
        self.reset({})

    def reset(self, rules):
        self.rules = {"latency": 0.05, **rules}
        self.requests, self.tokens = Quota(), Quota()
        self.accepted, self.rejected, self.seen = [], [], set()
        self.repeats = self.abandoned = self.in_flight = self.most_in_flight = 0
        self.last_reply = None
        self.free_at = []
        self.random = random.Random(0)

    def complete(self, connection, body):
        rules, now = self.rules, time.time()
        key, message = next_message(json.loads(body)["messages"])
        usage = {"prompt_tokens": len(body) // 4, "completion_tokens": self.random.choice(rules.get("sizes", [30]))}
        tokens = usage["total_tokens"] = sum(usage.values())
        if (
            self.random.random() < rules.get("stray_429s", 0)
            or (rules.get("rpm") and self.spend_from_minute(now) > rules["rpm"])
            or (rules.get("rps") and not self.requests.take(1, rules["rps"], rules.get("bucket")))
            or (rules.get("tps") and not self.tokens.take(tokens, rules["tps"], rules.get("bucket")))
        ):
            self.rejected.append(now)
            wait = f"retry-after: {rules['retry_after']}\r\n" if rules.get("retry_after") else ""
            return connection.send({"error": {"message": "Rate limit reached"}}, "429 Too Many Requests", wait)
        self.accepted.append((now, tokens))
        self.repeats += key in self.seen
        self.seen.add(key)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        ready = now + rules["latency"]
        if capacity := rules.get("capacity"):  # it queues, and never refuses
            self.free_at = sorted(self.free_at or [now] * capacity)
            ready = self.free_at[0] = max(self.free_at[0], now) + rules["latency"]
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        reply = {"id": f"chatcmpl-{random.getrandbits(96):024x}", "object": "chat.completion", "created": int(now)}
        reply |= {"model": "simulated", "choices": [choice], "usage": usage}
        asyncio.get_running_loop().call_later(ready - now, self.finish, connection, reply)

    def spend_from_minute(self, now):
        """Minutes count from the first request."""
        first = self.accepted[0][0] if self.accepted else now
        return 1 + sum((at - first) // 60 == (now - first) // 60 for at, _ in self.accepted)

    def finish(self, connection, reply):
        self.in_flight -= 1
        self.last_reply = time.time()
        self.abandoned += not connection.send(reply)

    def control(self, body):
        rules = json.loads(body)
        self.reset(rules) if rules.get("reset") else self.rules.update(rules)
        return {}

    def record(self):
        names = "accepted", "rejected", "repeats", "abandoned", "last_reply", "most_in_flight"
        return {name: getattr(self, name) for name in names}


class Connection(asyncio.Protocol):
    def __init__(self, provider):
        self.provider, self.buffer = provider, b""

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.buffer += data
        head, found, body = self.buffer.partition(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: *(\d+)", head)
        if not found or len(body) < (int(length[1]) if length else 0):
            return
        self.buffer = b""
        if head.startswith(b"POST /v1/"):
            self.provider.complete(self, body)
        else:
            self.send(self.provider.control(body) if head.startswith(b"POST") else self.provider.record())

    def send(self, value, status="200 OK", headers=""):
        if self.transport.is_closing():
            return False
        body = json.dumps(value).encode()
        head = f"HTTP/1.1 {status}\r\ncontent-type: application/json\r\n{headers}content-length: {len(body)}\r\n\r\n"
        self.transport.write(head.encode() + body)
        return True


async def serve():
    provider, loop = Provider(), asyncio.get_running_loop()
    server = await loop.create_server(lambda: Connection(provider), "127.0.0.1", 0, backlog=4096)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)  # it ends with the benchmark that started it


if __name__ == "__main__":
    uvloop.run(serve())
