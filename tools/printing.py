"""What tools print, and what the processes that they start print, reaches standard error with its secrets redacted."""

import codecs
import contextlib
import os
import sys
import threading
from collections.abc import Iterator

from ..trail.redaction import Redactor

CHUNK = 65536
LONGEST_LINE = 2**20  # a longer one is passed on in pieces
LONGEST_SECRET = 8192  # a private key in PEM form fits
LINGER_SECONDS = 1  # a process that a tool has left running may keep the pipe open for good
_ANY_BYTES = "surrogateescape"


class Relay:
    """Copies a pipe to standard error in whole lines. It owns `source`, and closes it once all writers have gone."""

    def __init__(self, source: int, redactor: Redactor) -> None:
        self._source = source
        self._target = os.dup(2)
        self._redactor = redactor
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def finish(self) -> None:
        self._thread.join(LINGER_SECONDS)

    def _run(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")(_ANY_BYTES)
        held = ""
        while chunk := os.read(self._source, CHUNK):
            held += decoder.decode(chunk)
            cut = self._cut(held)
            self._write(held[:cut])
            held = held[cut:]
        self._write(held + decoder.decode(b"", final=True))
        os.close(self._source)
        os.close(self._target)

    def _cut(self, text: str) -> int:
        """After the last whole line, unless a secret of several lines may have begun."""
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        if len(text) - end > LONGEST_LINE:
            end = len(text)
        start = max(end - LONGEST_SECRET, 0)
        return start + self._redactor.safe_cut(text[start:end])

    def _write(self, text: str) -> None:
        data = self._redactor.text(text).encode("utf-8", _ANY_BYTES)
        with contextlib.suppress(OSError):  # a tool must not fail because no one is reading
            while data:
                data = data[os.write(self._target, data) :]


@contextlib.contextmanager
def printing_redacted(redactor: Redactor) -> Iterator[None]:
    """For importing a tool's module. The streams are the whole process's, so blocks must not overlap."""
    _flush()
    source, sink = os.pipe()
    relay = Relay(source, redactor)
    originals = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    for descriptor in originals:
        os.dup2(sink, descriptor)
    os.close(sink)
    try:
        # In a notebook, sys.stdout and sys.stderr do not lead to those descriptors.
        with contextlib.redirect_stdout(sys.__stdout__), contextlib.redirect_stderr(sys.__stderr__):
            yield
    finally:
        _flush()
        for descriptor, original in originals.items():
            os.dup2(original, descriptor)
            os.close(original)
        relay.finish()


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(AttributeError, OSError, ValueError):  # it may be None or closed
            stream.flush()  # pyright: ignore[reportOptionalMemberAccess]
