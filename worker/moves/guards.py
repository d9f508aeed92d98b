"""The reasons to ask a person that only a worker can see: its own settings, the tool's types, and other jobs.

The loop has those that follow from the snapshot and the trail.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

from ...agent import loop
from ...agent.likeness import essence
from ...agent.snapshot import ToolSpec
from ...config.settings import AGENT_PREFIX, AgentSettings
from ...models.queue import effects
from ...models.queue.effects import Effect
from ...tools.mcp.listing import PREFIX, is_named
from ...trail.steps import Action, Waiting

if TYPE_CHECKING:
    from ..attempt import Job


async def reason_to_wait(job: "Job", actions: list[Action]) -> Waiting | None:
    """For calls that the loop would run."""
    for action in actions:
        if action.call in job.state.approved or job.state.has_begun(action):
            continue
        tool = job.agent.tools_by_name[action.tool]
        why = None if tool.read_only else await _repeat(job, action)
        if why or _needs_approval_here(job, tool):
            return loop.waiting(job.agent, job.state, action, why or loop.NEEDS_APPROVAL)
    return None


async def with_repeat(job: "Job", waiting: Waiting) -> Waiting:
    """Whoever is asked to approve a call must know if it has been made before."""
    action = job.state.pending[waiting.call]
    tool = job.agent.tools_by_name[action.tool]
    if not tool.needs_approval or tool.read_only or job.state.has_begun(action):
        return waiting
    why = await _repeat(job, action)
    return loop.waiting(job.agent, job.state, action, f"{loop.NEEDS_APPROVAL} It {why}") if why else waiting


def same_calls(job: "Job", action: Action) -> list[Action]:
    """The earlier calls for which the tool got exactly these arguments, however the model wrote them."""
    if not (earlier := job.state.earlier_calls(action)):
        return []
    wanted = _checked(job, action.tool, action.args)
    return [call for call in earlier if call.args == action.args or _checked(job, call.tool, call.args) == wanted]


async def _repeat(job: "Job", action: Action) -> str | None:
    """Why the call looks like one that has been made, if it does."""
    state, tool = job.state, job.agent.tools_by_name[action.tool]

    def is_alike(other: Action | Effect) -> bool:
        if other.tool != tool.name:
            return False
        return essence(_checked(job, tool.name, other.args)) == essence(_checked(job, tool.name, action.args))

    if tool.idempotent and any(map(state.has_begun, same_calls(job, action))):
        return None  # It runs under the earlier call's key.
    if any(is_alike(call) for call in state.earlier_calls(action) if state.has_begun(call)):
        return loop.HAS_RUN
    if tool.is_agent or not tool.acts_outside:
        return None
    if any(map(is_alike, state.earlier_effects)):
        return "has side effects, and has already run with these arguments in an earlier turn."
    if job.batch.agent.team:
        of_relatives = await job.process.store.patiently(effects.of_relatives, job.id)
        if earlier := next(filter(is_alike, of_relatives), None):
            return f"has side effects, and job {earlier.job} has already run it with these arguments."
    await job.batch.replaced_rows.refresh(job.id)
    new = Effect(job.id, "this_batch", state.question.text, state.question.inputs, job.row, tool.name, action.args)
    if earlier := job.batch.replaced_rows.find(new, partial(_checked, job, tool.name)):
        return f"has side effects, and job {earlier.job} has already called it for this row before an edit."
    return None


def _checked(job: "Job", name: str, args: dict[str, Any], inputs: dict[str, Any] | None = None) -> dict[str, Any]:
    """The arguments as the tool would get them, or as they were written if it would refuse them."""
    tool = job.agent.tools_by_name[name]
    if tool.is_agent:
        return args
    inputs = job.state.question.inputs if inputs is None else inputs
    row = {column: inputs.get(column) for column in tool.from_row}
    try:
        return job.batch.tools[tool.name, tool.source_digest].tool.comparable(args, row)
    except Exception:  # The user's own validators may raise anything.
        return args | row


def _needs_approval_here(job: "Job", tool: ToolSpec) -> bool:
    """The submitter's settings may lack a line that this worker's have."""
    agents = job.process.settings.agents
    if not tool.is_agent and job.batch.tools[tool.name, tool.source_digest].tool.approval:
        return True
    guards = [name for name, agent in agents.items() if any(is_named(tool, entry) for entry in agent.approval)]
    if not guards:
        return False
    # Two agents here may have one tool on different terms. An agent that is unknown here gets the stricter.
    namesake = agents.get(job.agent.name)
    return job.agent.name in guards or not (namesake and _lists(job, namesake, tool))


def _lists(job: "Job", agent: AgentSettings, tool: ToolSpec) -> bool:
    if tool.is_agent:
        return AGENT_PREFIX + tool.name in agent.tools
    if server := tool.options.get("mcp"):
        return any(f"{entry}:".startswith(f"{PREFIX}{server}:") for entry in agent.tools)
    return job.batch.tools[tool.name, tool.source_digest].reference in agent.tools
