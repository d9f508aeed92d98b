"""What was asked to be submitted."""

from dataclasses import dataclass

from ...errors import InputError
from ...files import Questions
from ..agent_setup.preparing import PreparedAgent
from ..batch_making import check_name
from .askers import Asker


@dataclass(frozen=True)
class Submission:
    questions: Questions
    agent: PreparedAgent
    source: str | None = None  # This is the path of the questions' file, redacted as it is stored.
    name: str | None = None
    fresh: bool = False  # It starts over, whatever came before.
    reuse: bool = False  # It keeps answers that are over a day old, or from another server.
    allow_duplicates: bool = False  # Equal rows may each have their side effects.
    asker: Asker | None = None  # Only `ask` has one.

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.fresh and self.reuse:
            raise InputError("--fresh and --reuse contradict each other.")

    @property
    def project(self) -> str:
        return self.agent.origin.project

    @property
    def is_new_work(self) -> bool:
        """Each `ask`, and each list from Python, is meant to run even if the same was run before."""
        return self.fresh or self.asker is not None or not self.questions.digest

    @property
    def must_not_repeat_other_batches(self) -> bool:
        return self.agent.snapshot.has_side_effects and not self.is_new_work
