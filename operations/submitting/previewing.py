"""The dry run: what a submission would do and cost. It stores nothing."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ...models.records import FINISHED
from ..agent_setup.preparing import prepare_agent
from ..context import Context
from ..limits import limits_for_agent
from ..options import Options
from .reading import read_questions
from .staging import stage
from .submit import estimate, make_submission


@dataclass(frozen=True)
class Preview:
    first_questions: list[str]
    questions: int
    to_answer: int  # The other questions have finished jobs in `batch`.
    batch: str | None  # The questions would continue this batch.
    tokens: int
    cost: Decimal | None
    currency: str
    model: str
    is_measured: bool  # The tokens and cost come from that batch's answers so far. Otherwise they are a guess.
    over_budget: bool


def preview(context: Context, source: Any, options: Options) -> Preview:
    questions, options = read_questions(context, source, options)
    agent = prepare_agent(context, options, fleet=True)
    limits = limits_for_agent(context, agent.snapshot, options)
    submission = make_submission(context, questions, agent, options)
    with context.servers.transaction() as connection:
        staged = stage(connection, submission, context.redactor)
        work = estimate(connection, submission, staged, covered_by=FINISHED)
    for note in questions.notes:
        context.say(note)
    return Preview(
        first_questions=staged.first_questions,
        questions=staged.count,
        to_answer=work.jobs,
        batch=work.batch.id if work.batch else None,
        tokens=work.tokens,
        cost=work.cost(context.prices),
        currency=context.settings.currency,
        model=str(agent.snapshot.models[0]),
        is_measured=work.usual_job is not None,
        over_budget=work.is_over_budget(context.prices, limits),
    )
