"""The Delegate move: hand questions to other agents as child jobs, and read their answers once they have finished."""

from typing import TYPE_CHECKING

from ...models.queue import children
from ...models.records import FINISHED
from ...trail.steps import Action, Caveat, Delegated, Observation
from ...upstream.retries.caller import Interrupted

if TYPE_CHECKING:
    from ..attempt import Job


async def delegate(job: "Job", actions: list[Action]) -> bool:
    """Returns False if the job must now wait for its children."""
    errands = [
        children.Errand(action.call, _agent_for(job, action), str(action.args["question"])) for action in actions
    ]
    request = children.Request(job.id, job.trail.attempt, errands)
    while (found := await job.process.delegations.submit(request)) == "settling":
        await job.caller.sleep(0.25)
    if found == "disowned":
        await job.commit()  # which finds that the job is lost, or what a person has asked of it
        raise Interrupted
    for errand, child in zip(errands, found, strict=True):
        if errand.agent not in job.state.delegated.get(errand.call, ()):
            job.trail.stage(Delegated(errand.call, errand.agent, child.id))
    if any(child.status not in FINISHED for child in found):
        return False

    for action, errand, child in zip(actions, errands, found, strict=True):
        tool, member = job.agent.tools_by_name[action.tool], job.batch.agent.team[errand.agent]
        substitute, is_read_only = member.fallback_agent, all(each.read_only for each in member.tools)
        if child.status == "answered":
            care = f"\n\n[Take care: {'; '.join(child.warnings)}.]" if child.warnings else ""
            caveats: list[Caveat] = ["warned"] if child.warnings else []
            job.trail.stage(Observation(child.answer + care, action.tool, action.call, caveats=caveats))
        # Another agent could repeat what the first has done, so only a child without side effects is replaced.
        elif (
            child.status == "failed"
            and substitute
            and substitute not in job.state.delegated[action.call]
            and (is_read_only or not child.may_have_acted)
        ):
            job.substitutes[action.call] = substitute
        else:
            text = f"Error: {errand.agent} gave no answer (job {child.id}, {child.status}). {child.error or ''}"
            caveats = ["may_have_acted"] if child.may_have_acted and not tool.read_only else []
            job.trail.stage(Observation(text.strip(), action.tool, action.call, failed=True, caveats=caveats))
    return True


def _agent_for(job: "Job", action: Action) -> str:
    asked = job.state.delegated.get(action.call, [])
    return job.substitutes.get(action.call) or (asked[-1] if asked else action.tool)
