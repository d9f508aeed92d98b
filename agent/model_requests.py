"""Builds the bytes that are sent to a model: a job's next request, or a probe of the provider."""

from dataclasses import replace

from ..trail.encoding import encode_strictly
from .argument_names import with_stand_ins
from .dialects import DIALECTS
from .dialects.base import ModelInput
from .history import model_input
from .snapshot import ModelSpec, Snapshot
from .state import State

PROBE_CAP = 16  # OpenAI's Responses refuses a smaller output cap.
_PROBE_MESSAGES = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Reply with OK."}]
# A provider would refuse these parameters in a request that has no tools and so small a cap.
_NOT_FOR_A_PROBE = ("tools", "tool_choice", "parallel_tool_calls", "response_format", "thinking", "output_config")


def build_request(agent: Snapshot, state: State, model: ModelSpec, output_cap: int | None = None) -> bytes:
    """The body is the same whether or not the reply is streamed, so that watching a job does not change its trail."""
    dialect = DIALECTS[model.dialect]
    shown = model_input(agent, state, model)
    # Gateways serve Claude in other dialects too. Format 1 had no stand-ins.
    if agent.format > 1 and (dialect.needs_plain_argument_names or "claude" in model.name):
        shown = with_stand_ins(shown)
    return encode_strictly(dialect.request(shown, model, output_cap))


def probe_request(model: ModelSpec) -> bytes:
    """A small request that is known to be good. If it fails too, the provider is to blame."""
    parameters = {name: value for name, value in model.parameters.items() if name not in _NOT_FOR_A_PROBE}
    plain_model = replace(model, parameters=parameters)
    return encode_strictly(DIALECTS[model.dialect].request(ModelInput(_PROBE_MESSAGES), plain_model, PROBE_CAP))
