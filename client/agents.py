"""Freezes an agent's settings into a snapshot, and checks that this machine could run it."""

from collections.abc import Callable
from dataclasses import asdict

from ..agent import chat, prompts
from ..agent.snapshot import Protocol, Snapshot, ToolSpec
from ..config import AgentSettings, Settings, suggest
from ..errors import InputError
from ..local.embedded import start_model
from ..tools.loading import agent_tools, check_tool_settings
from ..trail.redaction import Redactor
from ..upstream.providers import family_of, find_provider, model_choices, model_spec


def build_snapshot(settings: Settings, name: str, redactor: Redactor) -> Snapshot:
    agent = settings.agent(name)
    if not agent.model:
        raise InputError(f"No model is chosen. {model_choices(settings)}")
    check_tool_settings(settings)
    tools = agent_tools(agent.tools, settings)
    names = [tool.name.casefold() for tool in tools]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two tools are named {repeated!r}. Rename one with @tool(name=...).")
    is_local = ":" in agent.model and family_of(settings, agent.model.strip().partition(":")[0]) == "local"
    protocol = agent.protocol or ("text" if is_local else "native")  # small models' templates seldom know tools
    references = [agent.model, *([agent.fallback] if isinstance(agent.fallback, str) else agent.fallback)]
    native_tools = protocol == "native" and bool(tools)
    wording = prompts.WORDING[protocol]
    for key in agent.wording.keys() - wording.keys():
        raise InputError(f"[agents.{name}.wording] has an unknown key {key!r}. {suggest(key, wording)}")
    wording = wording | agent.wording
    if "{text}" not in wording["observation"]:
        raise InputError(f"observation under [agents.{name}.wording] needs a place for {{text}}.")
    written_examples = [example for example in agent.examples if isinstance(example, str)]
    instructions = "\n\n".join(filter(None, [agent.instructions, *written_examples]))
    snapshot = Snapshot(
        models=[model_spec(settings, agent, each, native_tools=native_tools) for each in dict.fromkeys(references)],
        protocol=protocol,
        prompt=prompts.system_prompt(agent.prompt or prompts.PROMPTS[protocol], protocol, tools, instructions),
        examples=_example_turns(agent, protocol, wording, tools),
        wording=wording,
        tools=tools,
        max_steps=agent.max_steps,
        max_corrections=agent.max_corrections,
        max_observation_chars=agent.max_observation_chars,
        cache_seconds=agent.cache_seconds,
    )
    return Snapshot.from_json(redactor.value(asdict(snapshot)))


def _example_turns(
    agent: AgentSettings, protocol: Protocol, wording: dict[str, str], tools: list[ToolSpec]
) -> list[chat.Message]:
    by_name = {tool.name: tool for tool in tools}
    messages: list[chat.Message] = []
    for number, example in enumerate(agent.examples):
        if isinstance(example, str):
            continue
        for step in example.steps:
            if step.tool not in by_name:
                raise InputError(f"An example uses {step.tool!r}, which the agent lacks. {suggest(step.tool, by_name)}")
        calls = [chat.WorkedCall(s.thought, by_name[s.tool], s.args, s.observation) for s in example.steps]
        messages += chat.example_messages(
            protocol, wording, number, example.question, calls, example.thought, example.answer
        )
    return messages


def check_providers(settings: Settings, agent: Snapshot, say: Callable[[str], None]) -> None:
    """Raise unless every provider that the agent names has its address and key here. Starts any embedded model."""
    services = [find_provider(settings, t.provider, needs_url=not t.source_digest) for t in agent.tools if t.provider]
    for model in agent.models:
        if find_provider(settings, model.provider).family == "local":
            start_model(settings.home, model.name, say)
    if any(service.family == "wikipedia" and service.rpm == service.preset.rpm for service in services):
        say("Wikipedia allows 10 requests a minute, or 200 once you set contact to your email address in reactq.toml.")
