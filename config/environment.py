"""The process's environment, and lending a project's `.env` to code that reads `os.environ` itself.

One process may serve several projects, so a project's variables never stay in `os.environ`.
"""

import contextlib
import os
import threading
from collections.abc import Iterator

# The lock is held for the whole of a loan, so that no other thread reads the variables that are lent.
_LOCK = threading.RLock()


def process_environment() -> dict[str, str]:
    """Return the process's variables, without any that another thread has lent."""
    with _LOCK:
        return dict(os.environ)


@contextlib.contextmanager
def lend_variables(variables: dict[str, str]) -> Iterator[None]:
    """Add the variables to `os.environ` for the length of the block. Those that are set already keep their values."""
    with _LOCK:
        before = dict(os.environ)
        os.environ.update(variables | before)
        try:
            yield
        finally:
            # The block may have set variables too, as a tool that calls load_dotenv does.
            for name in os.environ.keys() - before.keys():
                del os.environ[name]
            os.environ.update(before)
