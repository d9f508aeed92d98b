"""The limiter's script, in real Redis, on a clock that the test turns. Three busy processes call one provider."""

import heapq
import itertools
import json
import random
import uuid
from collections import Counter

import pytest
import redis

from reactq.upstream.limiter.gate import SCRIPT

START, LATENCY, REFUSAL_LATENCY = 1e9, 0.05, 0.004


class Fleet:
    def __init__(self, servers, accepts, retry_after=None, **settings):
        script = SCRIPT.replace("redis.call('TIME')", "{ tonumber(ARGV[2]), 0 }")
        self.script = redis.Redis.from_url(servers.redis_url).register_script(script)
        self.key, self.settings = uuid.uuid4().hex, {"timeout": 600, **settings}
        self.accepts, self.retry_after = accepts, retry_after
        self.now, self.events, self.order = 0.0, [], itertools.count()
        self.in_flight, self.turn = Counter(), Counter()
        self.accepted, self.rejected, self.most_in_flight = [], [], 0
        for process in "abc":
            self.ask(process)

    def later(self, seconds, *event):
        heapq.heappush(self.events, (self.now + seconds, next(self.order), event))

    def ask(self, process, **news):
        report = dict.fromkeys(("ok", "throttled", "failed", "timeouts", "extra_tokens", "call_seconds"), 0) | news
        request = {"holder": process, "in_flight": self.in_flight[process], "wanted": [0] * 16, "priority": 0}
        answer = json.loads(
            self.script([self.key], [json.dumps(request | self.settings | {"report": report}), START + self.now])
        )
        for delay in answer["delays"]:
            self.in_flight[process] += 1
            self.later(delay, self.send, process)
        self.most_in_flight = max(self.most_in_flight, self.in_flight.total())
        self.turn[process] += 1
        self.later(max(answer["again"], 0.001), self.wake, process, self.turn[process])

    def wake(self, process, turn):
        if turn == self.turn[process]:
            self.ask(process)

    def send(self, process):
        if self.accepts(self):
            self.accepted.append(self.now)
            self.later(LATENCY, self.finish, process, {"ok": 1})
        else:
            self.rejected.append(self.now)
            wait = {"retry_after": self.retry_after} if self.retry_after else {}
            self.later(REFUSAL_LATENCY, self.finish, process, {"throttled": 1, **wait})

    def finish(self, process, news):
        self.in_flight[process] -= 1
        self.ask(process, **news)

    def run(self, seconds):
        """Returns the calls accepted a second, and the rejections for each of them."""
        start = self.now
        while self.events[0][0] < start + seconds:
            self.now, _, (action, *arguments) = heapq.heappop(self.events)
            action(*arguments)
        accepted, rejected = (sum(at >= start for at in times) for times in (self.accepted, self.rejected))
        return accepted / seconds, rejected / max(accepted, 1)


def per_second(limit):
    return lambda fleet: len(fleet.accepted) < limit or fleet.accepted[-limit] <= fleet.now - 1


def test_a_known_quota_is_used_evenly_and_never_exceeded(servers):
    rate, rejections = Fleet(servers, per_second(30), rate=30).run(20)
    assert 0.97 * 30 <= rate <= 30
    assert rejections == 0


def test_concurrency_is_held_across_processes(servers):
    fleet = Fleet(servers, lambda fleet: True, concurrency=4)
    assert fleet.run(10)[0] > 0.9 * 4 / LATENCY
    assert fleet.most_in_flight == 4


@pytest.mark.parametrize(("quota", "share"), [(4, 0.8), (30, 0.9)])
def test_an_unknown_quota_is_learned_and_followed(servers, quota, share):
    fleet = Fleet(servers, None)
    for limit in (quota, quota // 2, quota):
        fleet.accepts = per_second(limit)
        rate, rejections = fleet.run(1200 / quota)
        assert rate > share * limit
        assert rejections < 0.1


def test_retry_after_stops_every_process(servers):
    fleet = Fleet(servers, per_second(30), retry_after=2)
    rate, _ = fleet.run(60)
    first = fleet.rejected[0]
    assert not [at for at in fleet.accepted + fleet.rejected if first + 0.1 < at < first + 2]
    assert rate > 0.8 * 30


@pytest.mark.parametrize("sliding", [False, True])
def test_a_quota_by_the_minute_is_learned(servers, sliding):
    def accepts(fleet):
        since = fleet.now - 60 if sliding else fleet.now // 60 * 60
        return len(fleet.accepted) < 300 or fleet.accepted[-300] < since

    rate, rejections = Fleet(servers, accepts).run(600)
    assert rate > 0.88 * 5
    assert rejections < 0.1


def test_a_spell_of_429s_leaves_no_lasting_harm(servers):
    fleet = Fleet(servers, lambda fleet: not 5 < fleet.now < 65, rate=10)
    fleet.run(75)
    assert len(fleet.rejected) < 40
    assert fleet.run(10)[0] > 9.5


def test_429s_that_come_at_any_rate_do_not_slow_the_fleet_to_a_crawl(servers):
    dice = random.Random(1)
    assert Fleet(servers, lambda fleet: dice.random() > 0.1, rate=50).run(60)[0] > 30
