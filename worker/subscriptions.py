"""Which work queues a process reads: those of the batches that it can serve."""

import time
from collections.abc import Iterable

from .broker import Broker, agent_queue, batch_queue
from .serving.batch import ServedBatch

# Joining a queue takes a moment, which an agent's next batch is spared if it comes within this time.
LINGER_SECONDS = 600


class Subscriptions:
    def __init__(self, broker: Broker, is_in_fleet: bool) -> None:
        self._broker = broker
        self._queue_of = agent_queue if is_in_fleet else batch_queue
        self._last_needed_at: dict[str, float] = {}

    def queue_of(self, batch: ServedBatch) -> str:
        return self._queue_of(batch.row)

    def update(self, batches: Iterable[ServedBatch]) -> None:
        now = time.monotonic()
        # The declined go first, as a queue is still needed if any other batch of its agent is served.
        for batch in sorted(batches, key=lambda batch: not batch.declined):
            if batch.declined:
                self._last_needed_at.pop(self.queue_of(batch), None)
            else:
                self._last_needed_at[self.queue_of(batch)] = now
        self._last_needed_at = {queue: at for queue, at in self._last_needed_at.items() if now - at < LINGER_SECONDS}
        self._broker.join(set(self._last_needed_at))
