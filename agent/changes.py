"""What a user has changed between two agents. What a new release of reactq changed must not make anyone pay again."""

from dataclasses import fields, replace

from .prompts import list_tools
from .snapshot import ModelSpec, Snapshot, ToolSpec

# A user knows these fields of a snapshot by other names. The rest are named like their settings.
_PARTS = {"prompt": "the prompt or instructions", "team": "an agent that it delegates to"}


def changes(old: Snapshot, new: Snapshot) -> list[str]:
    """The differences, in the user's terms. There are none if the old agent's answers stand for the new one's."""
    format = min(old.format, new.format)
    old = _as_chosen(old, format)
    new = _as_chosen(new, format)
    found: list[str] = []
    for part in fields(Snapshot):
        if getattr(old, part.name) != getattr(new, part.name):
            found += _described(part.name, old, new)
    return found


def _described(part: str, old: Snapshot, new: Snapshot) -> list[str]:
    if part == "tools":
        was = old.tools_by_name
        now = new.tools_by_name
        changed = [f"the tool {name}" for name in now | was if now.get(name) != was.get(name)]
        return changed or ["tool order"]
    if part == "models":
        was = " then ".join(map(str, old.models))
        now = " then ".join(map(str, new.models))
        return ["the model's parameters" if was == now else f"the model, from {was} to {now}"]
    return [_PARTS.get(part, part)]


def _as_chosen(agent: Snapshot, format: int) -> Snapshot:
    """The agent without what reactq derives, and without what the older format did not record."""
    return replace(
        agent,
        format=format,
        models=[_model_as_chosen(model, format) for model in agent.models],
        prompt=agent.prompt.replace(list_tools(agent.tools), "{tools}"),
        tools=[_tool_as_chosen(tool, format) for tool in agent.tools],
        team={name: _as_chosen(member, format) for name, member in agent.team.items()},
    )


def _model_as_chosen(model: ModelSpec, format: int) -> ModelSpec:
    if format > 1:
        return model
    parameters = dict(model.parameters)
    if "enable_thinking" in parameters:  # Format 1 gave DashScope only this switch.
        parameters.pop("reasoning_effort", None)
    if parameters.get("enable_thinking") is False:  # It is now the default for some models.
        del parameters["enable_thinking"]
    return replace(model, parameters=parameters, echoed_fields=[])


def _tool_as_chosen(tool: ToolSpec, format: int) -> ToolSpec:
    if tool.is_agent or (tool.source_digest and format > 1):
        return tool
    # Format 1 had only one default for search.
    provider = "duckduckgo" if format == 1 and tool.has_default_provider else tool.provider
    # reactq writes the description and the schema. The digest identifies a user's tool, and the name a built-in one.
    return replace(
        tool, description="", parameters={}, imports_digest=None, provider=provider, has_default_provider=False
    )


def unchanged_tools(old: Snapshot, new: Snapshot, old_team: dict[str, Snapshot]) -> list[str]:
    """The tools whose recorded results a fork may use. Whether one needs approval has no bearing on them."""
    format = min(old.format, new.format)

    def comparable(tool: ToolSpec) -> ToolSpec:
        return replace(_tool_as_chosen(tool, format), needs_approval=False)

    before = [comparable(tool) for tool in old.tools]
    has_same_team = not changes(replace(new, team=old_team, format=format), new)
    return [tool.name for tool in new.tools if comparable(tool) in before and (has_same_team or not tool.is_agent)]
