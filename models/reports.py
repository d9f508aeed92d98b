"""What a worker says of each of its batches with every heartbeat. `status`, `doctor` and other workers read it."""

from dataclasses import dataclass, field
from typing import Any, Self

from ..trail.reasons import Reason


@dataclass(frozen=True)
class BatchReport:
    """The defaults describe a worker that has not seen the batch yet."""

    jobs: int = 0  # how many it is running
    rate: float = 0  # jobs finished per second, lately
    delays: list[Reason] = field(default_factory=list)
    declined: Reason | None = None  # why it does not serve the batch
    withdrawn: bool = False  # Its account cannot be used, so it pauses the batch unless another worker serves it.
    resumes: int = 0  # how often the batch had been resumed when it declined
    database_trouble: str | None = None  # what Postgres keeps saying to its writes

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "delays": [delay.to_json() for delay in self.delays],
            "declined": self.declined.to_json() if self.declined else None,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        reasons = {
            "delays": [Reason.from_json(delay) for delay in stored["delays"]],
            "declined": Reason.from_json(stored["declined"]) if stored["declined"] else None,
        }
        return cls(**stored | reasons)
