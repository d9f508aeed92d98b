"""Freezes an agent's settings into a snapshot."""

import re
from collections import deque
from dataclasses import asdict, replace
from typing import Any

from ...agent import prompts, worked_examples
from ...agent.snapshot import Protocol, Snapshot, ToolSpec
from ...agent.typed_answers import answers
from ...agent.wording import WORDING
from ...config.settings import AGENT_PREFIX, AgentSettings, Settings, ToolSettings
from ...config.suggestions import suggest
from ...errors import InputError
from ...tools.builtin.memory import recall, remember
from ...tools.builtin.web.search import search
from ...tools.loading import agent_tools, check_tool_settings
from ...tools.mcp.names import is_named
from ...trail.redaction import Redactor
from ...trail.steps import FORMAT
from ...upstream.providers.model_specs import default_protocol, model_choices, model_spec
from .answer_types import answer_schema

_DELEGATED_QUESTION = {
    "type": "object",
    "properties": {"question": {"type": "string", "description": "Complete in itself: the agent sees nothing else."}},
    "required": ["question"],
}
_ROW_PLACEHOLDER = re.compile(r"\{(\w+)\}")  # A memory's namespace may name a column, as in "customer-{id}".


def build_snapshot(settings: Settings, name: str, redactor: Redactor) -> Snapshot:
    check_tool_settings(settings)
    leader = settings.agent(name)
    team = {member: _freeze(settings, member, leader) for member in team_of(settings, name)}
    snapshot = replace(_freeze(settings, name, leader), team=team)
    return Snapshot.from_json(redactor.value(asdict(snapshot)))


def team_of(settings: Settings, name: str) -> list[str]:
    """Returns every agent that this one can come to delegate to, directly or through others."""
    team = list(dict.fromkeys(_delegates(settings.agent(name))))
    to_visit = deque(team)
    while to_visit:
        member = settings.agent(to_visit.popleft())
        for other in [*_delegates(member), member.fallback_agent]:
            if other and other not in team:
                team.append(other)
                to_visit.append(other)
    return team


def _delegates(agent: AgentSettings) -> list[str]:
    return [each.removeprefix(AGENT_PREFIX) for each in agent.tools if each.startswith(AGENT_PREFIX)]


def _freeze(settings: Settings, name: str, leader: AgentSettings) -> Snapshot:
    agent = settings.agent(name)
    if not agent.model:
        raise InputError(f"No model is chosen for the agent {name!r}. {model_choices(settings)}")
    tools = _tools(settings, name)
    protocol = agent.protocol or default_protocol(settings, agent.model)
    wording = _wording(name, agent, protocol)
    with settings.environment_applied():  # The type may be in a module that reads the environment.
        schema = answer_schema(agent.answer_type, settings.folder)
    native_tools = protocol == "native" and bool(tools)
    models = [model_spec(settings, agent, each, native_tools=native_tools) for each in _model_names(agent.model, agent)]

    has_too_many_tools = agent.max_tools is not None and agent.max_tools < len(tools)
    max_tools = agent.max_tools if has_too_many_tools else None
    # With too many tools, each request gets its own choice of them, so the prompt cannot list them yet.
    listed_tools = None if max_tools else tools
    template = agent.prompt or prompts.PROMPTS[protocol]
    prompt = prompts.system_prompt(template, protocol, listed_tools, _instructions(agent, wording, schema))
    return Snapshot(
        format=FORMAT,
        name=name,
        models=models,
        protocol=protocol,
        prompt=prompt,
        examples=_example_messages(agent, protocol, wording, tools),
        wording=wording,
        tools=tools,
        answer_schema=schema,
        max_tools=max_tools,
        max_depth=leader.max_depth,
        max_steps=agent.max_steps,
        max_corrections=agent.max_corrections,
        max_observation_chars=agent.max_observation_chars,
        max_history_tokens=agent.max_history_tokens,
        cache_seconds=agent.cache_seconds,
        learn=agent.learn,
        fallback_agent=agent.fallback_agent,
    )


def _model_names(first: str, agent: AgentSettings) -> list[str]:
    """Returns the agent's model and then its fallbacks, each once."""
    fallbacks = [agent.fallback] if isinstance(agent.fallback, str) else agent.fallback
    return list(dict.fromkeys([first, *fallbacks]))


def _instructions(agent: AgentSettings, wording: dict[str, str], schema: dict[str, Any] | None) -> str:
    """An example that is plain text is part of the instructions. A worked one becomes messages."""
    paragraphs = [agent.instructions]
    paragraphs += [example for example in agent.examples if isinstance(example, str)]
    if schema:
        paragraphs.append(prompts.fill(wording["answer_type"], description=answers.describe(schema)))
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def _tools(settings: Settings, name: str) -> list[ToolSpec]:
    agent = settings.agent(name)
    tools = _own_tools(settings, name)
    tools += [_agent_as_tool(settings, member) for member in _delegates(agent)]
    _check_names_differ(tools)
    for entry in agent.approval:
        if not any(is_named(tool, entry) for tool in tools):  # A typo here would let a tool run unasked.
            advice = suggest(entry, [tool.name for tool in tools])
            raise InputError(f"approval names {entry!r}, which is not one of {name}'s tools. {advice}")
    return [_with_approval(tool, agent) for tool in tools]


def _check_names_differ(tools: list[ToolSpec]) -> None:
    """Case does not tell two names apart, since models do not keep to it."""
    names = [tool.name.casefold() for tool in tools]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"Two tools are named {name!r}. Rename one with @tool(name=...).")


def _with_approval(tool: ToolSpec, agent: AgentSettings) -> ToolSpec:
    if any(is_named(tool, entry) for entry in agent.approval):
        return replace(tool, needs_approval=True)
    return tool


def _own_tools(settings: Settings, name: str) -> list[ToolSpec]:
    return [_with_settings(spec, settings, name) for spec in agent_tools(settings.agent(name).tools, settings)]


def _with_settings(spec: ToolSpec, settings: Settings, agent: str) -> ToolSpec:
    """Adds to a built-in tool the settings that decide what it does."""
    if spec.source_digest:  # This is a tool of the user's, even if it has the name of a built-in one.
        return spec
    if spec.name in (remember.name, recall.name):
        namespace = settings.agent(agent).memory or agent
        return replace(spec, options={"namespace": namespace}, from_row=_ROW_PLACEHOLDER.findall(namespace))
    if spec.name == search.name:
        provider = settings.tools.get(search.name, ToolSettings()).provider
        return replace(spec, has_default_provider=not provider)
    return spec


def _agent_as_tool(settings: Settings, name: str) -> ToolSpec:
    """Delegating is read-only if every tool that the question could reach is."""
    agent = settings.agent(name)
    reachable = {name, *team_of(settings, name)}
    if agent.fallback_agent:
        reachable |= {agent.fallback_agent, *team_of(settings, agent.fallback_agent)}
    read_only = all(tool.read_only for member in reachable for tool in _own_tools(settings, member))
    description = agent.description or f"Ask the {name} agent. {agent.instructions}".strip()
    return ToolSpec(name, description, _DELEGATED_QUESTION, read_only, is_agent=True)


def _wording(name: str, agent: AgentSettings, protocol: Protocol) -> dict[str, str]:
    defaults = WORDING[protocol]
    if unknown := agent.wording.keys() - defaults.keys():
        key = min(unknown)
        raise InputError(f"[agents.{name}.wording] has an unknown key {key!r}. {suggest(key, defaults)}")
    wording = defaults | agent.wording
    if "{text}" not in wording["observation"]:
        raise InputError(f"observation under [agents.{name}.wording] needs a place for {{text}}.")
    return wording


def _example_messages(
    agent: AgentSettings, protocol: Protocol, wording: dict[str, str], tools: list[ToolSpec]
) -> list[dict[str, Any]]:
    by_name = {tool.name: tool for tool in tools}
    messages: list[dict[str, Any]] = []
    for number, example in enumerate(agent.examples):
        if isinstance(example, str):
            continue
        calls: list[worked_examples.WorkedCall] = []
        for step in example.steps:
            if step.tool not in by_name:
                raise InputError(f"An example uses {step.tool!r}, which the agent lacks. {suggest(step.tool, by_name)}")
            calls.append(worked_examples.WorkedCall(step.thought, by_name[step.tool], step.args, step.observation))
        messages += worked_examples.example_messages(
            protocol, wording, number, example.question, calls, example.thought, example.answer
        )
    return messages
