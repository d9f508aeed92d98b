"""Seals the batches that a fleet worker has served, once they end.

It never makes a key: each container would have its own, and no one would trust them.
"""

import logging

from ..audit.proof.keys import Keys
from ..models.records import batch_label
from ..operations.context import Context
from ..operations.servers import DatabaseAway
from .chore import Chore

log = logging.getLogger(__name__)
SECONDS_BETWEEN_LOOKS = 1


class Sealer(Chore):
    def __init__(self, context: Context) -> None:
        super().__init__(self._seal_those_that_have_ended)
        self._context = context
        self._watched: set[int] = set()

    def watch(self, batch: int) -> None:
        """Any thread may call this."""
        self._watched.add(batch)

    def _seal_those_that_have_ended(self) -> float:
        for number in self._watched.copy():
            self._watched.discard(number)  # first, so that a task that comes meanwhile is not forgotten
            if Keys(self._context.settings).exists() and not self._is_done_with(number):
                self._watched.add(number)
        return SECONDS_BETWEEN_LOOKS

    def _is_done_with(self, number: int) -> bool:
        try:
            return self._context.notary.seal_if_settled(number)
        except DatabaseAway:
            return False
        except Exception as error:  # the other batches must still be sealed
            log.warning("left a batch unsealed", extra={"batch": batch_label(number), "reason": str(error)})
            return True
