"""Seals the batches that a fleet worker has served, once they end.

It never makes a key: each container would have its own, and no one would trust them.
"""

import logging
from functools import cached_property

from sqlalchemy.exc import OperationalError

from ..audit.proof.keys import Keys
from ..audit.proof.notary import Notary
from ..config.settings import Settings
from ..models import database
from ..models.records import batch_label
from .chore import Chore

log = logging.getLogger(__name__)
SECONDS_BETWEEN_LOOKS = 1


class Sealer(Chore):
    def __init__(self, settings: Settings) -> None:
        super().__init__(self._seal_those_that_have_ended)
        self._settings = settings
        self._watched: set[int] = set()

    def watch(self, batch: int) -> None:
        """Any thread may call this."""
        self._watched.add(batch)

    @cached_property
    def _notary(self) -> Notary:
        url = self._settings.database_url or ""
        return Notary(self._settings, url, database.connect(url).begin)

    def _seal_those_that_have_ended(self) -> float:
        for number in self._watched.copy():
            self._watched.discard(number)  # first, so that a task that comes meanwhile is not forgotten
            if Keys(self._settings).exists() and not self._is_done_with(number):
                self._watched.add(number)
        return SECONDS_BETWEEN_LOOKS

    def _is_done_with(self, number: int) -> bool:
        try:
            return self._notary.seal_if_settled(number)
        except OperationalError:  # Postgres is away
            return False
        except Exception as error:  # the other batches must still be sealed
            log.warning("left a batch unsealed", extra={"batch": batch_label(number), "reason": str(error)})
            return True
