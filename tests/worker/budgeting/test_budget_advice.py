"""A budget buys all that fits in it, and its pause names one that is enough."""

import math
import re

import pytest
from simulated import Response, says

from reactq.models.queue.budgets import Amount, ReservationOption, ReservationRequest, reserve

PRICES = '[prices."lab:m"]\ninput = 10\noutput = 50'


def advised(said, flag):
    return re.search(rf"{flag} ([\d.]+)", said)[1]


@pytest.mark.parametrize("flags", [("--processes", 2), ("--processes", 1, "--concurrency", 1)])
def test_rows_that_fit_go_before_those_that_do_not(project, model, flags):
    project.write("q.txt", "\n".join(["word " * 8000, "more " * 16_000, *(f"q{n}" for n in range(30))]))
    model.respond = lambda request: says("ok", tokens=(len(request.raw) // 4, 20))
    said = project("run", "q.txt", "--token-budget", 30_000, *flags, code=4).stderr
    assert project.count("answered") == 30
    assert re.search("Job [12] ", said)
    project("run", "q.txt", "--token-budget", advised(said, "--token-budget"))


@pytest.mark.parametrize(("flag", "low"), [("--token-budget", 1000), ("--max-cost", 0.012)])
def test_the_budget_that_is_advised_is_enough(project, model, flag, low):
    project.configure(more=PRICES)
    model.script(says("ok", tokens=(350, 20)))
    said = project("run", project.questions(5), flag, low, code=4).stderr
    project("run", "q.csv", flag, advised(said, flag))


def test_the_forecast_counts_what_may_have_been_billed(project, model):
    project.configure(more=PRICES)
    replies = [says("ok"), Response(says("ok"), cut=True)]
    model.respond = lambda _: replies.pop()
    batch = project.json("run", project.questions(1))
    assert batch["forecast_cost"] == pytest.approx(batch["cost"] + batch["unrecorded_cost"])


def test_a_worker_that_has_seen_no_reply_goes_by_the_batchs():
    guesses = [(8000, math.inf), (4000, 0), (2000, 0), (1000, 0)]
    options = [ReservationOption(Amount(tokens), shares, is_guess=True) for tokens, shares in guesses]
    request = ReservationRequest(1, 1, [ReservationOption(Amount(20_000), 1), *options])

    def shares_given(usual_tokens):
        return [option.shares for option in request.options_given(usual_tokens)]

    assert shares_given(usual_tokens=None) == [1, math.inf, 0, 0, 0]
    assert shares_given(usual_tokens=200) == [1, 1, 1, math.inf, 0]
    assert shares_given(usual_tokens=6000) == [1, math.inf, 0, 0, 0]


def test_first_caps_take_little_from_a_quota_that_counts_them(project, model):
    project.configure(provider='like = "openai"\ntpm = 120_000', more=PRICES)
    model.script(says("ok"))
    project("run", project.questions(8), "--max-cost", 0.5, "--processes", 1)
    assert sum(request.body["max_completion_tokens"] for request in model.requests) < 2000


def test_the_advice_covers_a_long_row_that_another_worker_holds(project, client):
    project.write("q.txt", "\n".join(["word " * 8000, "more " * 16_000]))
    project("submit", "q.txt", "--token-budget", 30_000)
    project.sql("UPDATE jobs SET status = 'running', worker_id = id")
    request = ReservationRequest(1, 0, [ReservationOption(Amount(40_000))], advised_per_byte=Amount(1))
    said = client().servers.run(reserve, 1, [request]).exhausted.in_words()
    assert int(advised(said, "--token-budget")) >= 120_000
