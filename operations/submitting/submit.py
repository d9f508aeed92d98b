"""Submits questions. One transaction stages the rows, chooses their batch, makes the jobs and records the act."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Any

from sqlalchemy import Connection

from ...files import Questions
from ...models import batches
from ...models.intake import submitting
from ...models.reading import listing
from ...models.records import STATUSES, Batch, Job
from ...models.selection import Selection
from ...trail.steps import Submitted
from ..actor import Actor
from ..agent_setup.preparing import PreparedAgent, prepare_agent
from ..batch_making import create_batch
from ..confirming import require_confirmation
from ..context import Context
from ..estimates import Estimate
from ..limits import Limits, check_priced, limits_for_agent
from ..options import Options
from ..sealing import make_first_key
from ..workers import release_jobs_of_dead_workers, wake_workers
from .askers import Asker
from .continuing import choose_batch, lock_out_other_submissions
from .reading import read_one_question, read_questions
from .staging import StagedRows, stage
from .submission import Submission


@dataclass(frozen=True)
class _Stored:
    batch: Batch
    is_continued: bool
    summary: str  # This tells the user what was done.


def submit_to_fleet(context: Context, actor: Actor, source: Any, options: Options) -> Batch:
    """Queues the questions in `source` for the workers that are running, or will be."""
    questions, options = read_questions(context, source, options)
    agent = prepare_agent(context, options, fleet=True)
    return submit(context, actor, questions, agent, options)


def submit(
    context: Context,
    actor: Actor,
    questions: Questions,
    agent: PreparedAgent,
    options: Options,
    *,
    asker: Asker | None = None,
    stream: bool = False,
) -> Batch:
    limits = limits_for_agent(context, agent.snapshot, options)
    submission = make_submission(context, questions, agent, options, asker)
    context.servers.check_redis()
    release_jobs_of_dead_workers(context)
    with context.servers.transaction() as connection:
        staged = stage(connection, submission, context.redactor)
        if confirm := options.get("confirm"):
            require_confirmation(confirm, estimate(connection, submission, staged))
        stored = _store(context, actor, connection, submission, staged, limits, stream)
        if "max_cost" in limits:
            check_priced(context.prices, agent.snapshot, stored.batch)
    if stored.is_continued or not asker:  # A new batch is no news to someone who asks one question.
        for note in (*questions.notes, stored.summary):
            context.say(note)
    make_first_key(context)  # Workers on this machine need the key to seal the batch.
    wake_workers(context, stored.batch.number)
    return stored.batch


def submit_question(
    context: Context, actor: Actor, connection: Connection, agent: PreparedAgent, question: str, row: Mapping[str, Any]
) -> Job:
    """Makes a new batch of one new job, in the caller's transaction. The caller wakes a worker."""
    submission = Submission(read_one_question(question, row), agent)
    staged = stage(connection, submission, context.redactor)
    stored = _store(context, actor, connection, submission, staged, limits={}, stream=False)
    [job] = listing.read_jobs(connection, Selection(batches=[stored.batch.number]))
    return job


def make_submission(
    context: Context, questions: Questions, agent: PreparedAgent, options: Options, asker: Asker | None = None
) -> Submission:
    return Submission(
        questions,
        agent,
        source=context.redactor.text(str(questions.path)) if questions.path else None,
        name=options.get("name"),
        fresh=options.get("fresh", False),
        reuse=options.get("reuse", False),
        allow_duplicates=options.get("allow_duplicates", False),
        asker=asker,
    )


def estimate(
    connection: Connection, submission: Submission, staged: StagedRows, covered_by: Sequence[str] = STATUSES
) -> Estimate:
    """Estimates the staged questions that have no earlier job with one of the statuses in `covered_by`."""
    agent = submission.agent.snapshot
    mean_length = staged.characters // staged.count
    earlier = choose_batch(connection, submission).earlier
    if not earlier:
        return Estimate(agent, staged.count, mean_length)
    jobs = submitting.count_uncovered(connection, earlier.id, covered_by)
    [batch] = batches.read(connection, earlier.id)
    return Estimate(agent, jobs, mean_length, batch, submitting.usual_job(connection, earlier.id))


def _store(
    context: Context,
    actor: Actor,
    connection: Connection,
    submission: Submission,
    staged: StagedRows,
    limits: Limits,
    stream: bool,
) -> _Stored:
    lock_out_other_submissions(connection, submission)
    choice = choose_batch(connection, submission)
    columns = {
        "source": submission.source,
        "source_digest": submission.questions.digest,
        "stream": stream,
        "layout": context.redactor.value(submission.questions.layout),
        **limits,
    }
    if choice.earlier:
        number = choice.earlier.id
        submitting.change_batch(connection, number, project=submission.project, **columns)
    else:
        number = create_batch(connection, actor, submission.agent, submission.name, **columns)
    is_continued = choice.earlier is not None
    merge = submitting.merge(connection, number, staged.count, date.today(), is_new=not is_continued)
    act = Submitted(actor.name, details=_act_details(submission, merge, limits))
    batches.record(connection, number, act, context.redactor)
    [batch] = batches.read(connection, number)
    return _Stored(batch, is_continued, choice.note + _summary(batch, merge, is_continued))


def _act_details(submission: Submission, merge: submitting.Merge, limits: Limits) -> dict[str, Any]:
    details = {
        "source": submission.source,
        "source_digest": submission.questions.digest,
        "snapshot": submission.agent.snapshot.digest,
        "version": version("reactq"),
        "rows": merge.rows,
        "added": merge.added,
        "dropped": merge.dropped,
        **limits,
        **submission.agent.origin.details,
        "recipe": submission.questions.recipe,
    }
    if submission.is_new_work:
        details["fresh"] = True
    if submission.asker:
        details["asker"] = submission.asker
    return details


def _summary(batch: Batch, merge: submitting.Merge, is_continued: bool) -> str:
    title = f"{batch.id} ({batch.name})" if batch.name else batch.id
    size = "1 question" if merge.rows == 1 else f"{merge.rows:,} questions"
    if not is_continued:
        return f"New batch {title}: {size} for {batch.model}."
    counts = f"{size}, {batch.counts['answered']:,} already answered, {merge.added:,} new"
    if merge.dropped:
        counts += f", {merge.dropped:,} left out this time (any answers are kept)"
    return f"Continuing batch {title}: {counts}."
