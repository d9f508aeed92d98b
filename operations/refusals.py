"""The submissions that are refused because they would repeat a side effect, or strand a job."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from ..errors import InputError
from ..models import batches
from ..models.intake import repeats, submitting
from ..models.records import batch_label

MOST_NAMED = 10


def some(items: Sequence[object]) -> str:
    named = ", ".join(map(str, items[:MOST_NAMED]))
    return named if len(items) <= MOST_NAMED else f"{named} and {len(items) - MOST_NAMED:,} more"


def refuse_repeats(found: list[repeats.Repeat], project: str, note: str) -> None:
    """`note` is what the user was to be told about the choice of a batch."""
    if acted := [repeat for repeat in found if repeat.has_acted]:
        numbers, first = sorted({number for repeat in acted for number in repeat.askers}), acted[0]
        if first.project not in (None, project):
            raise InputError(
                f"{note}Some of these questions (number {some(numbers)}) have had side effects in {first.batch} (see "
                f"job {first.job}), with the same tools, in the project {first.project}. If this is that "
                "project, moved or copied, set `project` to that in reactq.toml. If not, pass --fresh."
            )
        raise InputError(
            f"{note}Some of these questions (number {some(numbers)}) have had side effects in {first.batch} (see job "
            f"{first.job}), which new jobs would repeat. Leave those rows out, or undo the change to their wording; "
            f"or `reactq fork {first.batch}`, which runs its rows again and repeats none unasked; or pass --fresh to "
            "repeat them."
        )
    if found:
        raise InputError(
            f"{note}{found[0].batch} has yet to finish some of these questions, so their side effects could "
            f"happen twice. `reactq cancel {found[0].batch}` first, or pass --fresh to have both batches act."
        )


def refuse_duplicates(connection: Connection, continued: int, place: Callable[[int], str]) -> None:
    """`place` says where in its source a question is, counting from 0."""
    if groups := repeats.duplicates(connection, continued):
        named = "; ".join(some([place(number - 1) for number in group[:MOST_NAMED]]) for group in groups[:MOST_NAMED])
        more = f"; and {len(groups) - MOST_NAMED:,} more such groups" if len(groups) > MOST_NAMED else ""
        raise InputError(
            f"Some rows give the agent the very same question ({named}{more}), and each would have its side effects. "
            "Remove the duplicates, or pass --allow-duplicates if they are meant."
        )


def refuse_erased(connection: Connection, erased_from: int, continued: int, place: Callable[[int], str]) -> None:
    """Nothing of an erased row is left to know it by, so any row that has no job may be that row."""
    jobs = repeats.erased_that_acted(connection, erased_from)
    if jobs and (rows := repeats.new_rows(connection, continued)):
        more = f" and {len(rows) - MOST_NAMED:,} more" if len(rows) > MOST_NAMED else ""
        places = some([place(number - 1) for number in rows[:MOST_NAMED]]) + more
        raise InputError(
            f"Some rows ({places}) have no job, and may be those of erased jobs ({some(jobs)}), whose side "
            "effects they would repeat. Remove the erased rows, and pass --allow-duplicates if any others are new."
        )


def refuse_stranding(connection: Connection, number: int, has_side_effects: bool, is_other_work: bool) -> None:
    """A job that loses its row does not run. `is_other_work` says that the staged rows replace all of the batch's."""
    if not (stranded := submitting.unfinished_without_rows(connection, number)):
        return
    [batch], label = batches.read(connection, number), batch_label(number)
    if batch.status == "running":
        raise InputError(
            f"{label} is running, and this would take {len(stranded):,} of its rows away. "
            "Wait for it, `reactq export` it as it stands, or pass --fresh for a separate batch."
        )
    is_awaited = is_other_work and not batch.paused
    if ids := [
        job.id for job in stranded if is_awaited or job.status == "waiting" or (has_side_effects and job.length)
    ]:
        raise InputError(
            f"These rows would replace those of unfinished jobs in {label} ({some(ids)}), which would then never run. "
            f"Include those rows too, let the jobs finish, `reactq cancel {ids[0]}` them, or use another --name."
        )
