"""The client. Batches, reading and steering are in its base classes; single questions and conversations are here."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping
from typing import Any, Unpack

from ..errors import InputError
from ..models import batches, submitting
from ..models.records import Job
from . import files
from .conversation import Conversation
from .options import AgentOptions, Options
from .running import Running
from .steering import Steering
from .understanding import Understanding

ASK_PRIORITY = 1000  # someone is waiting for it


class Client(Running, Steering, Understanding):
    """All that the command line does. It is synchronous, and starts no event loop in the calling process."""

    def ask(
        self, question: str, *, row: Mapping[str, Any] = {}, fleet: bool = False, **options: Unpack[AgentOptions]
    ) -> Job:
        """Run one question. Asking again starts afresh, unless the last time was cut short."""
        with self.asking(question, row=row, fleet=fleet, **options) as job:
            self.wait(job.batch)
        return self.job(job)

    @contextlib.contextmanager
    def asking(
        self,
        question: str,
        *,
        row: Mapping[str, Any] = {},
        fleet: bool = False,
        stream: bool = False,
        **options: Unpack[AgentOptions],
    ) -> Iterator[Job]:
        """Submit one question, and work on it for as long as the `with` block lasts. `row` is what tools can read."""
        if not question.strip():
            raise InputError("The question is empty.")
        fields = {**row, "question": question}
        found = files.read_questions([fields], files.ReadOptions(column="question"))
        found.digest = hashlib.sha256(ascii(self.redactor.value(fields)).encode()).hexdigest()
        agent, settings = self._agent(options, fleet)
        batch = self._submit(found, agent, Options(**_urgent(options)), asked=True, stream=stream)
        with self._working_on(batch, settings):
            [job] = self.jobs(batch)
            yield job

    def chat(
        self,
        name: str | None = None,
        *,
        resume: bool = False,
        row: Mapping[str, Any] = {},
        fleet: bool = False,
        stream: bool = False,
        **options: Unpack[AgentOptions],
    ) -> Conversation:
        """Start a conversation, or pick up the one with this name or id, or with `resume` the newest."""
        agent, settings = self._agent(options, fleet)
        self.servers.check_redis()
        earlier = self.servers.run(batches.find, name) if name else None
        if resume and earlier is None and (name or not (earlier := self.servers.run(submitting.newest_conversation))):
            raise InputError("There is no such conversation to pick up. `reactq batches` lists them.")
        values = self._limits(agent, _urgent(options)) | {"stream": stream}
        conversation = Conversation(self, agent, earlier, name if earlier is None else None, row, values)
        conversation.resources.enter_context(self._working_on(self.batch(conversation.id), settings))
        return conversation


def _urgent(options: AgentOptions) -> AgentOptions:
    return options if options.get("priority") is not None else options | {"priority": ASK_PRIORITY}
