"""Reasons as values, and their words."""

from typing import get_args

from reactq.trail.reasons import Code, Reason


def test_every_code_has_words():
    codes = [code for group in get_args(Code) for code in get_args(group)]
    assert "budget" in codes
    assert [code for code in codes if not Reason(code, "subject", "detail", 1).in_words()] == []


def test_braces_in_a_detail_are_kept():
    assert Reason("account", detail='{"job": 1}', job=7).in_words() == '{"job": 1} (Met by job 7.)'


def test_two_reports_of_one_delay_have_one_gist():
    assert Reason("outage", "lab", "HTTP 502").gist() == Reason("outage", "lab").gist()
    assert Reason("outage", "lab").gist() != Reason("outage", "other").gist()
