"""How many more of a batch's jobs its providers could keep busy."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...upstream.limiter.gate import Gate

JOBS_WHILE_MODELS_ARE_DOWN = 8  # A few are enough to find out when a model is back.


@dataclass(frozen=True)
class BatchGates:
    """The gates that a batch's calls pass."""

    models: list[Gate]  # of the agent's model, and then of its fallbacks
    others: list[Gate]  # of its tools, and of the agents that it delegates to

    def __iter__(self) -> Iterator[Gate]:
        yield from self.models
        yield from self.others

    def room(self, priority: int, running: int) -> int:
        """The tightest gate decides. Of the models only the first that is up counts, as jobs ask no other."""
        model = next((gate for gate in self.models if not gate.down), None)
        for_model = model.room(priority) if model else JOBS_WHILE_MODELS_ARE_DOWN - running
        return min([for_model, *(gate.room(priority) for gate in self.others)])
