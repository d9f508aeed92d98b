"""What tools print, and what the processes that they start print, reaches standard error with its secrets redacted."""

import codecs
import contextlib
import os
import sys
import threading
from collections.abc import Iterator

from ..trail.redaction import Redactor

READ_BYTES = 65536  # A pipe holds this much on Linux.
LONGEST_LINE = 2**20  # A longer one is passed on in pieces.
LONGEST_SECRET = 8192  # A private key in PEM form fits.
LINGER_SECONDS = 1  # A process that a tool has left running may keep the pipe open for good.
STDOUT = 1
STDERR = 2
_ANY_BYTES = "surrogateescape"  # Bytes that are not UTF-8 are passed on as they are.


class Relay:
    """Copies a pipe to standard error in whole lines. It owns `source`, and closes it once all writers have gone."""

    def __init__(self, source: int, redactor: Redactor) -> None:
        self._source = source
        self._target = os.dup(STDERR)
        self._redactor = redactor
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def finish(self) -> None:
        self._thread.join(LINGER_SECONDS)

    def _run(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")(_ANY_BYTES)
        held = ""
        while chunk := os.read(self._source, READ_BYTES):
            held += decoder.decode(chunk)
            cut = self._safe_length(held)
            self._write(held[:cut])
            held = held[cut:]
        self._write(held + decoder.decode(b"", final=True))
        os.close(self._source)
        os.close(self._target)

    def _safe_length(self, text: str) -> int:
        """How much can be passed on now: the whole lines, unless a secret of several lines may have begun."""
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        if len(text) - end > LONGEST_LINE:
            end = len(text)
        start = max(end - LONGEST_SECRET, 0)
        return start + self._redactor.safe_cut(text[start:end])

    def _write(self, text: str) -> None:
        data = self._redactor.text(text).encode("utf-8", _ANY_BYTES)
        with contextlib.suppress(OSError):  # A tool must not fail because no one is reading.
            while data:
                written = os.write(self._target, data)
                data = data[written:]


@contextlib.contextmanager
def printing_redacted(redactor: Redactor) -> Iterator[None]:
    """Redact what a tool's module prints as it is imported. The streams are the process's, so uses must not overlap."""
    _flush()
    source, sink = os.pipe()
    relay = Relay(source, redactor)
    originals = {descriptor: os.dup(descriptor) for descriptor in (STDOUT, STDERR)}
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
        if stream is not None:
            with contextlib.suppress(AttributeError, OSError, ValueError):  # It may be closed, or a mere stand-in.
                stream.flush()
