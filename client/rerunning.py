"""Trying recorded work again: rebuild its requests, replay it, or fork it under another agent."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from sqlalchemy import Connection

from ..agent.snapshot import Snapshot
from ..audit import replay
from ..errors import InputError
from ..models import batches, claims, forking, listing, submitting, workers
from ..models.database import Lock, lock
from ..models.records import FINISHED, STATUSES, Batch, Job, batch_label
from ..models.selection import Selection
from ..trail.encoding import encode
from ..trail.steps import Forked
from . import files
from .base import JobRef, Target
from .continuing import check_name
from .estimates import Estimate
from .exporting import Output, input_path, output_path
from .options import AgentOptions
from .running import Progress, Running
from .submitting import change_limits, start_batch, tool_inputs, who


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
        confirm: Callable[[Estimate], None] | None = None,
        **options: Unpack[AgentOptions],
    ) -> Batch:
        """Run a batch again, or a job from step `at`, with the agent as the settings and options now have it.

        Identical calls to unchanged tools get their recorded observations. Any other side effect waits for approval.
        The same fork again carries on the earlier one, unless `fresh`. `confirm` is as for `run`.
        """
        check_name(name)
        source, job = self._batch_and_job(target)
        if not job and (at != 1 or observation is not None):
            raise InputError("--at and --observation are for one job. A batch is forked from its start.")
        if path := output_path(output):
            files.check_destination(path, input_path(source))
        leader = self._snapshot(source)
        old = leader.member(job.agent if job else None)
        agent, settings = self._agent({"agent": old.name} | options, fleet)  # pyright: ignore[reportArgumentType]
        limits = self._limits(agent, options)
        self.servers.check_redis()
        self._make_first_key()
        self.servers.run(workers.sweep)
        act = Forked(who(), details={"snapshot": agent.digest, "reuse": _unchanged_tools(old, agent, leader.team)})
        fork = forking.Fork(act, at, observation, list(agent.tools_by_name), partial(tool_inputs, agent.row_columns))
        command = ["fork", source.id, job and job.id, at, self.redactor.value(observation)]
        digest = hashlib.sha256(encode(command)).hexdigest()  # in place of a file's
        if confirm and not job and (fresh or not self.servers.run(_earlier_fork, source, job, agent, name, digest)):
            confirm(self.servers.run(_estimate, source, old, agent))  # with no lock held, as it may wait for a person
        made, continued = self.servers.run(self._open_fork, source, job, fork, agent, name, digest, fresh, limits)
        changes = "; ".join(agent.differences(old)) or "nothing in the agent"
        origin, label = f"job {job.id}" if job else source.id, batch_label(made)
        self._say(f"{'Continuing' if continued else 'New'} batch {label}, a fork of {origin}. Changed: {changes}.")
        batch = self.batch(label)
        if continued and batch.finished == batch.jobs:
            self._say(f"It began {batch.created_at.astimezone():%Y-%m-%d %H:%M} and has finished. --fresh pays anew.")
        self.wake_workers(made)
        return self._see_through(batch, settings, output, processes, concurrency, on_progress)

    def _open_fork(
        self,
        connection: Connection,
        source: Batch,
        job: Job | None,
        fork: forking.Fork,
        agent: Snapshot,
        name: str | None,
        digest: str,
        fresh: bool,
        limits: dict[str, Any],
    ) -> tuple[int, bool]:
        """The fork's batch, and whether it is one that the same command made earlier."""
        lock(connection, Lock.SUBMIT, name or agent.digest)
        if not fresh and (earlier := _earlier_fork(connection, source, job, agent, name, digest)):
            change_limits(connection, earlier, limits, self.redactor)
            return earlier, True
        selection = Selection(ids=[job.id]) if job else Selection(source.number)
        if agent.has_side_effects and batches.snapshot(connection, source.snapshot).has_side_effects:
            _check_finished(connection, selection, str(job.id) if job else source.id)
        layout = batches.lock(connection, source.number).layout  # locked, or it could be pruned from under the fork
        made = start_batch(
            connection, agent, name, self.settings.currency, source_digest=digest, layout=layout, **limits
        )
        act = replace(fork.act, details={"batch": source.id, "snapshot": agent.digest})
        batches.record(connection, made, act, self.redactor)
        forking.fork_jobs(connection, selection, made, fork, self.redactor)
        return made, False


def _earlier_fork(
    connection: Connection, source: Batch, job: Job | None, agent: Snapshot, name: str | None, digest: str
) -> int | None:
    for earlier in submitting.earlier_batches(connection, name, None, digest):
        [batch] = batches.read(connection, earlier.id)
        is_same = batch.source_digest == digest and batches.is_same_agent(connection, batch.snapshot, agent)
        is_open = batch.finished < batch.jobs
        if is_same and (is_open or job or forking.have_same_rows(connection, source.number, batch.number)):
            return batch.number
        if name:
            raise InputError(f"There is already a batch named {name}. Choose another --name, or pass --fresh.")
    return None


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


def _unchanged_tools(old: Snapshot, new: Snapshot, old_team: dict[str, Snapshot]) -> list[str]:
    """Whether a tool needs approval has no bearing on its results."""
    before = [replace(tool, needs_approval=False) for tool in old.tools]
    same = [tool for tool in new.tools if replace(tool, needs_approval=False) in before]
    return [tool.name for tool in same if not tool.is_agent or old_team == new.team]
