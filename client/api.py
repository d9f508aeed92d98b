"""The client. Batches, reading and steering are in its base classes; single questions and conversations are here."""

import contextlib
import hashlib
from collections.abc import AsyncIterator, Callable, Generator, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Unpack

from .. import files
from ..config.settings import check_keywords
from ..errors import InputError
from ..models import batches
from ..models.intake import submitting
from ..models.records import Job, batch_number
from ..operations import askers
from ..operations.options import AgentOptions, Options
from .base import JobRef
from .conversation import Conversation
from .erasing import Erasing
from .rerunning import Rerunning
from .steering import Steering
from .understanding import Understanding

if TYPE_CHECKING:
    from .streaming import Event

ASK_PRIORITY = 1000  # someone is waiting for it


class Client(Rerunning, Steering, Erasing, Understanding):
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
        check_keywords(options, AgentOptions.__annotations__)
        if not isinstance(question, str):
            raise InputError(f"A question is text, not {question!r:.80}. `run` takes several.")
        if not question.strip():
            raise InputError("The question is empty.")
        fields = {**row, "question": question}
        found = files.read_questions([fields], files.ReadOptions(column="question"))
        found.digest = hashlib.sha256(ascii(self.redactor.value(fields)).encode()).hexdigest()
        agent, origin, settings = self._prepare(options, fleet)
        with askers.present() as asker:
            batch = self._submit(found, agent, origin, Options(**_urgent(options)), asker=asker, stream=stream)
            with self._working_on(batch, settings):
                [job] = self.jobs(batch)
                yield job

    def stream(
        self,
        question: str,
        *,
        row: Mapping[str, Any] = {},
        fleet: bool = False,
        on_idle: Callable[[], object] | None = None,
        **options: Unpack[AgentOptions],
    ) -> Generator["Event"]:
        """Like `ask`, but yields the words of each reply as they come, and each step once it is committed."""
        with self.asking(question, row=row, fleet=fleet, stream=True, **options) as job:
            yield from self.watch(job, on_idle=on_idle)

    def astream(self, question: str, **options: Any) -> AsyncIterator["Event"]:
        """`stream`, for `async for`."""
        from .streaming import in_background

        return in_background(lambda on_idle: self.stream(question, on_idle=on_idle, **options))

    def watch(self, job: JobRef, after: int = 0, on_idle: Callable[[], object] | None = None) -> Iterator["Event"]:
        """Any job's events, until it finishes or needs a person. Only those of `ask` and `chat` come word by word."""
        from .streaming import watch  # it needs Redis's client, which is slow to import

        found = self.job(job)

        def look_around() -> None:
            if own := self._own_workers.get(batch_number(found.batch)):
                own.check()
            if on_idle:
                on_idle()

        yield from watch(self, found.id, after, look_around)
        self._seal_if_settled(self._number(found.batch))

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
        check_keywords(options, AgentOptions.__annotations__)
        agent, origin, settings = self._prepare(options, fleet)
        self.servers.check_redis()
        earlier = None
        if name:
            earlier = self.servers.run(batches.find, name, self.settings.project)
        elif resume:
            earlier = self.servers.run(submitting.newest_conversation, self.settings.project)
        if resume and earlier is None:
            raise InputError("There is no such conversation to pick up. `reactq batches` lists them.")
        values = self._limits(agent, _urgent(options)) | {"stream": stream}
        conversation = Conversation(self, agent, origin, earlier, name if earlier is None else None, row, values)
        conversation.resources.enter_context(self._working_on(self.batch(conversation.id), settings))
        return conversation


def _urgent(options: AgentOptions) -> AgentOptions:
    return options if options.get("priority") is not None else options | {"priority": ASK_PRIORITY}
