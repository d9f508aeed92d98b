"""The conversation that `Client.chat` returns."""

import contextlib
from collections.abc import Iterator
from typing import Any, Self

from ..models.records import Job, batch_label
from ..operations import chatting
from ..operations.actor import Actor
from ..operations.context import Context
from ..operations.lookup import find_job, read_batch
from ..operations.running import wait
from ..operations.workers import working_on
from .streaming import Event, watch


class Conversation:
    """Use it in a `with` block. Its workers stop when the block ends."""

    def __init__(self, context: Context, actor: Actor, chat: chatting.OpenChat) -> None:
        self._context = context
        self._actor = actor
        self._chat = chat
        self.id = batch_label(chat.number)
        batch = read_batch(context, chat.number)
        self._workers = contextlib.ExitStack()
        self._workers.enter_context(working_on(context, actor, batch, chat.agent.worker_settings))

    def unfinished_turn(self) -> Job | None:
        return chatting.unfinished_turn(self._context, self._chat)

    def send(self, text: str) -> Job:
        """Queue a turn, and return at once."""
        return chatting.add_turn(self._context, self._chat, text)

    def say(self, text: str) -> Job:
        """Take a turn, and return it once it has finished or needs a person."""
        job = self.send(text)
        wait(self._context, self.id)
        return find_job(self._context, job)

    def stream(self, text: str) -> Iterator[Event]:
        """Take a turn, and yield its events. Open the conversation with `stream=True` to get them word by word."""
        return watch(self._context, self.send(text))

    def clear(self) -> None:
        """Make later turns start afresh. The trails of earlier ones stay."""
        chatting.clear_history(self._context, self._actor, self._chat)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._workers.__exit__(*error)
