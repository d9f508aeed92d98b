"""What every part of the client needs: settings, servers, and the meaning of ids and names."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self, TypedDict, TypeVar, Unpack

from ..agent.snapshot import Snapshot
from ..config.loading import load_settings
from ..config.settings import AgentSettings, Settings, check_keywords, suggest
from ..errors import InputError, ReactqError
from ..models import batches
from ..models.queue import workers
from ..models.reading import listing
from ..models.records import STATUSES, Batch, Job, batch_label
from ..models.selection import Selection
from ..operations.servers import Servers
from ..upstream.providers.prices import Prices
from ..upstream.providers.provider import known_secrets
from ..worker.supervisor import Workers

BatchRef = Batch | str  # a batch, its id or its name
JobRef = Job | int | str
Target = BatchRef | JobRef
Names = str | Sequence[str]
Plan = TypeVar("Plan")


class Filters(TypedDict, total=False):
    status: Names
    since: datetime | None  # finished since
    where: Mapping[str, str]  # input column: value


class Base:
    def __init__(
        self, settings: Settings | Path | str | None = None, *, say: Callable[[str], None] | None = None
    ) -> None:
        """
        Args:
            settings: The settings, or their file. By default they are found as the command line finds them.
            say: Called with each message for a person, such as which batch is being continued.
        """
        self.settings = settings if isinstance(settings, Settings) else load_settings(settings)
        self.redactor = known_secrets(self.settings)
        self.prices = Prices(self.settings)
        self._say = say or (lambda _: None)
        self.servers = Servers(self.settings, self.redactor, self._say)
        self._own_workers: dict[int, Workers | None] = {}  # by batch
        self._agents_with_options: dict[str, AgentSettings] = {}  # so that `workers` has the tools given to `submit`

    def close(self) -> None:
        self.servers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def batch(self, batch: BatchRef) -> Batch:
        return self.servers.run(batches.read, self._number(batch))[0]

    def job(self, job: JobRef) -> Job:
        if (number := job_id(job)) is None:
            raise InputError(f"{job!r} is not a job's id. `reactq jobs` lists them.")
        with self.servers.transaction() as connection:
            for found in list(listing.read_jobs(connection, Selection(ids=[number]))):
                return found
        if not self.servers.run(batches.read, limit=1):
            raise InputError(f"There is no job {number}, nor any batch. For a bundle: `reactq show FILE {number}`.")
        raise InputError(f"There is no job {number}. `reactq jobs` lists them.")

    def _batch_and_job(self, target: Target) -> tuple[Batch, Job | None]:
        """For a command that takes either: a batch, or a job with its batch."""
        if isinstance(target, Batch) or (isinstance(target, str) and job_id(target) is None):
            return self.batch(target), None
        job = self.job(target)
        return self.batch(job.batch), job

    def _snapshot(self, batch: Batch) -> Snapshot:
        return self.servers.run(batches.snapshot, batch.snapshot)

    def _is_own(self, batch: Batch) -> bool:
        return batch.belongs_to(self.settings.project)

    def _own_number(self, batch: BatchRef) -> int:
        """For an act. Another project's batch can be named by its id, but a name that both may use is not enough."""
        found = self.batch(batch)
        if batch == found.name and not self._is_own(found):
            raise InputError(f"This project has no batch {batch!r}. That of {found.project} has the id {found.id}.")
        return found.number

    def _number(self, batch: BatchRef) -> int:
        if isinstance(batch, Batch):
            return batch.number
        if (number := self.servers.run(batches.find, str(batch), self.settings.project)) is not None:
            return number
        if elsewhere := self.servers.run(batches.named, str(batch)):
            if len(elsewhere) > 1:
                labels = ", ".join(map(batch_label, elsewhere))
                raise InputError(f"Several other projects have a batch named {batch!r}. Give its id: {labels}.")
            return elsewhere[0]
        hint = "`reactq batches` lists them."
        if job_id(batch) is not None:
            hint = f"Batch ids start with b, as in b{batch}."
        elif from_file := self.servers.run(batches.newest_of_file, batch):
            hint = f"The newest from a file of that name is {batch_label(from_file)}."
        elif not batches.LOOKS_LIKE_AN_ID.fullmatch(batch) and (names := self.servers.run(batches.names)):
            hint = nearest if "?" in (nearest := suggest(batch, names)) else hint
        raise InputError(f"There is no batch {batch!r}. {hint}")

    def _select(self, targets: Sequence[Target], **filters: Unpack[Filters]) -> Selection:
        statuses, since, where = read_filters(filters)
        _check_targets(targets)
        ids = [number for target in targets if (number := job_id(target)) is not None]
        named = [target for target in targets if isinstance(target, Batch | str) and job_id(target) is None]
        if len(named) > 1:
            raise InputError("Name one batch at a time.")
        if ids:
            with self.servers.transaction() as connection:
                missing = set(ids) - {job.id for job in listing.read_jobs(connection, Selection(ids=ids))}
            if missing:
                raise InputError(f"There is no job {min(missing)}. `reactq jobs` lists them; batch ids start with b.")
        batch = self.batch(named[0]) if named else None
        if batch:
            check_columns(batch, where)
        return Selection(batch and batch.number, ids, statuses, since, where, children="waiting" in statuses)

    def _select_some(self, targets: Sequence[Target], **filters: Unpack[Filters]) -> Selection:
        """For an act, which must never reach every job in the database by omission."""
        if not targets:
            raise InputError("Name a batch, or one or more jobs.")
        selection = self._select(targets, **filters)
        for name, value in filters.items():
            if not value and value is not None:
                raise InputError(f"{name} is empty. To mean every job, leave it out.")
        for target in targets:
            if isinstance(target, str) and job_id(target) is None:
                self._own_number(target)
        return selection

    def wake_workers(self, number: int) -> None:
        """Tell the running workers that a batch has jobs for them."""
        if queues := {
            worker.queue for worker in self.servers.run(workers.alive) if worker.only_batch in (None, number)
        }:
            self.servers.send_turns(number, [*queues, *queues])  # two each: one to use while the other travels


def read_filters(filters: Filters) -> tuple[list[str], datetime | None, Mapping[str, str]]:
    """The statuses, the time and the columns' values. What is not understood is refused, and never skipped."""
    check_keywords(filters, Filters.__annotations__)
    status, since, where = filters.get("status", ()), filters.get("since"), filters.get("where", {})
    if not isinstance(status, Iterable):
        raise InputError(f"status takes a status or a list of them, not {status!r}.")
    if not isinstance(since, datetime | None):
        raise InputError(f"since takes a datetime, not {since!r}.")
    if not isinstance(where, Mapping):
        raise InputError(f'where takes columns and their values, as in {{"customer": "C-17"}}, not {where!r}.')
    return known_names(status, STATUSES, "a status"), since, where


def ask_leave(confirm: Callable[[Plan], object], plan: Plan) -> None:
    """The caller's function stops the act by raising, or by returning False."""
    if confirm(plan) is False:
        raise ReactqError("It was not confirmed, so nothing was changed.")


def _check_targets(targets: Sequence[Target]) -> None:
    for target in targets:
        if not isinstance(target, Batch | str) and job_id(target) is None:
            advice = " Pass several jobs one by one, as in *jobs." if isinstance(target, Iterable) else ""
            raise InputError(f"{target!r:.80} is neither a batch nor a job.{advice}")


def job_id(target: Target) -> int | None:
    if isinstance(target, Job):
        return target.id
    return int(str(target)) if not isinstance(target, Batch) and re.fullmatch("[0-9]{1,18}", str(target)) else None


def listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def known_names(names: Names, known: Sequence[str], what: str) -> list[str]:
    names = listed(names)
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not {what}. {suggest(name, known)}")
    return names


def check_columns(batch: Batch, columns: Iterable[str]) -> None:
    for column in columns:
        if column not in batch.columns:
            raise InputError(f"The batch has no column {column!r}. {suggest(column, batch.columns)}")
