"""Whether this process can serve a batch. Each reason is worded to follow the worker's name in `status`."""

from ...agent.snapshot import Snapshot, ToolSpec
from ...config.settings import Settings
from ...errors import InputError
from ...models.records import Row
from ...tools.loading import prepare_tools
from ...tools.toolbox import Toolbox
from ...trail.reasons import Reason
from ...upstream.connections import Upstream
from .room import BatchGates


def equip(agent: Snapshot, configured: Toolbox, settings: Settings, upstream: Upstream) -> tuple[Toolbox, BatchGates]:
    """The tools and the gates that an agent's jobs use. Raises InputError with what this process lacks."""
    model_gates = [upstream.endpoint(model).gate for model in agent.models]
    other_gates = [upstream.endpoint(model).gate for member in agent.team.values() for model in member.models]
    # Each batch has its own MCP tools, since another batch may rate their side effects otherwise.
    toolbox = configured.with_more(prepare_tools(agent.all_tools, settings))
    for spec in agent.all_tools:
        _check_version(spec, toolbox)
        other_gates += toolbox[spec].tool.gates(spec, upstream)
    return toolbox, BatchGates(model_gates, other_gates)


def _check_version(spec: ToolSpec, toolbox: Toolbox) -> None:
    if spec not in toolbox:
        if toolbox.has_name(spec.name):
            raise InputError(f"it has another version of tool {spec.name}")
        raise InputError(f"it has no tool {spec.name}")
    if spec.imports_digest not in (None, toolbox[spec].imports_digest):
        raise InputError(f"it has another version of a module that the tool {spec.name} imports")


def other_currency(batch: Row, settings: Settings) -> Reason | None:
    if batch.currency != settings.currency:
        return Reason("other_currency", settings.currency, batch.currency)
    return None


def missing_prices(batch: Row, agent: Snapshot, upstream: Upstream) -> Reason | None:
    if batch.max_cost is not None and upstream.prices.lines_to_add(agent):
        return Reason("no_prices")
    return None
