"""The client: submitting questions, and running workers on them. Reading and steering are in its base classes."""

import contextlib
import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass, fields
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict, Unpack

from ..agent.snapshot import Protocol, Snapshot
from ..config import Settings
from ..errors import InputError
from ..models import batches, workers
from ..models.records import Batch, Job
from ..tools.loading import configured_tools
from ..trail.steps import Resumed
from . import files
from .agents import build_snapshot, check_providers
from .base import BatchRef
from .estimates import NO_WORKER, Estimate, check_priced
from .inspecting import Inspecting
from .servers import DatabaseAway
from .steering import Steering
from .submitting import Identity, Limits, Submission, who
from .workers import DEFAULT_CONCURRENCY, Workers, default_processes

ASK_PRIORITY = 1000  # someone is waiting for it
SMALL_BATCH = 50  # one process starts sooner than several
Progress = Callable[[Batch], None]


class Options(TypedDict, total=False):
    """Each has the meaning of the command line's flag of the same name."""

    agent: str
    model: str | None
    protocol: Protocol | None
    tools: list[str] | None
    max_steps: int | None
    name: str | None
    fresh: bool
    reuse: bool
    priority: int | None
    max_cost: Decimal | float | str | None
    token_budget: int | None
    column: str | None
    template: str | None
    sheet: str | None
    encoding: str | None
    format: str | None
    limit: int | None
    sample: int | None
    seed: int
    confirm: Callable[[Estimate], None] | None  # shown the size of the work before it is submitted; raise to stop it


@dataclass(frozen=True)
class Preview:
    first_questions: list[str]
    questions: int
    tokens: int
    cost: Decimal | None
    currency: str
    model: str


def _pick(kind: Any, options: Options) -> Any:
    return kind(**{each.name: options[each.name] for each in fields(kind) if each.name in options})


class Client(Inspecting, Steering):
    """All that the command line does. It is synchronous, and starts no event loop in the calling process."""

    def submit(self, questions: Any, **options: Unpack[Options]) -> Batch:
        """Queue a file's path, a list, an iterator or a data frame of questions for the running workers."""
        _, agent = self._agent(options)
        return self._submit(files.read_questions(questions, _pick(files.ReadOptions, options)), agent, options)

    def preview(self, questions: Any, **options: Unpack[Options]) -> Preview:
        """Read all the questions, and say roughly what they would cost. Nothing is stored."""
        _, agent = self._agent(options)
        rest = (question for question, _ in files.read_questions(questions, _pick(files.ReadOptions, options)))
        first = list(islice(rest, 5))
        count, characters = len(first), sum(map(len, first))
        for question in rest:
            count, characters = count + 1, characters + len(question)
        estimate = Estimate(agent, count, characters // count)
        cost, first = estimate.cost(self.prices), self.redactor.value(first)
        return Preview(first, count, estimate.tokens, cost, self.settings.currency, str(agent.models[0]))

    def run(
        self,
        questions: Any,
        output: Path | str | None = None,
        *,
        processes: int | None = None,
        concurrency: int | None = None,
        fleet: bool = False,
        on_progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> Batch:
        """Submit, work until nothing more can be done, and write the results.

        Unless `fleet` leaves the work to running workers, it starts its own, which serve only this batch.
        """
        found = files.read_questions(questions, _pick(files.ReadOptions, options))
        if output not in (None, "-"):
            files.check_destination(Path(output).expanduser(), found.path)
        batch, settings = self._prepare(found, options, fleet)
        try:
            return self._work_on(batch, None if fleet else settings, processes, concurrency, on_progress)
        finally:
            if output is not None and (path := self.export(batch, output)):
                self._say(f"Results are in {path}.")

    def ask(
        self, question: str, *, fleet: bool = False, on_progress: Progress | None = None, **options: Unpack[Options]
    ) -> Job:
        """Run one question. Asking again starts afresh, unless the last time was cut short."""
        if not question.strip():
            raise InputError("The question is empty.")
        found = files.read_questions([question])
        found.digest = hashlib.sha256(ascii(self.redactor.text(question)).encode()).hexdigest()
        if options.get("priority") is None:
            options["priority"] = ASK_PRIORITY
        batch, settings = self._prepare(found, options, fleet, only_if_unfinished=True)
        self._work_on(batch, None if fleet else settings, 1, None, on_progress)
        return list(self.jobs(batch))[0]  # noqa: RUF015 - the stream is read to its end

    def wait(self, batch: BatchRef, timeout: float | None = None, on_progress: Progress | None = None) -> Batch:
        """Return once the batch has finished or needs a person, or raise TimeoutError. Outlasts a Postgres restart."""
        batch, began, away = self.batch(batch), time.monotonic(), False
        while True:
            try:
                batch, away = self.status(batch), False
                if on_progress:
                    on_progress(batch)
                if batch.settled:
                    return batch
            except DatabaseAway as error:
                if not away:
                    self._say(f"{error} Waiting for it to come back.")
                away = True
            waited = time.monotonic() - began
            if timeout is not None and waited >= timeout:
                raise TimeoutError(f"{batch.id} has not finished after {timeout:g} s.")
            time.sleep(min(0.02 + waited / 40, 0.5))

    def workers(
        self, batch: BatchRef | None = None, *, processes: int | None = None, concurrency: int | None = None
    ) -> Workers:
        """Start workers for one batch, or for all. Use the result in a `with` block."""
        configured_tools(self.settings)  # a tool that cannot load is reported here, and not in each process
        self.servers.run(workers.sweep)
        self.servers.check_redis()
        return self._start_workers(
            self.settings, None if batch is None else self._number(batch), processes, concurrency
        )

    def _start_workers(
        self, settings: Settings, only_batch: int | None, processes: int | None, concurrency: int | None
    ) -> Workers:
        if min(1 if processes is None else processes, 1 if concurrency is None else concurrency) < 1:
            raise InputError("processes and concurrency take a number of 1 or more.")
        urls = {"database_url": self.servers.database_url, "redis_url": self.servers.redis_url}
        sizes = processes or default_processes(), concurrency or DEFAULT_CONCURRENCY
        return Workers(settings.model_copy(update=urls), *sizes, only_batch, self._say)

    def _agent(self, options: Options) -> tuple[Settings, Snapshot]:
        for unknown in options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected option {unknown!r}")
        name = options.get("agent", "default")
        changes = {key: options.get(key) for key in ("model", "protocol", "tools", "max_steps")}
        settings = self.settings.with_agent(name, **changes)
        # Its own workers need this agent alone, so another agent's broken tool is no obstacle.
        return settings.model_copy(update={"agents": {name: settings.agents[name]}}), build_snapshot(
            settings, name, self.redactor
        )

    def _prepare(
        self, questions: files.Questions, options: Options, fleet: bool, **identity: bool
    ) -> tuple[Batch, Settings]:
        """Check all that can be checked before anything is submitted, then submit."""
        settings, agent = self._agent(options)
        if not fleet:
            check_providers(settings, agent, self._say)
        return self._submit(questions, agent, options, **identity), settings

    def _submit(
        self, questions: files.Questions, agent: Snapshot, options: Options, only_if_unfinished: bool = False
    ) -> Batch:
        limits = _pick(Limits, options).given()
        identity = Identity(
            options.get("name"), options.get("fresh", False), options.get("reuse", False), only_if_unfinished
        )
        if "max_cost" in limits:
            check_priced(self.prices, agent)
        self.servers.check_redis()
        with self.servers.transaction() as connection:
            submission = Submission(connection, questions, agent, identity, self.redactor)
            if confirm := options.get("confirm"):
                confirm(submission.estimate())
            batch, summary = submission.commit_to_batch(limits, self.settings.currency)
            if "max_cost" in limits:
                check_priced(self.prices, agent, batch)
        for note in (*questions.notes, summary):
            self._say(note)
        self._wake_workers(batch.number)
        return batch

    def _work_on(
        self,
        batch: Batch,
        settings: Settings | None,
        processes: int | None,
        concurrency: int | None,
        on_progress: Progress | None,
    ) -> Batch:
        """Wait for a batch, with workers of its own if their settings are given."""
        self.servers.run(workers.sweep)  # a killed run's jobs are free at once
        batch = self.batch(batch)
        to_do = batch.jobs - batch.finished - batch.counts["waiting"]
        with contextlib.ExitStack() as stack:
            own = None
            if settings and to_do:
                few = 1 if to_do <= SMALL_BATCH else None
                own = stack.enter_context(self._start_workers(settings, batch.number, processes or few, concurrency))
            if batch.paused:
                self._resume_with(own, batch)

            def look(status: Batch) -> None:
                if own:
                    own.check()
                if own and NO_WORKER in status.waiting_for:  # they are starting
                    status.waiting_for.remove(NO_WORKER)
                if on_progress:
                    on_progress(status)

            return self.wait(batch, on_progress=look)

    def _resume_with(self, own: Workers | None, batch: Batch) -> None:
        # Once its own workers are known, a worker elsewhere with a bad key cannot pause the batch again.
        while own and not any(map(own.has, self.live_workers())):
            own.check()
            time.sleep(0.05)
        self.servers.run(batches.resume, batch.number, Resumed(who(), "The batch was run again."), self.redactor)
        self._wake_workers(batch.number)
