"""A conversation: a batch to which each turn adds a job that continues the one before."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import Connection

from ..agent.snapshot import Snapshot
from ..errors import InputError
from ..models import batches
from ..models.intake import submitting
from ..models.reading import listing
from ..models.records import FINISHED, Job, batch_label
from ..models.retention import copies
from ..operations.continuing import check_name
from ..operations.origin import Origin
from ..operations.submitting import change_limits, start_batch, tool_inputs, who
from ..trail.steps import Cleared, Submitted

if TYPE_CHECKING:
    from .api import Client
    from .streaming import Event

LONGEST_TURN = 1_000_000


class Conversation:
    """Use it in a `with` block, which its workers last for. `Client.chat` opens one."""

    def __init__(
        self,
        client: "Client",
        agent: Snapshot,
        origin: Origin,
        earlier: int | None,
        name: str | None,
        row: Mapping[str, Any],
        values: dict[str, Any],
    ) -> None:
        check_name(name)
        self._client = client
        self._origin = origin
        self._inputs = client.redactor.value(tool_inputs(agent.row_columns, dict(row)))
        self.resources = contextlib.ExitStack()
        self.number = client.servers.run(self._open, agent, earlier, name, values)
        self.id = batch_label(self.number)

    def _open(
        self, connection: Connection, agent: Snapshot, earlier: int | None, name: str | None, values: dict[str, Any]
    ) -> int:
        follows = None
        if earlier is not None:
            batch = batches.lock(connection, earlier)
            if batch.source_digest != submitting.CONVERSATION:
                raise InputError(f"{batch_label(earlier)} is not a conversation.")
            if batch.project not in (None, self._origin.project):
                raise InputError(f"{batch_label(earlier)} is a conversation of another project, {batch.project}.")
            if batches.is_same_agent(connection, batch.snapshot, agent):
                limits = dict(values)
                submitting.change_batch(connection, earlier, stream=limits.pop("stream"))
                change_limits(connection, earlier, limits, self._client.redactor)
                return earlier
            # A batch has one agent, so the conversation moves to a new batch, and takes its name and history along.
            name, follows = batch.name, self._turn_to_continue(connection, earlier)
        shape = {"source_digest": submitting.CONVERSATION, "layout": {"columns": ["question", *self._inputs]}}
        number = start_batch(connection, agent, name, self._origin, **shape, **values)
        act = Submitted(who(), details={"snapshot": agent.digest, "follows": follows} | self._origin.details)
        batches.record(connection, number, act, self._client.redactor)
        return number

    def _turn_to_continue(self, connection: Connection, number: int) -> int | None:
        last, acts = submitting.last_turn(connection, number), listing.read_acts(connection, number)
        if last and last.status not in FINISHED:
            raise InputError(f"The last turn, job {last.id}, is still {last.status}. Finish or cancel it first.")
        latest = last.id if last else acts[0]["details"]["follows"]
        cleared_after = {act["details"]["after"] for act in acts if act["kind"] == "cleared"}
        # A turn may have been retried since it was cleared away.
        return None if latest and cleared_after & copies.with_parts(connection, latest) else latest

    def unfinished_turn(self) -> Job | None:
        last = self._client.servers.run(submitting.last_turn, self.number)
        return self._client.job(last.id) if last and last.status not in FINISHED else None

    def send(self, text: str) -> Job:
        """Queue a turn, and return at once."""
        if not 0 < len(text.strip()) <= LONGEST_TURN:
            raise InputError(f"A turn takes 1 to {LONGEST_TURN:,} characters.")
        client = self._client

        def add(connection: Connection) -> int:
            batches.lock(connection, self.number)
            continues = self._turn_to_continue(connection, self.number)
            return submitting.add_turn(connection, self.number, client.redactor.text(text), self._inputs, continues)

        job = client.job(client.servers.run(add))
        client.wake_workers(self.number)
        return job

    def say(self, text: str) -> Job:
        """Take a turn, and return it once it has finished or needs a person."""
        job = self.send(text)
        self._client.wait(self.id)
        return self._client.job(job)

    def stream(self, text: str) -> Iterator["Event"]:
        """Take a turn, and yield its events. Open the conversation with `stream=True` to get them word by word."""
        return self._client.watch(self.send(text))

    def clear(self) -> None:
        """Later turns start afresh. The trails of earlier ones stay."""

        def record(connection: Connection) -> None:
            batches.lock(connection, self.number)
            act = Cleared(who(), details={"after": self._turn_to_continue(connection, self.number)})
            batches.record(connection, self.number, act, self._client.redactor)

        self._client.servers.run(record)
        self._client.wait(self.id)  # which seals the act

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self.resources.__exit__(*error)
