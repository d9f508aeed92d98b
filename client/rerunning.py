"""Trying recorded work again: rebuild its requests, replay it, or fork it under another agent."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any, Unpack

from sqlalchemy import Connection

from .. import files
from ..agent.changes import changes, unchanged_tools
from ..agent.snapshot import Snapshot
from ..audit import replay
from ..config.settings import check_keywords
from ..errors import InputError
from ..models import batches
from ..models.database import Lock, lock
from ..models.intake import forking, submitting
from ..models.queue import claims, workers
from ..models.reading import listing
from ..models.records import FINISHED, STATUSES, Batch, Job, batch_label
from ..models.selection import Selection
from ..operations.continuing import check_name
from ..operations.estimates import Estimate, check_priced
from ..operations.options import AgentOptions
from ..operations.origin import Origin
from ..operations.submitting import change_limits, start_batch, tool_inputs, who
from ..trail.encoding import encode
from ..trail.steps import Forked
from .base import JobRef, Target, ask_leave
from .exporting import Output, input_path, output_path
from .running import Progress, Running


@dataclass(frozen=True)
class _Order:
    """The fork that was asked for."""

    source: Batch
    job: Job | None
    fork: forking.Fork
    agent: Snapshot
    origin: Origin
    name: str | None
    digest: str  # of the command, in place of a file's
    fresh: bool


class Rerunning(Running):
    def request(self, job: JobRef, number: int) -> replay.Request:
        """Exactly what the model was sent at a job's nth call, rebuilt from the trail."""
        found = self.job(job)
        leader = self._snapshot(self.batch(found.batch))
        with self.servers.transaction() as connection:
            return replay.nth_request(leader, next(claims.recorded_jobs(connection, [found.id])), number)

    def replay(self, target: Target) -> replay.Replay:
        """Derive every decision of a batch or a job again from the record. No outside call is made."""
        batch, job = self._batch_and_job(target)
        leader = self._snapshot(batch)
        with self.servers.transaction() as connection:
            pages = [[job.id]] if job else listing.pages_of_ids(connection, batch.number)
            return replay.replay_all(
                leader, (each for page in pages for each in claims.recorded_jobs(connection, page))
            )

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
        check_keywords(options, AgentOptions.__annotations__)
        check_name(name)
        source, job = self._batch_and_job(target)
        if not job and (at != 1 or observation is not None):
            raise InputError("--at and --observation are for one job. A batch is forked from its start.")
        if path := output_path(output):
            files.check_destination(path, input_path(source))
        leader = self._snapshot(source)
        old = leader.member(job.agent if job else None)
        given: Any = {name: value for name, value in options.items() if value is not None}
        kept = {} if job and job.agent else self._kept_flags(source, old, given)
        options = {"agent": old.name} | kept | given
        agent, origin, settings = self._prepare(options, fleet)
        limits = self._limits(agent, options)
        self.servers.check_redis()
        self._make_first_key()
        self.servers.run(workers.sweep)
        # The same tool may see other files, notes and accounts in another project.
        reuse = unchanged_tools(old, agent, leader.team) if self._is_own(source) else []
        act = Forked(who(), details={"snapshot": agent.digest, "reuse": reuse})
        fork = forking.Fork(act, at, observation, list(agent.tools_by_name), partial(tool_inputs, agent.row_columns))
        command = ["fork", source.id, job and job.id, at, self.redactor.value(observation)]
        digest = hashlib.sha256(encode(command)).hexdigest()
        order = _Order(source, job, fork, agent, origin, name, digest, fresh)
        is_new = not self.servers.run(_earlier_fork, order)
        kept_limits = self._kept_limits(source, agent, limits)
        if is_new and (kept or kept_limits):
            self._say(f"Kept from {source.id}, unless you give them anew: {_as_flags(kept | kept_limits)}.")
        if confirm and is_new and not job:
            # No lock is held, as it may wait for a person.
            ask_leave(confirm, self.servers.run(_estimate, source, old, agent))
        made, continued = self.servers.run(self._open_fork, order, limits, kept_limits)
        changed = "; ".join(changes(old, agent)) or "nothing in the agent"
        forked, label = f"job {job.id}" if job else source.id, batch_label(made)
        self._say(f"{'Continuing' if continued else 'New'} batch {label}, a fork of {forked}. Changed: {changed}.")
        batch = self.batch(label)
        if continued and batch.finished == batch.jobs:
            self._say(f"It began {batch.created_at.astimezone():%Y-%m-%d %H:%M} and has finished. --fresh pays anew.")
        self.wake_workers(made)
        return self._see_through(batch, settings, output, processes, concurrency, on_progress)

    def _kept_flags(self, source: Batch, old: Snapshot, given: dict[str, Any]) -> dict[str, Any]:
        flags = self.servers.run(batches.last_submission, source.number).get("flags")
        if flags is None:  # format 1 recorded none, but what the settings lack must have been a flag
            settings = self.settings.agent(given.get("agent", old.name))
            flags = {}
            model = str(old.models[0])
            if not settings.model:
                flags["model"] = model
            elif settings.model.strip() != model and "model" not in given:
                raise InputError(
                    f"{source.id} ran on {model}, and the settings name {settings.model}. Choose with --model."
                )
            if old.answer_schema and not settings.answer_type:
                flags["answer_type"] = old.answer_schema
        return {name: value for name, value in flags.items() if name not in given}

    def _kept_limits(self, source: Batch, agent: Snapshot, given: dict[str, Any]) -> dict[str, Any]:
        limits = {"max_cost": source.max_cost, "token_budget": source.token_budget}
        kept = {name: value for name, value in limits.items() if value is not None and name not in given}
        if "max_cost" in kept and "token_budget" in given and self.prices.lines_to_add(agent):
            del kept["max_cost"]  # a model without a price can be capped only by tokens
        if "max_cost" in kept:
            check_priced(self.prices, agent)
        if source.priority and "priority" not in given:
            kept["priority"] = source.priority
        return kept

    def _open_fork(
        self, connection: Connection, order: _Order, limits: dict[str, Any], kept_limits: dict[str, Any]
    ) -> tuple[int, bool]:
        """The fork's batch, and whether it is one that the same command made earlier."""
        source, job, agent = order.source, order.job, order.agent
        lock(connection, Lock.SUBMIT, order.name or agent.digest)
        if earlier := _earlier_fork(connection, order):
            change_limits(connection, earlier, limits, self.redactor)
            return earlier, True
        selection = Selection(ids=[job.id]) if job else Selection(source.number)
        if agent.has_side_effects and batches.snapshot(connection, source.snapshot).has_side_effects:
            _check_finished(connection, selection, str(job.id) if job else source.id)
        layout = batches.lock(connection, source.number).layout  # locked, or it could be pruned from under the fork
        values = {"source_digest": order.digest, "layout": layout} | kept_limits | limits
        made = start_batch(connection, agent, order.name, order.origin, **values)
        act = replace(order.fork.act, details={"batch": source.id, "snapshot": agent.digest} | order.origin.details)
        batches.record(connection, made, act, self.redactor)
        forking.fork_jobs(connection, selection, made, order.fork, self.redactor)
        return made, False


def _earlier_fork(connection: Connection, order: _Order) -> int | None:
    if order.fresh:
        return None
    for earlier in submitting.earlier_batches(connection, order.origin.project, order.name, None, order.digest):
        [batch] = batches.read(connection, earlier.id)
        if _is_same_fork(connection, batch, order):
            return batch.number
        if order.name:
            raise InputError(f"There is already a batch named {order.name}. Choose another --name, or pass --fresh.")
    return None


def _is_same_fork(connection: Connection, batch: Batch, order: _Order) -> bool:
    if batch.source_digest != order.digest or not batches.is_same_agent(connection, batch.snapshot, order.agent):
        return False
    if batch.model_calls and order.origin.moved_since(batches.last_submission(connection, batch.number)):
        return False
    is_open = batch.finished < batch.jobs
    return is_open or bool(order.job) or forking.have_same_rows(connection, order.source.number, batch.number)


def _as_flags(values: dict[str, Any]) -> str:
    """Long values, such as instructions, are only named."""
    flags: list[str] = []
    for name, value in values.items():
        flag = f"--{name.replace('_', '-')}"
        text = f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)
        is_short = len(text) <= 60 and " " not in text and not isinstance(value, list | dict)
        flags.append(f"{flag} {text}" if is_short else flag)
    return ", ".join(flags)


def _estimate(connection: Connection, source: Batch, old: Snapshot, new: Snapshot) -> Estimate:
    """The original's answers are a guide only to the same model's."""
    usual_job = submitting.usual_job(connection, source.number) if new.models[0] == old.models[0] else None
    return Estimate(new, *forking.size(connection, source.number), usual_job=usual_job)


def _check_finished(connection: Connection, selection: Selection, label: str) -> None:
    unfinished = replace(selection, statuses=[status for status in STATUSES if status not in FINISHED])
    if list(listing.read_jobs(connection, unfinished, limit=1)):
        raise InputError(
            f"The original has yet to finish, so it could repeat a side effect that you approve in the fork. "
            f"Let it finish, or `reactq cancel {label}` first."
        )
