"""Results on a terminal, which would act on the control codes in a model's text."""

import io
import re
from typing import BinaryIO

# This matches, in UTF-8, the control codes other than tab and newline, and the marks that reverse text's direction.
_CONTROL = re.compile(rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]")


def _escape(control: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % ord(control[0].decode())


class TerminalWriter(io.BufferedIOBase):
    """Writes control codes as escapes, which JSON reads as the same text. Each write must be of whole characters."""

    def __init__(self, out: BinaryIO) -> None:
        self._out = out

    def write(self, text: bytes) -> int:  # pyright: ignore[reportIncompatibleMethodOverride]
        self._out.write(_CONTROL.sub(_escape, text.replace(b"\r\n", b"\n")))
        return len(text)

    def isatty(self) -> bool:
        return True
