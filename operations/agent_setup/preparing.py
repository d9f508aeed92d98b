"""Applies a call's options to an agent of the settings, before anything is stored."""

from dataclasses import dataclass
from typing import Any

from ...agent.snapshot import Snapshot
from ...config.settings import Settings
from ...models.records import DEFAULT_QUEUE
from ...tools.references import tool_reference
from ..context import Context
from ..options import AgentOptions
from .answer_types import answer_schema
from .origin import Origin
from .providers import check_providers
from .snapshots import build_snapshot, team_of


@dataclass(frozen=True)
class PreparedAgent:
    snapshot: Snapshot
    origin: Origin
    worker_settings: Settings | None  # The batch's own workers get these. They are None if the fleet runs it.


def prepare_agent(context: Context, options: AgentOptions, *, fleet: bool) -> PreparedAgent:
    """This imports the agent's tools and may start a model, so it belongs outside any transaction."""
    name = options.get("agent", "default")
    flags = _replaced_settings(context.settings, options)
    settings = context.settings.with_agent(name, **flags)
    snapshot = build_snapshot(settings, name, context.redactor)
    origin = Origin.of(settings, snapshot, flags)
    context.prepared_agents[snapshot.digest] = settings.agents[name]
    if fleet or options.get("queue") not in (None, DEFAULT_QUEUE):  # A named queue has its own workers.
        return PreparedAgent(snapshot, origin, None)
    check_providers(settings, snapshot, context.say)
    # The workers get only these agents, so that another agent's broken tool is no obstacle.
    needed = {member: settings.agents[member] for member in (name, *team_of(settings, name))}
    return PreparedAgent(snapshot, origin, settings.model_copy(update={"agents": needed}))


def _replaced_settings(settings: Settings, options: AgentOptions) -> dict[str, Any]:
    """Returns the agent's settings that the options replace, as reactq.toml would have them."""
    flags: dict[str, Any] = {key: options.get(key) for key in ("model", "protocol", "instructions", "max_steps")}
    tools = options.get("tools")
    if isinstance(tools, str):
        tools = [tools]
    if tools is not None:
        flags["tools"] = [tool_reference(tool) for tool in tools]
    answer_type = options.get("answer_type")
    if answer_type is not None:
        flags["answer_type"] = _answer_type_setting(settings, answer_type)
    return {name: value for name, value in flags.items() if value is not None}


def _answer_type_setting(settings: Settings, answer_type: Any) -> Any:
    """Settings can hold text or a JSON Schema, but not a Python type."""
    with settings.environment_applied():  # The type may be in a module that reads the environment.
        schema = answer_schema(answer_type, settings.folder)
    if isinstance(answer_type, str):
        return answer_type
    return schema or "text"
