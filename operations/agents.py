"""Freezes an agent's settings into a snapshot, and checks that this machine could run it."""

import re
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from ..agent import prompts, worked_examples
from ..agent.snapshot import Protocol, Snapshot, ToolSpec
from ..agent.typed_answers import answers
from ..agent.wording import WORDING
from ..config.settings import AGENT_PREFIX, AgentSettings, Settings, ToolSettings
from ..config.suggestions import suggest
from ..errors import InputError
from ..local.embedded import start_model
from ..tools.builtin.memory import recall, remember
from ..tools.builtin.web.search import search
from ..tools.loading import agent_tools, check_tool_settings
from ..tools.mcp.listing import is_named
from ..trail.redaction import Redactor
from ..trail.steps import FORMAT
from ..upstream.providers.model_specs import default_protocol, model_choices, model_spec
from ..upstream.providers.provider import find_provider
from .answer_types import answer_schema

_DELEGATED_QUESTION = {
    "type": "object",
    "properties": {"question": {"type": "string", "description": "Complete in itself: the agent sees nothing else."}},
    "required": ["question"],
}


def build_snapshot(settings: Settings, name: str, redactor: Redactor) -> Snapshot:
    check_tool_settings(settings)
    leader = settings.agent(name)
    team = {member: _freeze(settings, member, leader) for member in team_of(settings, name)}
    return Snapshot.from_json(redactor.value(asdict(replace(_freeze(settings, name, leader), team=team))))


def team_of(settings: Settings, name: str) -> list[str]:
    """Every agent that this one can come to delegate to."""
    found = _delegates(settings.agent(name))
    for member in found:  # which grows meanwhile
        agent = settings.agent(member)
        found += [other for other in filter(None, [*_delegates(agent), agent.fallback_agent]) if other not in found]
    return list(dict.fromkeys(found))


def _delegates(agent: AgentSettings) -> list[str]:
    return [each.removeprefix(AGENT_PREFIX) for each in agent.tools if each.startswith(AGENT_PREFIX)]


def _freeze(settings: Settings, name: str, leader: AgentSettings) -> Snapshot:
    agent = settings.agent(name)
    if not agent.model:
        raise InputError(f"No model is chosen for the agent {name!r}. {model_choices(settings)}")
    tools = _tools(settings, name)
    protocol = agent.protocol or default_protocol(settings, agent.model)
    references = [agent.model, *([agent.fallback] if isinstance(agent.fallback, str) else agent.fallback)]
    native_tools = protocol == "native" and bool(tools)
    wording = _wording(name, agent, protocol)
    with settings.environment_applied():  # the type may be in a module
        schema = answer_schema(agent.answer_type, settings.folder)
    instructions = [agent.instructions, *(example for example in agent.examples if isinstance(example, str))]
    if schema:
        instructions.append(prompts.fill(wording["answer_type"], description=answers.describe(schema)))
    max_tools = agent.max_tools if (agent.max_tools or 0) < len(tools) else None
    template = agent.prompt or prompts.PROMPTS[protocol]
    return Snapshot(
        format=FORMAT,
        name=name,
        models=[model_spec(settings, agent, each, native_tools=native_tools) for each in dict.fromkeys(references)],
        protocol=protocol,
        prompt=prompts.system_prompt(
            template, protocol, None if max_tools else tools, "\n\n".join(filter(None, instructions))
        ),
        examples=_example_turns(agent, protocol, wording, tools),
        wording=wording,
        tools=tools,
        answer_schema=schema,
        max_tools=max_tools,
        max_depth=leader.max_depth,
        **agent.model_dump(
            include={"max_steps", "max_corrections", "max_observation_chars", "max_history_tokens"}
            | {"cache_seconds", "learn", "fallback_agent"}
        ),
    )


def _tools(settings: Settings, name: str) -> list[ToolSpec]:
    agent = settings.agent(name)
    tools = _own_tools(settings, name) + [_agent_as_tool(settings, member) for member in _delegates(agent)]
    names = [tool.name for tool in tools]
    folded = [each.casefold() for each in names]
    if repeated := next((each for each in folded if folded.count(each) > 1), None):
        raise InputError(f"Two tools are named {repeated!r}. Rename one with @tool(name=...).")
    for entry in agent.approval:
        if not any(is_named(tool, entry) for tool in tools):  # a typo here would let a tool run unasked
            raise InputError(f"approval names {entry!r}, which is not one of {name}'s tools. {suggest(entry, names)}")
    guarded = [tool for tool in tools if any(is_named(tool, entry) for entry in agent.approval)]
    return [replace(tool, needs_approval=True) if tool in guarded else tool for tool in tools]


def _own_tools(settings: Settings, name: str) -> list[ToolSpec]:
    return [_with_settings(spec, settings, name) for spec in agent_tools(settings.agent(name).tools, settings)]


def _with_settings(spec: ToolSpec, settings: Settings, agent: str) -> ToolSpec:
    if spec.source_digest:
        return spec
    if spec.name in (remember.name, recall.name):
        namespace = settings.agent(agent).memory or agent
        return replace(spec, options={"namespace": namespace}, from_row=re.findall(r"\{(\w+)\}", namespace))
    if spec.name == search.name:
        return replace(spec, has_default_provider=not settings.tools.get(search.name, ToolSettings()).provider)
    return spec


def _agent_as_tool(settings: Settings, name: str) -> ToolSpec:
    agent = settings.agent(name)
    reachable = {name, *team_of(settings, name)}
    reachable |= {agent.fallback_agent, *team_of(settings, agent.fallback_agent)} if agent.fallback_agent else set()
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


def _example_turns(
    agent: AgentSettings, protocol: Protocol, wording: dict[str, str], tools: list[ToolSpec]
) -> list[dict[str, Any]]:
    by_name = {tool.name: tool for tool in tools}
    messages: list[dict[str, Any]] = []
    for number, example in enumerate(agent.examples):
        if isinstance(example, str):
            continue
        for step in example.steps:
            if step.tool not in by_name:
                raise InputError(f"An example uses {step.tool!r}, which the agent lacks. {suggest(step.tool, by_name)}")
        calls = [worked_examples.WorkedCall(s.thought, by_name[s.tool], s.args, s.observation) for s in example.steps]
        messages += worked_examples.example_messages(
            protocol, wording, number, example.question, calls, example.thought, example.answer
        )
    return messages


def check_providers(settings: Settings, agent: Snapshot, say: Callable[[str], None]) -> None:
    """Raise unless every provider that the agent names has its address and key here. Starts any embedded model."""
    services = [
        find_provider(settings, t.provider, needs_url=not t.source_digest) for t in agent.all_tools if t.provider
    ]
    for model in agent.all_models:
        if find_provider(settings, model.provider).family == "local":
            with settings.environment_applied():  # which may name a proxy for its download
                start_model(settings.home, model.name, say)
    if any(service.family == "wikipedia" and service.rpm == service.preset.rpm for service in services):
        say("Wikipedia allows 10 requests a minute, or 200 once you set contact to your email address in reactq.toml.")
