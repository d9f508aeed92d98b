"""The reasons to ask a person that only a worker can see: its own settings, the tool's types, and other jobs.

The loop has those that follow from the snapshot and the trail.
"""

from ...agent import loop
from ...agent.snapshot import Snapshot, ToolSpec
from ...agent.state import State
from ...config.settings import AGENT_PREFIX, AgentSettings, Settings
from ...tools.mcp.names import PREFIX, is_named
from ...tools.toolbox import Toolbox
from ...trail.steps import Action, Waiting
from .repeated_calls import RepeatFinder


class Guards:
    def __init__(
        self, agent: Snapshot, state: State, toolbox: Toolbox, settings: Settings, repeats: RepeatFinder
    ) -> None:
        self._agent = agent
        self._state = state
        self._toolbox = toolbox
        self._configured_agents = settings.agents
        self._repeats = repeats

    async def review(self, move: loop.Move) -> loop.Move:
        """The loop's move, or a wait for a person in its place."""
        if isinstance(move, loop.RunTools | loop.Delegate):
            for action in move.actions:
                if why := await self._reason_to_wait(action):
                    return self._wait(action, why)
        elif isinstance(move, loop.Stop) and move.step:
            return await self._with_repeat(move.step)
        return move

    async def _reason_to_wait(self, action: Action) -> str | None:
        if action.call in self._state.approved or self._state.has_begun(action):
            return None
        tool = self._agent.tools_by_name[action.tool]
        if not tool.read_only and (repeat := await self._repeats.find(action)):
            return repeat
        return loop.NEEDS_APPROVAL if self._needs_approval_here(tool) else None

    async def _with_repeat(self, waiting: Waiting) -> loop.Stop:
        """Whoever is asked to approve a call must know if it has been made before."""
        action = self._state.pending[waiting.call]
        tool = self._agent.tools_by_name[action.tool]
        is_new_effect = not tool.read_only and not self._state.has_begun(action)
        if tool.needs_approval and is_new_effect and (repeat := await self._repeats.find(action)):
            return self._wait(action, f"{loop.NEEDS_APPROVAL} It {repeat}")
        return loop.Stop(waiting)

    def _wait(self, action: Action, why: str) -> loop.Stop:
        return loop.Stop(loop.waiting(self._agent, self._state, action, why))

    def _needs_approval_here(self, tool: ToolSpec) -> bool:
        """The submitter's settings may lack a line that this worker's have."""
        if not tool.is_agent and self._toolbox[tool].tool.approval:
            return True
        guarding_agents = [
            name
            for name, configured in self._configured_agents.items()
            if any(is_named(tool, entry) for entry in configured.approval)
        ]
        if not guarding_agents:
            return False
        if self._agent.name in guarding_agents:
            return True
        # Two agents here may have one tool on different terms. An agent that is unknown here gets the stricter.
        namesake = self._configured_agents.get(self._agent.name)
        return namesake is None or not self._lists(namesake, tool)

    def _lists(self, configured: AgentSettings, tool: ToolSpec) -> bool:
        if tool.is_agent:
            return AGENT_PREFIX + tool.name in configured.tools
        if server := tool.options.get("mcp"):
            whole_server = PREFIX + server
            return any(entry == whole_server or entry.startswith(f"{whole_server}:") for entry in configured.tools)
        return self._toolbox[tool].reference in configured.tools
