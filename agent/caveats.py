"""What a reader of an answer should know about how it came about. It fills the row's `agent_warnings`."""

from ..trail.redaction import MARK
from ..trail.steps import Answer, Caveat
from . import long_results, plans
from .snapshot import Snapshot
from .state import State

OWN_ANSWER_SHOWN = "a rated answer to this very question was among its examples"
_WORDS: dict[Caveat, str] = {
    "no_text": "{tool} met a page with no text, such as a scan",
    "damaged": "{tool} could not read part of a damaged document",
    "cut": "{tool} gave only part of its result",
    "not_text": "{tool} gave content that the model could not be shown",
    "may_have_acted": "{tool} may have had side effects before it failed",
    "warned": "the answer of {tool} had warnings",
    "corrected": "a value changed after the answer was sent back",
    "reply_not_text": "the reply held an image or another part that is not text, which is left out",
    "sources_down": "some of the engines behind {tool} did not answer",
}


def warnings(agent: Snapshot, state: State) -> list[str]:
    found: list[str] = []
    for observation in state.observations.values():
        if observation.failed:
            found.append(f"{observation.tool} failed")
        found += [_WORDS[caveat].format(tool=observation.tool) for caveat in observation.caveats]
    for observation in long_results.partly_read(agent, state):
        limit = agent.max_observation_chars
        found.append(
            f"a result of {observation.tool} was cut at {limit:,} characters, and the model did not read it all"
        )
    if any(state.started[call] for call in state.denied):
        found.append("a call with side effects gave no result, and may have taken effect")
    if state.limits:
        found.append("an observation was shortened or withheld")
    if isinstance(state.ending, Answer):
        found += [_WORDS[caveat] for caveat in state.ending.caveats]
        if MARK in state.ending.text:
            found.append(f"the answer holds {MARK}, which may stand for a secret")
        if state.on_last_step and state.model_calls > 1:
            found.append("the answer was forced at the last step")
        if plans.open_items(state):
            found.append("the plan has open items")
    if state.examples and state.examples.has_own_answer:
        found.append(OWN_ANSWER_SHOWN)
    primary = str(agent.models[0])
    found += [
        f"fallback model {cycle.thought.model} answered" for cycle in state.cycles if cycle.thought.model != primary
    ]
    return list(dict.fromkeys(found))
