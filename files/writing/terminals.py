"""Results on a terminal, which would act on the control codes in a model's text."""

import io
import re
from typing import BinaryIO

# In UTF-8: the controls but for tab and newline, and the marks that reverse the direction of text.
_CONTROL = re.compile(rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]")


class Terminal(io.BufferedIOBase):
    """Writes control codes as escapes, which JSON reads as the same text. Each write must be of whole characters."""

    def __init__(self, out: BinaryIO) -> None:
        self._out = out

    def write(self, text: bytes) -> int:  # pyright: ignore[reportIncompatibleMethodOverride]
        self._out.write(_CONTROL.sub(lambda code: b"\\u%04x" % ord(code[0].decode()), text.replace(b"\r\n", b"\n")))
        return len(text)

    def isatty(self) -> bool:
        return True
