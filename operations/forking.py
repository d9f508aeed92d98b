"""Forks a batch or a job: runs it again, in a new batch, with the agent as the settings now have it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any

from sqlalchemy import Connection

from .. import files
from ..agent.changes import changes, unchanged_tools
from ..agent.snapshot import Snapshot
from ..config.suggestions import check_keywords
from ..errors import InputError
from ..models import batches
from ..models.database import Lock, lock
from ..models.intake import forking, submitting
from ..models.reading import listing
from ..models.records import DEFAULT_QUEUE, FINISHED, STATUSES, Batch, Job
from ..models.selection import Selection
from ..trail.encoding import encode
from ..trail.steps import Forked
from .actor import Actor
from .agent_setup.preparing import PreparedAgent, prepare_agent
from .batch_making import check_name, create_batch, tool_inputs
from .confirming import require_confirmation
from .context import Context
from .estimates import Estimate
from .exporting.writing import input_path, output_path
from .limits import Limits, change_limits, check_priced, limits_for_agent
from .lookup import Target, find_batch_and_job, is_own, read_batch, snapshot_of
from .options import AgentOptions
from .phrases import flag_of
from .running import RunOptions, work_until_settled
from .sealing import make_first_key
from .workers import release_jobs_of_dead_workers, wake_workers

LONGEST_VALUE_SHOWN = 60  # A message names a longer value, such as instructions, only by its flag.


@dataclass(frozen=True)
class ForkOptions:
    at: int = 1  # This is the first step that is not kept.
    observation: str | None = None  # This takes the place of that step.
    name: str | None = None
    fresh: bool = False  # A new batch is made even if the same command made one before.
    confirm: Callable[[Estimate], object] | None = None


@dataclass(frozen=True)
class _ForkPlan:
    source: Batch
    job: Job | None  # If this is None, the whole batch is forked.
    options: ForkOptions
    old_agent: Snapshot
    new_agent: PreparedAgent
    reusable_tools: list[str]  # An identical call to one of these gets its recorded observation.
    digest: str  # This identifies the command, as a file's digest identifies a submission.
    given_limits: Limits
    kept_limits: Limits  # These are the original's limits that were not given anew.
    kept_flags: dict[str, Any]  # These are the original's options for the agent that were not given anew.

    @property
    def selection(self) -> Selection:
        return Selection(ids=[self.job.id]) if self.job else Selection(batches=[self.source.number])


def fork(
    context: Context,
    actor: Actor,
    target: Target,
    fork_options: ForkOptions,
    agent_options: AgentOptions,
    run_options: RunOptions,
) -> Batch:
    plan = _make_plan(context, target, fork_options, agent_options, run_options)
    context.servers.check_redis()
    make_first_key(context)
    release_jobs_of_dead_workers(context)
    if not context.servers.run(_earlier_fork, plan):
        _announce_and_confirm(context, plan)
    number, is_continued = context.servers.run(_open_batch, context, actor, plan)
    batch = read_batch(context, number)
    _say_what_was_done(context, plan, batch, is_continued)
    wake_workers(context, number)
    return work_until_settled(context, actor, batch, plan.new_agent, run_options)


def _make_plan(
    context: Context, target: Target, fork_options: ForkOptions, agent_options: AgentOptions, run_options: RunOptions
) -> _ForkPlan:
    check_keywords(agent_options, AgentOptions.__annotations__)
    check_name(fork_options.name)
    source, job = find_batch_and_job(context, target)
    if not job and (fork_options.at != 1 or fork_options.observation is not None):
        raise InputError("--at and --observation are for one job. A batch is forked from its start.")
    if path := output_path(run_options.output):
        files.check_destination(path, input_path(source))

    leader = snapshot_of(context, source)
    delegate = job.agent if job else None
    old_agent = leader.member(delegate)
    given = {name: value for name, value in agent_options.items() if value is not None}
    # The original's flags shaped the leader, and not the agents that it delegated to.
    kept_flags = {} if delegate else _kept_flags(context, source, old_agent, given)
    options: Any = {"agent": old_agent.name} | kept_flags | given
    is_routed = given.get("queue", source.queue) != DEFAULT_QUEUE
    new_agent = prepare_agent(context, options, fleet=run_options.fleet or is_routed)
    given_limits = limits_for_agent(context, new_agent.snapshot, options)

    # In another project, the same tool may see other files, notes and accounts.
    reusable_tools = unchanged_tools(old_agent, new_agent.snapshot, leader.team) if is_own(context, source) else []
    observation = context.redactor.value(fork_options.observation)
    command = ["fork", source.id, job.id if job else None, fork_options.at, observation]
    return _ForkPlan(
        source=source,
        job=job,
        options=fork_options,
        old_agent=old_agent,
        new_agent=new_agent,
        reusable_tools=reusable_tools,
        digest=hashlib.sha256(encode(command)).hexdigest(),
        given_limits=given_limits,
        kept_limits=_kept_limits(context, source, new_agent.snapshot, given_limits),
        kept_flags=kept_flags,
    )


def _kept_flags(context: Context, source: Batch, old_agent: Snapshot, given: dict[str, Any]) -> dict[str, Any]:
    flags = context.servers.run(batches.last_submission, source.number).get("flags")
    if flags is None:
        flags = _infer_flags(context, source, old_agent, given)
    return {name: value for name, value in flags.items() if name not in given}


def _infer_flags(context: Context, source: Batch, old_agent: Snapshot, given: dict[str, Any]) -> dict[str, Any]:
    """Format 1 recorded no flags, but what the settings lack must have come from one."""
    settings = context.settings.agent(given.get("agent", old_agent.name))
    flags: dict[str, Any] = {}
    model = str(old_agent.models[0])
    if not settings.model:
        flags["model"] = model
    elif settings.model.strip() != model and "model" not in given:
        raise InputError(f"{source.id} ran on {model}, and the settings name {settings.model}. Choose with --model.")
    if old_agent.answer_schema and not settings.answer_type:
        flags["answer_type"] = old_agent.answer_schema
    return flags


def _kept_limits(context: Context, source: Batch, new_agent: Snapshot, given: Limits) -> Limits:
    budgets = {"max_cost": source.max_cost, "token_budget": source.token_budget}
    kept: Limits = {name: value for name, value in budgets.items() if value is not None and name not in given}
    if "max_cost" in kept and "token_budget" in given and context.prices.lines_to_add(new_agent):
        del kept["max_cost"]  # A model without a price can be capped only by tokens.
    if "max_cost" in kept:
        check_priced(context.prices, new_agent)
    if source.priority and "priority" not in given:
        kept["priority"] = source.priority
    if source.queue != DEFAULT_QUEUE and "queue" not in given:
        kept["queue"] = source.queue
    return kept


def _announce_and_confirm(context: Context, plan: _ForkPlan) -> None:
    """This may wait for a person, so no lock is held meanwhile."""
    if kept := plan.kept_flags | plan.kept_limits:
        flags = ", ".join(_as_flag(name, value) for name, value in kept.items())
        context.say(f"Kept from {plan.source.id}, unless you give them anew: {flags}.")
    if plan.options.confirm and not plan.job:
        require_confirmation(plan.options.confirm, context.servers.run(_estimate, plan))


def _as_flag(name: str, value: Any) -> str:
    text = f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)
    if isinstance(value, list | dict) or " " in text or len(text) > LONGEST_VALUE_SHOWN:
        return flag_of(name)
    return f"{flag_of(name)} {text}"


def _estimate(connection: Connection, plan: _ForkPlan) -> Estimate:
    new_agent = plan.new_agent.snapshot
    usual_job = None
    if new_agent.models[0] == plan.old_agent.models[0]:  # The original's answers say nothing of another model's.
        usual_job = submitting.usual_job(connection, plan.source.number)
    jobs, mean_length = forking.size(connection, plan.source.number)
    return Estimate(new_agent, jobs, mean_length, usual_job=usual_job)


def _open_batch(connection: Connection, context: Context, actor: Actor, plan: _ForkPlan) -> tuple[int, bool]:
    """Returns the number of the fork's batch, and whether the same command made it earlier."""
    agent = plan.new_agent.snapshot
    lock(connection, Lock.SUBMIT, plan.options.name or agent.digest)
    if earlier := _earlier_fork(connection, plan):
        change_limits(context, actor, connection, earlier, plan.given_limits)
        return earlier, True
    if agent.has_side_effects and batches.snapshot(connection, plan.source.snapshot).has_side_effects:
        _check_original_finished(connection, plan)

    source_row = batches.lock(connection, plan.source.number)  # The lock keeps it from being pruned meanwhile.
    columns = {"source_digest": plan.digest, "layout": source_row.layout, **plan.kept_limits, **plan.given_limits}
    number = create_batch(connection, actor, plan.new_agent, plan.options.name, **columns)
    batch_details = {"batch": plan.source.id, "snapshot": agent.digest, **plan.new_agent.origin.details}
    batches.record(connection, number, Forked(actor.name, details=batch_details), context.redactor)
    job_fork = forking.Fork(
        act=Forked(actor.name, details={"snapshot": agent.digest, "reuse": plan.reusable_tools}),
        at=plan.options.at,
        observation=plan.options.observation,
        tools=list(agent.tools_by_name),
        inputs=partial(tool_inputs, agent.row_columns),
    )
    forking.fork_jobs(connection, plan.selection, number, job_fork, context.redactor)
    return number, False


def _earlier_fork(connection: Connection, plan: _ForkPlan) -> int | None:
    """Returns the number of the batch that this command would carry on."""
    if plan.options.fresh:
        return None
    name = plan.options.name
    for earlier in submitting.earlier_batches(connection, plan.new_agent.origin.project, name, None, plan.digest):
        [batch] = batches.read(connection, earlier.id)
        if _is_same_fork(connection, batch, plan):
            return batch.number
        if name:
            raise InputError(f"There is already a batch named {name}. Choose another --name, or pass --fresh.")
    return None


def _is_same_fork(connection: Connection, batch: Batch, plan: _ForkPlan) -> bool:
    agent = plan.new_agent
    if batch.source_digest != plan.digest or not batches.is_same_agent(connection, batch.snapshot, agent.snapshot):
        return False
    if batch.model_calls and agent.origin.moved_since(batches.last_submission(connection, batch.number)):
        return False
    if plan.job or batch.finished < batch.jobs:
        return True
    # A finished fork of a batch is out of date once the original's rows have changed.
    return forking.have_same_rows(connection, plan.source.number, batch.number)


def _check_original_finished(connection: Connection, plan: _ForkPlan) -> None:
    unfinished = replace(plan.selection, statuses=[status for status in STATUSES if status not in FINISHED])
    if list(listing.read_jobs(connection, unfinished, limit=1)):
        original = plan.job.id if plan.job else plan.source.id
        raise InputError(
            f"The original has yet to finish, so it could repeat a side effect that you approve in the fork. "
            f"Let it finish, or `reactq cancel {original}` first."
        )


def _say_what_was_done(context: Context, plan: _ForkPlan, batch: Batch, is_continued: bool) -> None:
    opening = "Continuing batch" if is_continued else "New batch"
    original = f"job {plan.job.id}" if plan.job else plan.source.id
    changed = "; ".join(changes(plan.old_agent, plan.new_agent.snapshot)) or "nothing in the agent"
    context.say(f"{opening} {batch.id}, a fork of {original}. Changed: {changed}.")
    if is_continued and batch.finished == batch.jobs:
        context.say(f"It began {batch.created_at.astimezone():%Y-%m-%d %H:%M} and has finished. --fresh pays anew.")
