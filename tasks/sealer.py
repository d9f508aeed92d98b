"""Seals the batches that a fleet worker has served, once they end. It has a thread of its own, off the jobs' path.

A worker never makes a key: each container would have its own, and no one would trust them.
"""

import logging
import threading
from functools import cached_property

from sqlalchemy.exc import OperationalError

from ..audit.proof.notary import Notary
from ..config.settings import Settings
from ..models import database
from ..models.records import batch_label
from ..trail.keys import Keys

log = logging.getLogger(__name__)
SECONDS_BETWEEN_LOOKS = 1


class Sealer:
    def __init__(self, settings: Settings, serves_all: bool) -> None:
        self._serves_all = serves_all
        self._settings = settings
        self._watched: set[int] = set()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def watch(self, batch: int) -> None:
        """From any thread."""
        if self._serves_all:  # otherwise the command that started this worker waits for the batch, and seals it
            self._watched.add(batch)

    def stop(self) -> None:
        """After one last look."""
        self._stop.set()
        self._thread.join()

    @cached_property
    def _notary(self) -> Notary:
        url = self._settings.database_url or ""
        return Notary(self._settings, url, database.connect(url).begin)

    def _run(self) -> None:
        stopping = False
        while not stopping:
            stopping = self._stop.wait(SECONDS_BETWEEN_LOOKS)
            for number in self._watched.copy():
                self._watched.discard(number)  # first, so that a turn that comes meanwhile is not forgotten
                if Keys(self._settings).exists() and not self._is_done_with(number):
                    self._watched.add(number)

    def _is_done_with(self, number: int) -> bool:
        try:
            return self._notary.seal_if_settled(number)
        except OperationalError:  # Postgres is away
            return False
        except Exception as error:  # the other batches must still be sealed
            log.warning("left a batch unsealed", extra={"batch": batch_label(number), "reason": str(error)})
            return True
