"""The client's side of batches: submitting them, starting workers, and waiting."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from .. import files
from ..agent.snapshot import Snapshot
from ..config.settings import Settings, check_keywords
from ..errors import InputError, ReactqError
from ..models import batches
from ..models.queue import workers
from ..models.records import FINISHED, Batch
from ..operations.agents import build_snapshot, check_providers, team_of
from ..operations.answer_types import answer_schema
from ..operations.askers import Asker
from ..operations.continuing import Identity
from ..operations.estimates import check_priced
from ..operations.options import AgentOptions, Options, pick
from ..operations.origin import Origin
from ..operations.servers import DatabaseAway
from ..operations.submitting import Limits, Submission, who
from ..tools.loading import configured_tools
from ..tools.references import tool_reference
from ..trail.steps import Resumed
from ..worker.supervisor import DEFAULT_CONCURRENCY, Workers, default_processes
from .base import BatchRef, ask_leave
from .exporting import output_path
from .inspecting import Inspecting

SMALL_BATCH = 50  # one process starts sooner than several
Progress = Callable[[Batch], None]


@dataclass(frozen=True)
class Preview:
    first_questions: list[str]
    questions: int
    to_answer: int  # the others have finished jobs in `batch`
    batch: str | None  # that they would continue
    tokens: int
    cost: Decimal | None
    currency: str
    model: str
    is_measured: bool  # on that batch's answers so far; otherwise tokens and cost are a guess
    over_budget: bool


class Prepared(NamedTuple):
    """An agent as the options leave it."""

    agent: Snapshot
    origin: Origin
    settings: Settings | None  # for workers of its own, unless the fleet runs it


class Running(Inspecting):
    def submit(self, questions: Any, **options: Unpack[Options]) -> Batch:
        """Queue a file's path, a list, an iterator or a data frame of questions for the running workers."""
        found, options = self._read(questions, options)
        agent, origin, _ = self._prepare(options, fleet=True)
        return self._submit(found, agent, origin, options)

    def preview(self, questions: Any, **options: Unpack[Options]) -> Preview:
        """Say roughly what running the questions would cost, given any earlier batch. Nothing is stored."""
        found, options = self._read(questions, options)
        agent, origin, _ = self._prepare(options, fleet=True)
        limits = self._limits(agent, options)
        with self.servers.transaction() as connection:
            submission = Submission(connection, found, agent, pick(Identity, options), origin, self.redactor)
            estimate = submission.estimate(covered_by=FINISHED)
        for note in found.notes:
            self._say(note)
        return Preview(
            first_questions=submission.first_questions,
            questions=submission.count,
            to_answer=estimate.jobs,
            batch=estimate.batch and estimate.batch.id,
            tokens=estimate.tokens,
            cost=estimate.cost(self.prices),
            currency=self.settings.currency,
            model=str(agent.models[0]),
            is_measured=bool(estimate.usual_job),
            over_budget=estimate.is_over_budget(self.prices, limits),
        )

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
        found, options = self._read(questions, options)
        if path := output_path(output):
            files.check_destination(path, found.path)
        agent, origin, settings = self._prepare(options, fleet)
        batch = self._submit(found, agent, origin, options)
        return self._see_through(batch, settings, output, processes, concurrency, on_progress)

    def _read(self, questions: Any, options: Options) -> tuple[files.Questions, Options]:
        """The questions, and the options with any system message that they share among the instructions."""
        check_keywords(options, Options.__annotations__)
        found = files.read_questions(questions, pick(files.ReadOptions, options))
        if not (shared := found.take_instructions()):
            return found, options
        own = options.get("instructions")
        if own is None:
            own = self.settings.agent(options.get("agent", "default")).instructions
        return found, {**options, "instructions": f"{own}\n\n{shared}".strip()}

    def _see_through(
        self,
        batch: Batch,
        settings: Settings | None,
        output: Path | str | None,
        processes: int | None,
        concurrency: int | None,
        on_progress: Progress | None,
    ) -> Batch:
        def write_results() -> None:
            if output is not None and (path := self.export(batch, output)):
                self._say(f"Results are in {path}.")

        try:
            with self._working_on(batch, None if batch.finished == batch.jobs else settings, processes, concurrency):
                batch = self.wait(batch, on_progress=on_progress)
        except KeyboardInterrupt:
            with contextlib.suppress(ReactqError):  # being stopped is the news, even if Postgres is away too
                write_results()
            raise
        write_results()
        return batch

    def wait(self, batch: BatchRef, timeout: float | None = None, on_progress: Progress | None = None) -> Batch:
        """Return once the batch has finished or needs a person, or raise TimeoutError. Outlasts a Postgres restart."""
        batch, began, away = self.batch(batch), time.monotonic(), False
        while True:
            try:
                batch, away = self.status(batch), False
                if on_progress:
                    on_progress(batch)
                if batch.settled:
                    self._seal_if_settled(batch.number)
                    return batch
            except DatabaseAway as error:
                if not away:
                    self._say(f"{error} Waiting for it to come back.")
                away = True
            waited = time.monotonic() - began
            if timeout is not None and waited >= timeout:
                raise TimeoutError(f"{batch.id} has not finished after {timeout:g} s.")
            time.sleep(min(0.02 + waited / 20, 0.5))

    def workers(
        self, batch: BatchRef | None = None, *, processes: int | None = None, concurrency: int | None = None
    ) -> Workers:
        """Start workers for one batch, or for all. Use the result in a `with` block."""
        settings = self.settings.model_copy(update={"agents": self.settings.agents | self._agents_with_options})
        configured_tools(settings)  # a tool that cannot load is reported here, and not in each process
        self.servers.run(workers.sweep)
        self.servers.check_redis()
        found = None if batch is None else self.batch(batch)
        if found and not self._is_own(found):
            raise InputError(f"{found.id} belongs to the project {found.project}, and only its workers serve it.")
        return self._start_workers(settings, found.number if found else None, processes, concurrency)

    def _start_workers(
        self, settings: Settings, only_batch: int | None, processes: int | None, concurrency: int | None
    ) -> Workers:
        if min(1 if processes is None else processes, 1 if concurrency is None else concurrency) < 1:
            raise InputError("processes and concurrency take a number of 1 or more.")
        urls = {"database_url": self.servers.database_url, "redis_url": self.servers.redis_url}
        sizes = processes or default_processes(), concurrency or DEFAULT_CONCURRENCY
        return Workers(settings.model_copy(update=urls), *sizes, only_batch, self._say)

    def _prepare(self, options: AgentOptions, fleet: bool) -> Prepared:
        name, flags = options.get("agent", "default"), self._flags(options)
        settings = self.settings.with_agent(name, **flags)
        agent = build_snapshot(settings, name, self.redactor)
        origin = Origin.of(settings, agent, flags)
        self._agents_with_options[agent.digest] = settings.agents[name]
        if fleet:
            return Prepared(agent, origin, None)
        check_providers(settings, agent, self._say)
        # Only these agents, so that another's broken tool is no obstacle.
        needed = {member: settings.agents[member] for member in (name, *team_of(settings, name))}
        return Prepared(agent, origin, settings.model_copy(update={"agents": needed}))

    def _flags(self, options: AgentOptions) -> dict[str, Any]:
        """The agent's settings that the options replace, as reactq.toml would have them."""
        flags: dict[str, Any] = {key: options.get(key) for key in ("model", "protocol", "instructions", "max_steps")}
        if (tools := options.get("tools")) is not None:
            flags["tools"] = [tool_reference(tool) for tool in ([tools] if isinstance(tools, str) else tools)]
        if (answer_type := options.get("answer_type")) is not None:
            with self.settings.environment_applied():  # it may be in a module
                schema = answer_schema(answer_type, self.settings.folder)
            flags["answer_type"] = answer_type if isinstance(answer_type, str) else schema or "text"
        return {name: value for name, value in flags.items() if value is not None}

    def _limits(self, agent: Snapshot, options: AgentOptions) -> dict[str, Any]:
        limits = pick(Limits, options).given()
        if "max_cost" in limits:
            check_priced(self.prices, agent)
        return limits

    def _submit(
        self,
        questions: files.Questions,
        agent: Snapshot,
        origin: Origin,
        options: Options,
        *,
        asker: Asker | None = None,
        stream: bool = False,
    ) -> Batch:
        limits, identity = self._limits(agent, options), replace(pick(Identity, options), asker=asker)
        self.servers.check_redis()
        self.servers.run(workers.sweep)  # a killed run's jobs are free at once
        with self.servers.transaction() as connection:
            submission = Submission(connection, questions, agent, identity, origin, self.redactor)
            if confirm := options.get("confirm"):
                ask_leave(confirm, submission.estimate())
            batch, is_continued, summary = submission.commit_to_batch(limits, stream)
            if "max_cost" in limits:
                check_priced(self.prices, agent, batch)
        if is_continued or not asker:
            for note in (*questions.notes, summary):
                self._say(note)
        self._make_first_key()  # now, so that workers on this machine can seal the batch
        self.wake_workers(batch.number)
        return batch

    @contextlib.contextmanager
    def _working_on(
        self, batch: Batch, settings: Settings | None, processes: int | None = None, concurrency: int | None = None
    ) -> Iterator[None]:
        """Lift any pause, and keep workers of the batch's own running if their settings are given."""
        few = 1 if batch.jobs - batch.finished <= SMALL_BATCH else None
        own = settings and self._start_workers(settings, batch.number, processes or few, concurrency)
        with own or contextlib.nullcontext():
            self._own_workers[batch.number] = own
            try:
                self._lift_pause(own, batch)
                yield
            finally:
                self._own_workers.pop(batch.number, None)

    def _lift_pause(self, own: Workers | None, batch: Batch) -> None:
        """A worker elsewhere with a bad key can pause the batch, even anew, until the batch's own are known."""
        if not batch.paused and not (own and self._has_fleet(batch)):
            return
        while own and not any(map(own.has, self.live_workers())):
            own.check()
            time.sleep(0.05)
        last_act = self.acts(batch)[-1]
        if batch.paused or (last_act["kind"], last_act["by"]) == ("paused", "reactq"):
            self.servers.run(batches.resume, batch.number, Resumed(who(), "The batch was run again."), self.redactor)
            self.wake_workers(batch.number)

    def _has_fleet(self, batch: Batch) -> bool:
        serving = (worker for worker in self.live_workers() if worker.may_serve(batch.number, batch.project))
        return any(worker.only_batch is None for worker in serving)
