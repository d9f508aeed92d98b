"""What a worker process is started to do."""

from pydantic import BaseModel

from ..config.settings import Settings
from ..models.records import DEFAULT_QUEUE

DEFAULT_CONCURRENCY = 512


class Assignment(BaseModel, frozen=True):
    settings: Settings  # with both servers' URLs filled in
    concurrency: int = DEFAULT_CONCURRENCY  # jobs at once
    queues: tuple[str, ...] = (DEFAULT_QUEUE,)  # it serves the batches that were sent to these
    only_batch: int | None = None  # set for the workers of a `run`, and None for those of the fleet

    @property
    def is_in_fleet(self) -> bool:
        return self.only_batch is None
