"""Refuses a submission that would repeat a side effect, or strand a job.

`continued` is the number of the batch that the staged rows would join, or `repeats.NO_BATCH`.
"""

from sqlalchemy import Connection

from ...errors import Conflict, InputError
from ...models import batches
from ...models.intake import repeats, submitting
from ...models.records import Row
from ..phrases import MOST_NAMED, first_few
from .submission import Submission


def refuse_repeats(connection: Connection, submission: Submission, continued: int, note: str) -> None:
    """`note` is what the user was to be told about the choice of a batch. It opens the error."""
    agent = submission.agent.snapshot
    questions = submission.questions
    new = repeats.NewQuestions(submission.project, agent, questions.layout["columns"], questions.recipe, continued)
    if submission.must_not_repeat_other_batches:
        _refuse_any(repeats.in_other_batches(connection, new), submission.project, note)
    if continued != repeats.NO_BATCH and agent.has_side_effects:
        _refuse_any(repeats.among_replaced(connection, new), submission.project, note)


def _refuse_any(found: list[repeats.Repeat], project: str, note: str) -> None:
    if not found:
        return
    acted = [repeat for repeat in found if repeat.has_acted]
    if not acted:
        raise Conflict(
            f"{note}{found[0].batch} has yet to finish some of these questions, so their side effects could "
            f"happen twice. `reactq cancel {found[0].batch}` first, or pass --fresh to have both batches act."
        )
    first = acted[0]
    numbers = first_few(sorted({number for repeat in acted for number in repeat.newcomers}))
    fact = f"Some of these questions (number {numbers}) have had side effects in {first.batch} (see job {first.job})"
    if first.project not in (None, project):
        raise Conflict(
            f"{note}{fact}, with the same tools, in the project {first.project}. If this is that "
            "project, moved or copied, set `project` to that in reactq.toml. If not, pass --fresh."
        )
    raise Conflict(
        f"{note}{fact}, which new jobs would repeat. Leave those rows out, or undo the change to their wording; "
        f"or `reactq fork {first.batch}`, which runs its rows again and repeats none unasked; or pass --fresh to "
        "repeat them."
    )


def refuse_duplicates(connection: Connection, submission: Submission, continued: int) -> None:
    groups = repeats.duplicates(connection, continued)
    if not groups:
        return
    named = "; ".join(_places(submission, group[:MOST_NAMED]) for group in groups[:MOST_NAMED])
    if len(groups) > MOST_NAMED:
        named += f"; and {len(groups) - MOST_NAMED:,} more such groups"
    raise InputError(
        f"Some rows give the agent the very same question ({named}), and each would have its side effects. "
        "Remove the duplicates, or pass --allow-duplicates if they are meant."
    )


def refuse_erased(connection: Connection, submission: Submission, continued: int) -> None:
    """Nothing of an erased row is left to know it by, so any row that has no job may be that row."""
    erased_from = _wholly_erased_batch(connection, submission) if continued == repeats.NO_BATCH else continued
    if erased_from is None:
        return
    erased_jobs = repeats.erased_that_acted(connection, erased_from)
    if not erased_jobs:
        return
    positions = repeats.new_rows(connection, continued)
    if not positions:
        return
    places = _places(submission, positions[:MOST_NAMED])
    if len(positions) > MOST_NAMED:
        places += f" and {len(positions) - MOST_NAMED:,} more"
    raise Conflict(
        f"Some rows ({places}) have no job, and may be those of erased jobs ({first_few(erased_jobs)}), whose side "
        "effects they would repeat. Remove the erased rows, and pass --allow-duplicates if any others are new."
    )


def _wholly_erased_batch(connection: Connection, submission: Submission) -> int | None:
    """Returns the newest batch of this path, if so much of it was erased that its file's digest went too."""
    if submission.is_new_work or not submission.source:
        return None
    found = submitting.earlier_batches(
        connection, submission.project, None, submission.source, submission.questions.digest
    )
    if found and found[0].source_digest is None:
        return found[0].id
    return None


def _places(submission: Submission, positions: list[int]) -> str:
    """Says where the rows are in their source. A position counts from 1."""
    return ", ".join(submission.questions.place(position - 1) for position in positions)


def refuse_stranding(connection: Connection, submission: Submission, earlier: Row) -> None:
    """A job that loses its row never runs, so a submission may not take a row from a job that matters."""
    stranded = submitting.unfinished_without_rows(connection, earlier.id)
    if not stranded:
        return
    [batch] = batches.read(connection, earlier.id)
    if batch.status == "running":
        raise Conflict(
            f"{batch.id} is running, and this would take {len(stranded):,} of its rows away. "
            "Wait for it, `reactq export` it as it stands, or pass --fresh for a separate batch."
        )
    is_same_file = submission.source is not None and submission.source == earlier.source
    is_other_work = not is_same_file and not submitting.shares_a_question(connection, earlier.id)
    if is_other_work and not batch.paused:  # Whoever submitted the earlier rows still expects their answers.
        ids = [job.id for job in stranded]
    else:
        has_side_effects = submission.agent.snapshot.has_side_effects
        ids = [job.id for job in stranded if job.status == "waiting" or (has_side_effects and job.length > 0)]
    if ids:
        raise Conflict(
            f"These rows would replace those of unfinished jobs in {batch.id} ({first_few(ids)}), which would then "
            f"never run. Include those rows too, let the jobs finish, `reactq cancel {ids[0]}` them, or use another "
            "--name."
        )
