"""The Delegate move: hand questions to other agents as child jobs, and read their answers once they have finished."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ...agent.snapshot import Snapshot, ToolSpec
from ...agent.state import State
from ...models.queue import children
from ...models.records import FINISHED, Row
from ...trail.steps import Action, Caveat, Delegated, Observation, Step
from ...upstream.grouping import Grouped
from ...upstream.retries.caller import Caller

SETTLING_POLL_SECONDS = 0.25  # while a cancelled child of an earlier job still has a call in flight


@dataclass
class DelegationOutcome:
    # "disowned" means that the job is no longer this attempt's, or that a person has asked it to stop.
    status: Literal["finished", "waiting", "disowned"]
    steps: list[Step] = field(default_factory=list)
    substitutes: dict[str, str] = field(default_factory=dict)  # by call: the agent to ask in place of one that failed


async def delegate(
    actions: list[Action],
    agent: Snapshot,
    state: State,
    caller: Caller,
    delegations: Grouped[children.Delegation, children.Found],
    *,
    job_id: int,
    attempt: int,
    team: Mapping[str, Snapshot],
    substitutes: Mapping[str, str],
) -> DelegationOutcome:
    """Make the actions' children, or find them again. `substitutes` holds those of earlier outcomes."""
    subquestions = [
        children.Subquestion(action.call, _agent_to_ask(action, state, substitutes), str(action.args["question"]))
        for action in actions
    ]
    request = children.Delegation(job_id, attempt, subquestions)
    while (found := await delegations.submit(request)) == "settling":
        await caller.sleep(SETTLING_POLL_SECONDS)
    if found == "disowned":
        return DelegationOutcome("disowned")

    steps: list[Step] = []
    for subquestion, child in zip(subquestions, found, strict=True):
        if subquestion.agent not in state.delegated.get(subquestion.call, []):
            steps.append(Delegated(subquestion.call, subquestion.agent, child.id))
    if any(child.status not in FINISHED for child in found):
        return DelegationOutcome("waiting", steps)

    new_substitutes: dict[str, str] = {}
    for action, subquestion, child in zip(actions, subquestions, found, strict=True):
        asked = [*state.delegated.get(action.call, []), subquestion.agent]
        if child.status == "answered":
            steps.append(_answer_of(child, action))
        elif substitute := _substitute_for(child, team[subquestion.agent], asked):
            new_substitutes[action.call] = substitute
        else:
            steps.append(_failure_of(child, action, subquestion.agent, agent.tools_by_name[action.tool]))
    return DelegationOutcome("finished", steps, new_substitutes)


def _agent_to_ask(action: Action, state: State, substitutes: Mapping[str, str]) -> str:
    if action.call in substitutes:
        return substitutes[action.call]
    asked = state.delegated.get(action.call)
    return asked[-1] if asked else action.tool


def _substitute_for(child: Row, member: Snapshot, asked: list[str]) -> str | None:
    """Another agent could repeat what the first has done, so only a child without side effects is replaced."""
    if child.status != "failed" or member.fallback_agent in asked:
        return None
    if child.may_have_acted and not all(tool.read_only for tool in member.tools):
        return None
    return member.fallback_agent


def _answer_of(child: Row, action: Action) -> Observation:
    if not child.warnings:
        return Observation(child.answer, action.tool, action.call)
    text = f"{child.answer}\n\n[Take care: {'; '.join(child.warnings)}.]"
    return Observation(text, action.tool, action.call, caveats=["warned"])


def _failure_of(child: Row, action: Action, agent_name: str, tool: ToolSpec) -> Observation:
    text = f"Error: {agent_name} gave no answer (job {child.id}, {child.status}). {child.error or ''}"
    caveats: list[Caveat] = ["may_have_acted"] if child.may_have_acted and not tool.read_only else []
    return Observation(text.strip(), action.tool, action.call, failed=True, caveats=caveats)
