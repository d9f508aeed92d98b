"""Trying recorded work again: rebuild its requests, replay it, fork it under another agent, and compare."""

import hashlib
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Unpack

from sqlalchemy import Connection

from ..agent.snapshot import Snapshot
from ..audit import diff, replay, scoring
from ..errors import InputError
from ..models import batches, claims, forking, listing, submitting, workers
from ..models.database import Lock, lock
from ..models.records import Batch, batch_label
from ..models.selection import Selection
from ..trail.encoding import encode
from ..trail.steps import Forked
from . import files
from .base import BatchRef, JobRef, Target, job_id
from .options import AgentOptions
from .running import Progress, Running
from .submitting import Identity, change_limits, start_batch, tool_inputs, who


@dataclass(frozen=True)
class Replay:
    jobs: int
    steps: int
    erased: int  # jobs whose text is gone, so that they cannot be replayed
    differences: list[replay.Difference]


class Rerunning(Running):
    def request(self, job: JobRef, number: int) -> replay.Request:
        """Exactly what the model was sent at a job's nth call, rebuilt from the trail."""
        found = self.job(job)
        with self.servers.transaction() as connection:
            leader = batches.snapshot(connection, self.batch(found.batch).snapshot)
            [(_, member, earlier, own)] = claims.recorded_jobs(connection, [found.id])
        if own is None:
            raise InputError(f"Job {found.id}, or one that it continues, has been erased.")
        requests = replay.requests(leader.team[member] if member else leader, earlier, own)
        for request in islice(requests, number - 1, None) if number > 0 else ():
            return request
        raise InputError(f"Job {found.id} made {found.steps} model call(s). Give a number from 1 to that.")

    def replay(self, target: Target) -> Replay:
        """Derive every decision of a batch or a job again from the record. No outside call is made."""
        job = self.job(number) if (number := job_id(target)) is not None else None
        batch = self.batch(job.batch if job else str(getattr(target, "id", target)))
        jobs = steps = erased = 0
        differences: list[replay.Difference] = []
        with self.servers.transaction() as connection:
            leader = batches.snapshot(connection, batch.snapshot)
            for page in [[job.id]] if job else listing.pages_of_ids(connection, batch.number):
                for id, member, earlier, own in claims.recorded_jobs(connection, page):
                    jobs, steps, erased = jobs + 1, steps + len(own or ()), erased + (own is None)
                    if own and (
                        found := replay.first_difference(id, leader.team[member] if member else leader, earlier, own)
                    ):
                        differences.append(found)
        return Replay(jobs, steps, erased, differences)

    def fork(
        self,
        target: Target,
        output: Path | str | None = None,
        *,
        at: int = 1,
        observation: str | None = None,
        name: str | None = None,
        processes: int | None = None,
        concurrency: int | None = None,
        fleet: bool = False,
        on_progress: Progress | None = None,
        **options: Unpack[AgentOptions],
    ) -> Batch:
        """Run a batch again, or a job from step `at`, with the agent as the settings and options now have it.

        Identical calls to unchanged tools get their recorded observations. Any other side effect waits for approval.
        """
        Identity(name)
        job = self.job(number) if (number := job_id(target)) is not None else None
        if not job and (at != 1 or observation is not None):
            raise InputError("--at and --observation are for one job. A batch is forked from its start.")
        source = self.batch(job.batch if job else str(getattr(target, "id", target)))
        if output not in (None, "-"):
            files.check_destination(Path(output).expanduser(), Path(source.source) if source.source else None)
        leader = self.servers.run(batches.snapshot, source.snapshot)
        old = leader.team[job.agent] if job and job.agent else leader
        agent, settings = self._agent({"agent": old.name} | options, fleet)  # pyright: ignore[reportArgumentType]
        limits = self._limits(agent, options)
        self.servers.check_redis()
        self._make_first_key()
        self.servers.run(workers.sweep)
        act = Forked(who(), details={"snapshot": agent.digest, "reuse": _unchanged_tools(old, agent, leader.team)})
        fork = forking.Fork(act, at, observation, list(agent.tools_by_name), partial(tool_inputs, agent.row_columns))
        identity = hashlib.sha256(
            encode(["fork", source.id, job and job.id, at, self.redactor.value(observation)])
        ).hexdigest()

        def find_or_create(connection: Connection) -> tuple[int, bool]:
            lock(connection, Lock.SUBMIT, name or agent.digest)
            for earlier in submitting.earlier_batches(connection, name, None, identity):
                [batch] = batches.read(connection, earlier.id)
                if (batch.snapshot, batch.source_digest) == (agent.digest, identity) and batch.finished < batch.jobs:
                    change_limits(connection, earlier.id, limits, self.redactor)
                    return earlier.id, True
                if name:
                    raise InputError(f"There is already a batch named {name}.")
            batches.lock(connection, source.number)  # or it could be pruned from under the fork
            shape = {"source_digest": identity, "layout": batches.layout(connection, source.number)}
            made = start_batch(connection, agent, name, self.settings.currency, **shape, **limits)
            batches.record(
                connection, made, replace(act, details={"batch": source.id, "snapshot": agent.digest}), self.redactor
            )
            selection = Selection(ids=[job.id]) if job else Selection(source.number)
            forking.fork_jobs(connection, selection, made, fork, self.redactor)
            return made, False

        made, continued = self.servers.run(find_or_create)
        changes = "; ".join(agent.differences(old)) or "nothing in the agent"
        origin = f"job {job.id}" if job else source.id
        self._say(f"{'Continuing' if continued else 'New'} batch b{made}, a fork of {origin}. Changed: {changes}.")
        self.wake_workers(made)
        return self._see_through(self.batch(batch_label(made)), settings, output, processes, concurrency, on_progress)

    def diff(
        self, a: Target, b: Target, expected: str | None = None, metric: str | scoring.Metric | None = None
    ) -> diff.Diff:
        """What changed from one batch or job to another, question by question. `expected` adds the change in score."""
        scored = None
        if expected:
            batch: BatchRef = self.job(number).batch if (number := job_id(a)) is not None else str(getattr(a, "id", a))
            scored = (expected, *next(iter(self._metrics(self.batch(batch), expected, metric).items())))
        by_question = job_id(a) is None or job_id(b) is None
        return diff.compare(list(self.jobs(a)), list(self.jobs(b)), self.steps, scored, by_question=by_question)


def _unchanged_tools(old: Snapshot, new: Snapshot, old_team: dict[str, Snapshot]) -> list[str]:
    same = [
        tool
        for tool in new.tools
        if replace(tool, needs_approval=False) in [replace(t, needs_approval=False) for t in old.tools]
    ]
    return [tool.name for tool in same if not tool.is_agent or old_team == new.team]
