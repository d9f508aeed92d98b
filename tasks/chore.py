"""A chore that a worker repeats on a thread of its own, off the jobs' path."""

import contextlib
import threading
from collections.abc import Callable, Iterator


class Chore:
    def __init__(self, do_once: Callable[[], float]) -> None:
        """`do_once` returns how many seconds to wait before the next time."""
        self._do_once = do_once
        self._wake = threading.Event()
        self._is_stopping = False

    def wake(self) -> None:
        """Do it again without waiting."""
        self._wake.set()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """It is done one last time as the block ends, for the jobs that ended last."""
        thread = threading.Thread(target=self._repeat, daemon=True)
        thread.start()
        yield
        self._is_stopping = True
        self._wake.set()
        thread.join()

    def _repeat(self) -> None:
        while not self._is_stopping:
            self._wake.wait(self._do_once())
            self._wake.clear()
        self._do_once()
