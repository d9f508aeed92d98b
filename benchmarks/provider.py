"""A simulated model provider and search service that keeps count of what it is asked.

It is written on asyncio's bare protocol, so that it takes little of the processor from what is being measured.

    POST /v1/...    in any dialect
    GET  /search
    POST /traces    takes OpenTelemetry spans, and drops them
    POST /control   {"latency": s, "rps": n, "tps": n, "capacity": n, "bucket": bool, "retry_after": s, ...}
    GET  /record
"""

import asyncio
import random
import re
import resource
import sys
import time
from collections import deque

import replies
import uvloop
from pydantic_core import from_json, to_json

CONTENT_LENGTH = re.compile(rb"(?i)content-length: *(\d+)")
HITS = {"results": [{"title": "A page", "url": "https://example.org", "content": "Some of its words. " * 10}] * 5}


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
        self.searches = self.repeats = self.abandoned = self.in_flight = self.most_in_flight = 0
        self.replied = []
        self.free_at = []
        self.random = random.Random(0)

    def complete(self, connection, path, body):
        rules, now = self.rules, time.time()
        script = rules.get("script")
        key, *move = replies.scripted_move(body, **script) if script else replies.race_move(body)
        usage = len(body) // 4, self.random.choice(rules.get("sizes", [30]))
        tokens = sum(usage)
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
        ready = now + rules["latency"] * (self.random.lognormvariate(0, rules["spread"]) if "spread" in rules else 1)
        if capacity := rules.get("capacity"):  # it queues, and never refuses
            self.free_at = sorted(self.free_at or [now] * capacity)
            ready = self.free_at[0] = max(self.free_at[0], now) + rules["latency"]
        reply = replies.streamed(rules["pieces"]) if "pieces" in rules else replies.BY_PATH[path](*move, *usage)
        asyncio.get_running_loop().call_later(ready - now, self.finish, connection, reply)

    def spend_from_minute(self, now):
        """Minutes count from the first request."""
        first = self.accepted[0][0] if self.accepted else now
        return 1 + sum((at - first) // 60 == (now - first) // 60 for at, _ in self.accepted)

    def finish(self, connection, reply):
        self.in_flight -= 1
        self.replied.append(time.time())
        self.abandoned += not connection.send(reply)

    def control(self, body):
        rules = from_json(body)
        self.reset(rules) if rules.get("reset") else self.rules.update(rules)
        return {}

    def record(self):
        names = "accepted", "rejected", "repeats", "abandoned", "replied", "most_in_flight", "searches"
        return {name: getattr(self, name) for name in names}


class Connection(asyncio.Protocol):
    def __init__(self, provider):
        self.provider, self.buffer = provider, bytearray()

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.buffer += data
        if (end := self.buffer.find(b"\r\n\r\n")) < 0:
            return
        length = CONTENT_LENGTH.search(self.buffer, 0, end)
        if len(self.buffer) < end + 4 + (int(length[1]) if length else 0):
            return
        path, body = bytes(self.buffer[:end].split(b" ", 2)[1]), bytes(self.buffer[end + 4 :])
        self.buffer.clear()
        if path in replies.BY_PATH:
            self.provider.complete(self, path, body)
        elif path.startswith(b"/search"):
            self.provider.searches += 1
            asyncio.get_running_loop().call_later(self.provider.rules["latency"], self.send, HITS)
        elif path.endswith(b"/traces"):
            self.send(b"")
        else:
            self.send(self.provider.control(body) if path == b"/control" else self.provider.record())

    def send(self, value, status="200 OK", headers=""):
        if self.transport.is_closing():
            return False
        body = value if isinstance(value, bytes) else to_json(value)
        head = f"HTTP/1.1 {status}\r\ncontent-type: application/json\r\n{headers}content-length: {len(body)}\r\n\r\n"
        self.transport.write(head.encode() + body)
        return True


async def serve():
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    provider, loop = Provider(), asyncio.get_running_loop()
    server = await loop.create_server(lambda: Connection(provider), sys.argv[1], 0, backlog=4096)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)  # it ends with the benchmark that started it


if __name__ == "__main__":
    uvloop.run(serve())
