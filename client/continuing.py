"""Whether staged questions continue an earlier batch, start a new one, or are refused."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from ..agent.snapshot import Snapshot
from ..errors import InputError
from ..models import batches, repeats, submitting
from ..models.database import Lock, lock
from ..models.records import Row, batch_label

STALE_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class Identity:
    """How to tell whether these questions continue an earlier batch."""

    name: str | None = None
    fresh: bool = False  # start over, whatever came before
    reuse: bool = False  # keep answers that are over a day old
    only_if_unfinished: bool = False

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.fresh and self.reuse:
            raise InputError("--fresh and --reuse contradict each other.")


def check_name(name: str | None) -> None:
    if name is not None and (not name.strip() or not name.isprintable() or len(name) > 200):
        raise InputError("A batch's name takes 1 to 200 printable characters.")
    if name and batches.LOOKS_LIKE_AN_ID.fullmatch(name):
        raise InputError(f"{name!r} looks like an id. Choose a name such as batch-{name}.")


class EarlierBatches:
    def __init__(
        self, connection: Connection, agent: Snapshot, identity: Identity, source: str | None, digest: str | None
    ) -> None:
        """`source` and `digest` are the path and the content of the questions' file, if they have one."""
        self._connection = connection
        self._agent = agent
        self._identity = identity
        self._source = source
        self._digest = digest
        self.is_fresh = identity.fresh or identity.only_if_unfinished or not digest  # as each `ask` or list is
        self._is_guarded = agent.has_side_effects and not self.is_fresh

    def choose(self) -> tuple[Row | None, str]:
        """The batch to continue, if any, and what the user should know about that choice."""
        earlier, note = self._find_batch()
        self._refuse_repeats(earlier.id if earlier else None, note)
        return earlier, note

    def _refuse_repeats(self, continued: int | None, note: str) -> None:
        found = repeats.among_staged(self._connection, self._agent, continued) if self._is_guarded else []
        if acted := [repeat for repeat in found if repeat.has_acted]:
            numbers, first = sorted({number for repeat in acted for number in repeat.askers}), acted[0]
            which = ", ".join(map(str, numbers[:10])) + f" and {len(numbers) - 10:,} more" * (len(numbers) > 10)
            raise InputError(
                f"{note}Some of these questions (number {which}) have had side effects in {first.batch} (see job "
                f"{first.job}), which new jobs would repeat. Leave those rows out; or `reactq fork {first.batch}`, "
                "which runs its rows again and repeats none unasked; or pass --fresh to repeat them."
            )
        if found:
            raise InputError(
                f"{note}{found[0].batch} has yet to finish some of these questions, so their side effects could "
                f"happen twice. `reactq cancel {found[0].batch}` first, or pass --fresh to have both batches act."
            )

    def take_turn(self) -> None:
        """Hold other commands off until this transaction ends, so that two with one file make one batch."""
        if self._is_guarded:
            repeats.take_turn(self._connection)
        if self._identity.name or self._digest:
            lock(self._connection, Lock.SUBMIT, self._identity.name or self._agent.digest)

    def _find_batch(self) -> tuple[Row | None, str]:
        connection, identity = self._connection, self._identity
        found = submitting.earlier_batches(connection, identity.name, self._source, self._digest)
        if any(each.source_digest == submitting.CONVERSATION for each in found):
            raise InputError(f"{identity.name} is a conversation. Choose another --name.")
        if identity.only_if_unfinished:
            found = [each for each in found[:1] if self._is_unfinished(each) and self._has_same_agent(each)]
        elif not identity.name:  # a path may have been reused for other questions altogether
            found = [each for each in found if submitting.shares_a_question(connection, each.id)]
        if not found:
            return None, ""
        newest = batch_label(found[0].id)
        if identity.fresh:
            return None, f"Starting over; {newest} is kept as it is. "
        same_agent = next((each for each in found if self._has_same_agent(each)), None)
        if same_agent:
            return same_agent, self._note_on_age(same_agent)
        old_agent = batches.snapshot(connection, found[0].snapshot)
        changes = "; ".join(self._agent.differences(old_agent))
        if identity.name:
            self._refuse_repeats(None, f"The agent has changed since {identity.name} ({changes}). ")
            raise InputError(
                f"The agent has changed since {identity.name} was submitted ({changes}), so its answers cannot be "
                "reused. Undo the change, choose another --name, or pass --fresh to start over."
            )
        return None, f"The agent has changed since {newest} ({changes}), so its answers are not reused. "

    def _has_same_agent(self, earlier: Row) -> bool:
        return batches.is_same_agent(self._connection, earlier.snapshot, self._agent)

    def _is_unfinished(self, earlier: Row) -> bool:
        [batch] = batches.read(self._connection, earlier.id)
        return batch.finished < batch.jobs

    def _note_on_age(self, earlier: Row) -> str:
        oldest = submitting.oldest_reusable_answer(self._connection, earlier.id)
        if not oldest or datetime.now(UTC) - oldest < STALE_AFTER:
            return ""
        age = f"{batch_label(earlier.id)} has answers from {oldest.astimezone():%Y-%m-%d %H:%M}, over a day old."
        if self._identity.reuse or self._is_unfinished(earlier):  # a long batch must survive its restarts
            return f"{age} They are kept; --fresh would start over. "
        raise InputError(f"{age} Pass --reuse to keep them, or --fresh to pay for new ones.")
