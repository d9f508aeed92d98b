"""A model's reply that comes as server-sent events, put together as it would have come unstreamed."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import replace

from ...agent.dialects.base import Dialect, Piece
from ...agent.dialects.reply import ModelReply
from ...agent.json_values import as_object
from ...trail.encoding import encode_strictly
from ...trail.redaction import Redactor
from ..faults import Fault
from ..reply import Reply, parse_json
from .checking import ReplyChecker, with_usage

_LINE_END = re.compile(rb"\r\n|\r(?!\Z)|\n")  # A last \r may be half of \r\n.


def ask_for_stream(body: bytes, dialect: Dialect) -> bytes:
    return encode_strictly(json.loads(body) | dialect.stream_fields)


class StreamedReply:
    """It goes by the bytes and not by their Content-Type, because some servers ignore `stream` and send JSON."""

    def __init__(
        self, dialect: Dialect, on_piece: Callable[[Piece], None], family: str, redactor: Redactor, request: bytes = b""
    ) -> None:
        self._dialect = dialect
        self._assembler = dialect.new_stream()
        self._on_piece = on_piece
        self._checker = ReplyChecker(dialect, family, redactor, request)
        self._unread = bytearray()
        self._event_name = b""
        self._event_lines: list[bytes] = []
        self._is_stream = False
        self._is_over = False

    def listen(self, chunk: bytes) -> bool:
        """Take in more bytes. Returns whether the stream is over."""
        self._unread += chunk
        if b"\n" in chunk or b"\r" in chunk:
            *lines, rest = _LINE_END.split(bytes(self._unread))
            self._unread = bytearray(rest)
            for line in lines:
                if not self._is_over:
                    self._read_line(line.removeprefix(BOM_UTF8))
        return self._is_over

    def finish(self, response: Reply) -> ModelReply:
        self.listen(b"\n\n")  # The last event may lack the blank line that ends it.
        if not self._is_stream:
            return self._checker.check(response.json_object())
        if not (self._is_over or self._assembler.ended):
            raise Fault("transient", "the stream stopped before the reply's end", maybe_paid=True)
        try:
            return self._checker.check(self._assembler.reply)
        except Fault as fault:
            raise replace(fault, maybe_paid=True) from None

    def _read_line(self, line: bytes) -> None:
        field, _, value = line.partition(b":")
        if field == b"data":
            self._is_stream = True
            self._event_lines.append(value)
        elif field == b"event":
            self._event_name = value.strip()
        elif field == b"error":  # llama.cpp sends its errors in a field of their own.
            self._event_name = b"error"
            self._event_lines = [value]
        elif not line:
            if data := b"\n".join(self._event_lines).strip():
                self._read_event(data.decode(errors="replace"))
            self._event_name = b""
            self._event_lines = []

    def _read_event(self, data: str) -> None:
        if data == "[DONE]" and self._dialect.stream_ends_with_done:
            self._is_over = True
            return
        try:
            event = parse_json(data)
        except ValueError:
            event = data
        fields = as_object(event)
        fault = self._checker.error_in(fields)
        if not fault and (fields.get("type") == "error" or self._event_name == b"error"):
            fault = self._checker.as_fault(event)
        if fault:
            raise with_usage(replace(fault, maybe_paid=True), self._dialect.read(fields))
        if not isinstance(event, dict) and self._event_name != b"ping":  # Skipping it might leave a hole in the answer.
            raise Fault("transient", "the stream is cut short or garbled", maybe_paid=True)
        for piece in self._assembler.add(fields):
            self._on_piece(piece)
        self._is_over = self._assembler.ended and not self._dialect.stream_ends_with_done
