"""The client. Each method documents a public call, and hands it to a function in `operations`."""

from collections.abc import AsyncIterator, Callable, Generator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, Self, Unpack

from ..audit.checks.findings import Finding
from ..audit.proof.verifying import Verdict
from ..audit.replay import RebuiltRequest, Replay
from ..audit.scoring.diff import Diff
from ..audit.scoring.scores import Metric, Score
from ..config.loading import load_settings
from ..config.settings import Settings
from ..models.reading.searching import Match
from ..models.records import Batch, Job, Worker
from ..models.retention.copies import Erasure
from ..models.retention.pruning import Pruning
from ..operations import chatting, erasing, forking, inspecting, lookup, pruning, running, steering, workers
from ..operations.actor import process_user
from ..operations.auditing import checking, proving, replaying, scoring, searching
from ..operations.auditing.scoring import MetricChoice
from ..operations.context import Context
from ..operations.estimates import Estimate
from ..operations.exporting import bundles, reports, results, spans
from ..operations.exporting.writing import Output
from ..operations.lookup import BatchRef, JobRef, Target
from ..operations.options import AgentOptions, Options
from ..operations.running import Progress, RunOptions
from ..operations.selecting import Filters, Names
from ..operations.submitting import previewing
from ..operations.submitting.submit import submit_to_fleet
from ..worker.supervisor import Supervisor
from . import streaming
from .conversation import Conversation
from .streaming import Event


class Client:
    """Does all that the command line does. It is synchronous, and starts no event loop in the calling process."""

    def __init__(
        self, settings: Settings | Path | str | None = None, *, say: Callable[[str], None] | None = None
    ) -> None:
        """
        Args:
            settings: The settings, or their file. By default they are found as the command line finds them.
            say: Called with each message for a person, such as which batch is being continued.
        """
        if not isinstance(settings, Settings):
            settings = load_settings(settings)
        self.context = Context(settings, say)
        self.actor = process_user()  # Every act of this client is recorded under this name.
        self.settings = settings
        self.redactor = self.context.redactor
        self.prices = self.context.prices
        self.servers = self.context.servers

    def close(self) -> None:
        self.context.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Single questions and conversations

    def ask(
        self, question: str, *, row: Mapping[str, Any] = {}, fleet: bool = False, **options: Unpack[AgentOptions]
    ) -> Job:
        """Run one question. Asking again starts afresh, unless the last time was cut short."""
        with self.asking(question, row=row, fleet=fleet, **options) as job:
            self.wait(job.batch)
        return self.job(job)

    def asking(
        self,
        question: str,
        *,
        row: Mapping[str, Any] = {},
        fleet: bool = False,
        stream: bool = False,
        **options: Unpack[AgentOptions],
    ) -> AbstractContextManager[Job]:
        """Submit one question, and work on it for as long as the `with` block lasts. `row` is what tools can read."""
        return running.asking(self.context, self.actor, question, row, options, fleet=fleet, stream=stream)

    def stream(
        self,
        question: str,
        *,
        row: Mapping[str, Any] = {},
        fleet: bool = False,
        on_idle: Callable[[], object] | None = None,
        **options: Unpack[AgentOptions],
    ) -> Generator[Event]:
        """Run one question, and yield the words of each reply as they come, and each step once it is committed."""
        with self.asking(question, row=row, fleet=fleet, stream=True, **options) as job:
            yield from self.watch(job, on_idle=on_idle)

    def astream(self, question: str, **options: Any) -> AsyncIterator[Event]:
        """Do what `stream` does, for `async for`."""
        return streaming.in_background(lambda on_idle: self.stream(question, on_idle=on_idle, **options))

    def watch(self, job: JobRef, after: int = 0, on_idle: Callable[[], object] | None = None) -> Iterator[Event]:
        """Yield a job's events until it finishes or needs a person. Only `ask` and `chat` give them word by word."""
        return streaming.watch(self.context, job, after, on_idle)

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
        chat = chatting.open_chat(
            self.context, self.actor, name, row, options, resume=resume, fleet=fleet, stream=stream
        )
        return Conversation(self.context, self.actor, chat)

    # Running batches

    def submit(self, questions: Any, **options: Unpack[Options]) -> Batch:
        """Queue a file's path, a list, an iterator or a data frame of questions for the running workers."""
        return submit_to_fleet(self.context, self.actor, questions, options)

    def preview(self, questions: Any, **options: Unpack[Options]) -> previewing.Preview:
        """Say roughly what running the questions would cost, given any earlier batch. Nothing is stored."""
        return previewing.preview(self.context, questions, options)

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
        run_options = RunOptions(output, processes, concurrency, fleet, on_progress)
        return running.run(self.context, self.actor, questions, options, run_options)

    def fork(
        self,
        target: Target,
        output: Output = None,
        *,
        at: int = 1,
        observation: str | None = None,
        name: str | None = None,
        fresh: bool = False,
        processes: int | None = None,
        concurrency: int | None = None,
        fleet: bool = False,
        on_progress: Progress | None = None,
        confirm: Callable[[Estimate], object] | None = None,
        **options: Unpack[AgentOptions],
    ) -> Batch:
        """Run a batch again, or a job from step `at`, with the agent as the settings now have it.

        The original's options and budget hold, unless they are given anew.
        Identical calls to unchanged tools get their recorded observations. Any other side effect waits for approval.
        The same fork again carries on the earlier one, unless `fresh`. `confirm` is as for `run`.
        """
        fork_options = forking.ForkOptions(at, observation, name, fresh, confirm)
        run_options = RunOptions(output, processes, concurrency, fleet, on_progress)
        return forking.fork(self.context, self.actor, target, fork_options, options, run_options)

    def wait(self, batch: BatchRef, timeout: float | None = None, on_progress: Progress | None = None) -> Batch:
        """Return once the batch has finished or needs a person, or raise TimeoutError. Outlasts a Postgres restart."""
        return running.wait(self.context, batch, timeout, on_progress)

    def results(self, batch: BatchRef) -> Iterator[Job]:
        """Yield each job as it finishes, until no more can. Workers must be running, here or elsewhere."""
        return inspecting.results(self.context, batch)

    def workers(
        self,
        batch: BatchRef | None = None,
        *,
        processes: int | None = None,
        concurrency: int | None = None,
        queue: str | Sequence[str] = (),
    ) -> Supervisor:
        """Start workers for one batch, or for all on one or more queues. Use the result in a `with` block."""
        queues = [queue] if isinstance(queue, str) else queue
        return workers.start_workers(self.context, batch, processes, concurrency, queues)

    def live_workers(self) -> list[Worker]:
        return workers.live_workers(self.context)

    # Steering. These take any number of batches, or of jobs, and return how many jobs they reached.

    def pause(self, *targets: Target, reason: str | None = None, **filters: Unpack[Filters]) -> int:
        """Let the calls in flight finish, and make no more."""
        return steering.pause(self.context, self.actor, targets, filters, reason)

    def resume(
        self,
        *targets: Target,
        reason: str | None = None,
        max_cost: Decimal | float | str | None = None,
        token_budget: int | None = None,
        priority: int | None = None,
        queue: str | None = None,
        **filters: Unpack[Filters],
    ) -> int:
        """Carry on at the same step. A whole batch can be given new limits, whether or not it is paused."""
        limits = {"priority": priority, "max_cost": max_cost, "token_budget": token_budget, "queue": queue}
        return steering.resume(self.context, self.actor, targets, filters, reason, limits)

    def cancel(self, *targets: Target, reason: str | None = None, **filters: Unpack[Filters]) -> int:
        """End jobs without an answer. A running job stops once its call in flight is recorded."""
        return steering.cancel(self.context, self.actor, targets, filters, reason)

    def retry(self, *targets: Target, reason: str | None = None, **filters: Unpack[Filters]) -> int:
        """Give failed jobs new jobs, which continue their trails with a new allowance of steps.

        Cancelled jobs are retried only when they are named by id or by status. Jobs are left alone if another batch
        has had their question's side effects, or still may.
        """
        return steering.retry(self.context, self.actor, targets, filters, reason)

    def approve(
        self, *targets: Target, reason: str | None = None, step: int | None = None, **filters: Unpack[Filters]
    ) -> int:
        """Let waiting jobs run the call that they wait on; with `step`, only if they still wait at that step."""
        return steering.approve(self.context, self.actor, targets, filters, reason, step)

    def deny(
        self, *targets: Target, reason: str | None = None, step: int | None = None, **filters: Unpack[Filters]
    ) -> int:
        """Let waiting jobs go on without that call. The model is told the reason."""
        return steering.deny(self.context, self.actor, targets, filters, reason, step)

    # Other acts

    def feedback(
        self,
        job: JobRef,
        rating: Literal["good", "bad"] | None = None,
        *,
        correction: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Rate a finished job's answer, or give the right one. Agents that `learn` are shown it as an example."""
        steering.give_feedback(self.context, self.actor, job, rating, correction, reason)

    def erase(
        self,
        *targets: Target,
        reason: str | None = None,
        confirm: Callable[[Erasure], object] | None = None,
        **filters: Unpack[Filters],
    ) -> Erasure:
        """Remove the jobs' text and every copy of it, for good. `confirm` is shown the plan, and can stop it."""
        return erasing.erase(self.context, self.actor, targets, filters, reason, confirm)

    def prune(
        self,
        *batches: BatchRef,
        before: datetime | None = None,
        reason: str | None = None,
        confirm: Callable[[Pruning], object] | None = None,
    ) -> Pruning:
        """Drop the named batches, or those idle since `before`, for good. `confirm` is as for `erase`."""
        return pruning.prune(self.context, self.actor, batches, before, reason, confirm)

    # Reading

    def batch(self, batch: BatchRef) -> Batch:
        """Return the batch as it is now."""
        return lookup.find_batch(self.context, batch)

    def batches(self, limit: int | None = None) -> list[Batch]:
        """Return the batches of every project, newest first."""
        return inspecting.list_batches(self.context, limit)

    def newest_batch(self) -> Batch | None:
        """Return this project's newest batch or, if it has none, any project's."""
        return inspecting.newest_batch(self.context)

    def status(self, batch: BatchRef) -> Batch:
        """Return the batch with its forecasts, and with what it is waiting for."""
        return inspecting.status(self.context, batch)

    def left_out(self, batch: BatchRef) -> int:
        """Count the batch's questions that have lost their rows, to an edit of the file or a smaller `limit`."""
        return inspecting.count_left_out(self.context, batch)

    def acts(self, batch: BatchRef) -> list[dict[str, Any]]:
        """Return what has been done to the batch as a whole, and by whom."""
        return inspecting.acts(self.context, batch)

    def job(self, job: JobRef) -> Job:
        """Return the job as it is now."""
        return lookup.find_job(self.context, job)

    def jobs(self, *targets: Target, limit: int | None = None, **filters: Unpack[Filters]) -> Generator[Job]:
        """Yield the jobs of the given batches, or those with the given ids, in the order of batches and rows."""
        return inspecting.list_jobs(self.context, targets, filters, limit)

    def steps(self, job: JobRef, after: int = 0) -> list[dict[str, Any]]:
        """Return a job's trail, after that of any job that it retries or forks. `after` skips to its later steps."""
        return inspecting.steps(self.context, job, after)

    def follow(self, job: JobRef) -> Iterator[dict[str, Any]]:
        """Yield a job's steps as they are recorded, until it finishes or needs a person."""
        return inspecting.follow(self.context, job)

    def trails(self, batch: BatchRef) -> Generator[tuple[Job, list[dict[str, Any]]]]:
        """Yield every job that the batch has had, by id, with its own steps. Retried jobs and children are included."""
        return inspecting.trails(self.context, batch)

    def stats(self, batch: BatchRef | None = None, since: datetime | None = None) -> list[dict[str, Any]]:
        """Return calls, success rate, latency, waits and cost, by model and by tool."""
        return inspecting.call_statistics(self.context, batch, since)

    def tools(self) -> list[dict[str, Any]]:
        """Return the built-in tools and those of every agent, as models are shown them."""
        return inspecting.list_tools(self.context)

    # Auditing

    def search(
        self,
        text: str,
        *,
        batch: BatchRef | None = None,
        kind: Names = (),
        tool: Names = (),
        status: Names = (),
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> Generator[Match]:
        """Yield the steps that hold this text, in any case, newest job first. `status` is that of the step's job."""
        return searching.search(
            self.context, text, batch=batch, kind=kind, tool=tool, status=status, since=since, until=until, limit=limit
        )

    def build_search_index(self) -> None:
        """Make searching for rare text fast, and recording steps slower. Workers may run meanwhile."""
        searching.build_index(self.context)

    def drop_search_index(self) -> None:
        searching.drop_index(self.context)

    def check(self, batch: BatchRef, *, kind: Names = ()) -> Generator[Finding]:
        """Yield what a reader should look at in a batch's trails, by job. No model is called."""
        return checking.check(self.context, batch, kind)

    def score(self, batch: BatchRef, expected: str, metric: MetricChoice = None) -> Score:
        """Compare the answers with a column. A job without an answer counts as wrong.

        `metric` is same_value, numeric, exact_match, f1, or a function of the answer and the expected value (also as
        FILE.py:FUNCTION), or a list of those. The default is what suits the answers and the column.
        """
        return scoring.score(self.context, batch, expected, metric)

    def diff(self, a: Target, b: Target, expected: str | None = None, metric: str | Metric | None = None) -> Diff:
        """Compare two batches or jobs, question by question. `expected` adds the change in score."""
        return scoring.compare(self.context, a, b, expected, metric)

    def request(self, job: JobRef, number: int) -> RebuiltRequest:
        """Rebuild from the trail exactly what the model was sent at a job's nth call."""
        return replaying.rebuild_request(self.context, job, number)

    def replay(self, target: Target) -> Replay:
        """Derive every decision of a batch or a job again from the record. No outside call is made."""
        return replaying.replay_decisions(self.context, target)

    # Proof

    def public_key(self, *, new: bool = False) -> str:
        """Return the key that an auditor needs. `new` makes another signing key; old seals still verify here."""
        return proving.public_key(self.context, new=new)

    def trusted_keys(self) -> list[str]:
        return proving.trusted_keys(self.context)

    def seal(self, batch: BatchRef) -> dict[str, Any]:
        """Verify the batch's record and sign it as it stands, unless it is signed already. Return what is signed."""
        return proving.seal(self.context, batch)

    def is_sealed(self, batch: BatchRef) -> bool:
        """Say whether the batch has a seal, and has not grown since. Only `verify` proves anything."""
        return proving.is_sealed(self.context, batch)

    def verify(self, batch: BatchRef) -> Verdict:
        """Check every step and every job against the chains, the seal, and the seal that is kept outside."""
        return proving.verify(self.context, batch)

    def verify_all(self) -> Iterator[Verdict]:
        """Verify every batch that there is, or that a seal says there was."""
        return proving.verify_all(self.context)

    # Exporting. Those that write a file return its path, which is beside `output` if reactq did not write that file.

    def export(self, batch: BatchRef, output: Output, *, steps: bool = False, format: str | None = None) -> Path | None:
        """Write the results, or with `steps` every trail, to a file or to standard output."""
        return results.export(self.context, batch, output, steps=steps, format=format)

    def export_bundle(self, target: Target, output: Output) -> Path | None:
        """Seal a batch as it stands, and write it to one file. A job goes with its children and those it retries."""
        return bundles.export_bundle(self.context, target, output)

    def report(self, batch: BatchRef, output: Output) -> Path | None:
        """Verify a batch, and write it as one HTML file.

        The page gives the verdict. For a broken record it is written too, and then BrokenRecord is raised.
        """
        return reports.report_batch(self.context, batch, output)

    def export_spans(self, batch: BatchRef, url: str, *, with_text: bool = False) -> int:
        """Send the trails of finished jobs to an OTLP/HTTP endpoint, and return the number of spans."""
        return spans.export_spans(self.context, batch, url, with_text=with_text)
