"""Whether staged questions continue an earlier batch, start a new one, or are refused."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from ..agent.changes import changes
from ..agent.snapshot import Snapshot
from ..errors import InputError, Unreadable
from ..files import Questions
from ..models import batches
from ..models.database import Lock, lock
from ..models.intake import repeats, submitting
from ..models.records import Row, batch_label
from . import refusals
from .askers import Asker, has_given_up
from .origin import Origin

STALE_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class Identity:
    """How to tell whether these questions continue an earlier batch."""

    name: str | None = None
    fresh: bool = False  # start over, whatever came before
    reuse: bool = False  # keep answers that are over a day old, or from another server
    allow_duplicates: bool = False  # equal rows may each have their side effects
    asker: Asker | None = None  # of a single question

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
        self,
        connection: Connection,
        questions: Questions,
        agent: Snapshot,
        identity: Identity,
        origin: Origin,
        source: str | None,
    ) -> None:
        """`source` is the path of the questions' file, as it is stored."""
        self._connection = connection
        self._questions = questions
        self._agent = agent
        self._identity = identity
        self._origin = origin
        self._source = source
        self.is_fresh = identity.fresh or bool(identity.asker) or not questions.digest  # as each `ask` or list is
        self._is_guarded = agent.has_side_effects and not self.is_fresh

    def choose(self) -> tuple[Row | None, str]:
        """The batch to continue, if any, and what the user should know about that choice."""
        earlier, note = self._find_batch()
        number = earlier.id if earlier else 0
        self._refuse_repeats(number, note)
        acts_outside = any(tool.acts_outside for tool in self._agent.all_tools)
        if acts_outside and not self._identity.allow_duplicates and not self._identity.asker:
            refusals.refuse_duplicates(self._connection, number, self._questions.place)
            if erased_from := number or self._wholly_erased_batch():
                refusals.refuse_erased(self._connection, erased_from, number, self._questions.place)
        if earlier and not self._identity.asker:
            is_edit = self._source and self._source == earlier.source
            is_other_work = not is_edit and not submitting.shares_a_question(self._connection, number)
            refusals.refuse_stranding(self._connection, number, self._agent.has_side_effects, is_other_work)
        return earlier, note

    def _wholly_erased_batch(self) -> int | None:
        """The newest batch of this path, if so much of it was erased that its file's digest went too."""
        if self.is_fresh or not self._source:
            return None
        found = submitting.earlier_batches(
            self._connection, self._origin.project, None, self._source, self._questions.digest
        )
        return found[0].id if found and found[0].source_digest is None else None

    def _refuse_repeats(self, continued: int, note: str) -> None:
        columns, recipe = self._questions.layout["columns"], self._questions.recipe
        project = self._origin.project
        newcomers = repeats.Newcomers(project, self._agent, columns, recipe, continued)
        if self._is_guarded:
            refusals.refuse_repeats(repeats.in_other_batches(self._connection, newcomers), project, note)
        if continued and self._agent.has_side_effects:
            refusals.refuse_repeats(repeats.among_replaced(self._connection, newcomers), project, note)

    def take_turn(self) -> None:
        """Hold other commands off until this transaction ends, so that two with one file make one batch."""
        if self._is_guarded:
            repeats.take_turn(self._connection)
        if self._identity.name or self._questions.digest:
            lock(self._connection, Lock.SUBMIT, self._identity.name or self._agent.digest)

    def _find_batch(self) -> tuple[Row | None, str]:
        connection, identity, project = self._connection, self._identity, self._origin.project
        found = submitting.earlier_batches(connection, project, identity.name, self._source, self._questions.digest)
        if any(each.source_digest == submitting.CONVERSATION for each in found):
            raise InputError(f"{identity.name} is a conversation. Choose another --name.")
        if identity.asker:
            return next(filter(self._was_cut_short, found[:1]), None), ""
        if not identity.name:  # a path may have been reused for other questions altogether
            found = [each for each in found if submitting.shares_a_question(connection, each.id)]
        if not found:
            return None, ""
        if identity.fresh:
            return None, f"Starting over; {batch_label(found[0].id)} is kept as it is. "
        same_agent = list(filter(self._has_same_agent, found))
        for earlier in same_agent:
            if not self._moved_servers(earlier):
                return earlier, self._note_on_age(earlier)
        if same_agent:
            return self._after_a_move(same_agent[0])
        return None, self._note_on_changes(found[0])

    def _was_cut_short(self, earlier: Row) -> bool:
        [batch] = batches.read(self._connection, earlier.id)
        if batch.finished == batch.jobs or not self._has_same_agent(earlier):
            return False
        return has_given_up(batches.last_submission(self._connection, earlier.id).get("asker"), batch.status)

    def _moved_servers(self, earlier: Row) -> list[str]:
        """A wrong address that is corrected before any reply has come is no move."""
        moved = self._origin.moved_since(batches.last_submission(self._connection, earlier.id))
        return moved if moved and batches.read(self._connection, earlier.id)[0].model_calls else []

    def _after_a_move(self, earlier: Row) -> tuple[Row | None, str]:
        label = batch_label(earlier.id)
        move = f"The address of {refusals.some(self._moved_servers(earlier))} has changed since {label}"
        if self._identity.reuse:
            return earlier, f"{move}, whose answers are kept. "
        if self._identity.name or self._is_unfinished(earlier):
            raise InputError(f"{move}. Pass --reuse to keep what the old server gave, or --fresh to start over.")
        return None, f"{move}, so its answers are not reused. "

    def _note_on_changes(self, earlier: Row) -> str:
        name = self._identity.name
        try:
            changed = "; ".join(changes(batches.snapshot(self._connection, earlier.snapshot), self._agent))
        except Unreadable:
            changed = "the old one cannot be read"
        if name:
            self._refuse_repeats(0, f"The agent has changed since {name} ({changed}). ")
            raise InputError(
                f"The agent has changed since {name} was submitted ({changed}), so its answers cannot be "
                "reused. Undo the change, choose another --name, or pass --fresh to start over."
            )
        return f"The agent has changed since {batch_label(earlier.id)} ({changed}), so its answers are not reused. "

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
