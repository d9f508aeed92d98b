"""Runs a batch or one question from start to end: submits it, keeps workers on it, and waits."""

import contextlib
import hashlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .. import files
from ..config.suggestions import check_keywords
from ..errors import ReactqError
from ..models.records import Batch, Job
from .actor import Actor
from .agent_setup.preparing import PreparedAgent, prepare_agent
from .context import Context
from .exporting.results import export
from .exporting.writing import Output, output_path
from .inspecting import list_jobs, status
from .lookup import BatchRef, find_batch
from .options import AgentOptions, Options
from .sealing import seal_if_settled
from .servers import DatabaseAway
from .submitting import askers
from .submitting.reading import read_one_question, read_questions
from .submitting.submit import submit
from .workers import working_on

INTERACTIVE_PRIORITY = 1000  # A person is waiting for the answer, so it goes ahead of batches.

# `wait` looks often at first and less often later, so that it sees the end of a short batch at once.
SHORTEST_POLL_SECONDS = 0.02
LONGEST_POLL_SECONDS = 0.5
POLL_SHARE_OF_TIME_WAITED = 0.05

Progress = Callable[[Batch], None]


@dataclass(frozen=True)
class RunOptions:
    """How `run` and `fork` work on their batch."""

    output: Output = None  # If this is None, no results are written.
    processes: int | None = None
    concurrency: int | None = None
    fleet: bool = False  # The workers that are already running do the work, and none is started.
    on_progress: Progress | None = None


def run(context: Context, actor: Actor, source: Any, options: Options, run_options: RunOptions) -> Batch:
    questions, options = read_questions(context, source, options)
    if path := output_path(run_options.output):
        files.check_destination(path, questions.path)
    agent = prepare_agent(context, options, fleet=run_options.fleet)
    batch = submit(context, actor, questions, agent, options)
    return work_until_settled(context, actor, batch, agent, run_options)


def work_until_settled(
    context: Context, actor: Actor, batch: Batch, agent: PreparedAgent, run_options: RunOptions
) -> Batch:
    """The results are written even after a Ctrl-C."""
    has_work = batch.finished < batch.jobs
    worker_settings = agent.worker_settings if has_work else None
    try:
        with working_on(context, actor, batch, worker_settings, run_options.processes, run_options.concurrency):
            batch = wait(context, batch, on_progress=run_options.on_progress)
    except KeyboardInterrupt:
        with contextlib.suppress(ReactqError):  # The caller must hear of the Ctrl-C, even if Postgres is away too.
            _write_results(context, batch, run_options.output)
        raise
    _write_results(context, batch, run_options.output)
    return batch


def _write_results(context: Context, batch: Batch, output: Output) -> None:
    if output is None:
        return
    if path := export(context, batch, output):
        context.say(f"Results are in {path}.")


def wait(context: Context, batch: BatchRef, timeout: float | None = None, on_progress: Progress | None = None) -> Batch:
    batch = find_batch(context, batch)
    began = time.monotonic()
    is_database_away = False
    while True:
        try:
            batch = status(context, batch)
            is_database_away = False
            if on_progress:
                on_progress(batch)
            if batch.settled:
                seal_if_settled(context, batch.number)
                return batch
        except DatabaseAway as error:
            if not is_database_away:
                context.say(f"{error} Waiting for it to come back.")
            is_database_away = True
        waited = time.monotonic() - began
        if timeout is not None and waited >= timeout:
            raise TimeoutError(f"{batch.id} has not finished after {timeout:g} s.")
        time.sleep(min(SHORTEST_POLL_SECONDS + waited * POLL_SHARE_OF_TIME_WAITED, LONGEST_POLL_SECONDS))


@contextlib.contextmanager
def asking(
    context: Context,
    actor: Actor,
    question: str,
    row: Mapping[str, Any],
    options: AgentOptions,
    *,
    fleet: bool,
    stream: bool,
) -> Iterator[Job]:
    """Submits one question, and works on it for as long as the block lasts."""
    check_keywords(options, AgentOptions.__annotations__)
    questions = read_one_question(question, row)
    # This stands in for a file's digest, so that the same `ask` again finds one that was cut short.
    fields = context.redactor.value({**row, "question": question})
    questions.digest = hashlib.sha256(ascii(fields).encode()).hexdigest()
    agent = prepare_agent(context, options, fleet=fleet)
    submit_options = Options(**with_interactive_priority(options))
    with askers.present() as asker:
        batch = submit(context, actor, questions, agent, submit_options, asker=asker, stream=stream)
        with working_on(context, actor, batch, agent.worker_settings):
            [job] = list_jobs(context, [batch], {})
            yield job


def with_interactive_priority(options: AgentOptions) -> AgentOptions:
    """A priority that the caller gives is kept."""
    if options.get("priority") is not None:
        return options
    return options | {"priority": INTERACTIVE_PRIORITY}
