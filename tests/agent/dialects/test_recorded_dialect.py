"""A thought records its dialect. Those of formats 1 and 2 did not, and are read all the same."""

import json

import pytest
from vendors import REPLIES

from reactq.agent.dialects import DIALECTS, dialect_of, reply_of
from reactq.agent.snapshot import ModelSpec
from reactq.trail.encoding import encode_text
from reactq.trail.erasure import stand_in
from reactq.trail.redaction import Redactor
from reactq.trail.steps import Thought, decode_step
from reactq.upstream.faults import Fault
from reactq.upstream.replies.checking import ReplyChecker

# Either dialect could have sent this.
AMBIGUOUS = {"choices": [{"message": {"content": "chat"}}], "content": [{"type": "text", "text": "anthropic"}]}


def model(dialect):
    return ModelSpec("lab", "m", dialect=dialect)


def test_a_worker_records_the_dialect(project):
    project("ask", "q1")
    thoughts = project.sql("SELECT payload FROM steps WHERE kind = 'thought'")
    assert {json.loads(thought["payload"])["dialect"] for thought in thoughts} == {"chat"}


def test_the_recorded_dialect_decides_over_the_agents():
    thought = Thought("", "lab:m", "", AMBIGUOUS, dialect="anthropic")
    assert reply_of(thought, [model("chat")]).message["content"] == "anthropic"


@pytest.mark.parametrize("dialect", ["chat", "anthropic"])
def test_an_old_thought_has_the_dialect_of_the_model_that_it_names(dialect):
    models = [ModelSpec("lab", "other", dialect="responses"), model(dialect)]
    assert reply_of(Thought("", "lab:m", "", AMBIGUOUS), models).message["content"] == dialect


@pytest.mark.parametrize("before", REPLIES)
@pytest.mark.parametrize("after", REPLIES)
def test_an_old_thought_keeps_its_dialect_in_a_fork_to_another(before, after):
    thought = Thought("", "lab:m", "", REPLIES[before]("42"))
    assert dialect_of(thought, [model(after)]) is DIALECTS[before]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_erased_thought_keeps_its_dialect_and_reads_as_empty(dialect):
    thought = Thought("", "lab:m", "", REPLIES[dialect]("Private"), dialect=dialect)
    erased = decode_step("thought", stand_in("thought", encode_text(thought.payload())))
    assert erased.dialect == dialect
    assert not reply_of(erased, []).message.get("content")


@pytest.mark.parametrize(("asked", "sent"), [(a, b) for a in REPLIES for b in REPLIES if a != b])
def test_a_reply_in_another_dialect_is_a_failed_try(asked, sent):
    with pytest.raises(Fault) as raised:
        ReplyChecker(DIALECTS[asked], "", Redactor({})).check(REPLIES[sent]("42"))
    assert raised.value.kind == "transient"
