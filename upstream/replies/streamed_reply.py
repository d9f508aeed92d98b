"""A model's reply that comes as server-sent events, put together as it would have come unstreamed."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...agent.dialects import Dialect
from ...agent.dialects.common import Piece
from ...trail.encoding import encode_strictly
from ...trail.redaction import Redactor
from ..reply import Reply, parse_json
from ..retries.faults import Fault
from .completions import ReplyChecker, with_usage

_LINE_END = re.compile(rb"\r\n|\r(?!\Z)|\n")  # a last \r may be half of \r\n


def ask_for_stream(body: bytes, dialect: Dialect) -> bytes:
    return encode_strictly(json.loads(body) | dialect.STREAM_FIELDS)


class StreamedReply:
    """Goes by what the bytes are and not by their Content-Type, as some servers ignore `stream` and send JSON."""

    def __init__(
        self, dialect: Dialect, on_piece: Callable[[Piece], None], family: str, redactor: Redactor, request: bytes = b""
    ) -> None:
        self._assembler = dialect.Stream()
        self._has_done_mark = "stream_options" in dialect.STREAM_FIELDS  # until which a usage chunk may follow
        self._on_piece = on_piece
        self._checker = ReplyChecker(family, redactor, request)
        self._unread = bytearray()
        self._data: list[bytes] = []
        self._event_name = b""
        self._is_stream = False
        self._done = False

    def listen(self, chunk: bytes) -> bool:
        """Take in more bytes. Returns whether the stream is over."""
        self._unread += chunk
        if b"\n" in chunk or b"\r" in chunk:
            *lines, rest = _LINE_END.split(bytes(self._unread))
            self._unread = bytearray(rest)
            for line in lines:
                if not self._done:
                    self._read_line(line.removeprefix(b"\xef\xbb\xbf"))
        return self._done

    def finish(self, response: Reply) -> dict[str, Any]:
        self.listen(b"\n\n")
        if not self._is_stream:
            return self._checker.check(response.json_object())
        if not (self._done or self._assembler.ended):
            raise Fault("transient", "the stream stopped before the reply's end", maybe_paid=True)
        try:
            return self._checker.check(self._assembler.reply)
        except Fault as fault:
            raise replace(fault, maybe_paid=True) from None

    def _read_line(self, line: bytes) -> None:
        field, _, value = line.partition(b":")
        if field == b"data":
            self._is_stream = True
            self._data.append(value)
        elif field == b"event":
            self._event_name = value.strip()
        elif field == b"error":  # llama.cpp
            self._event_name, self._data = field, [value]
        elif not line:
            if data := b"\n".join(self._data).strip():
                self._read_event(data.decode(errors="replace"))
            self._data, self._event_name = [], b""

    def _read_event(self, data: str) -> None:
        if data == "[DONE]" and self._has_done_mark:
            self._done = True
            return
        try:
            event = parse_json(data)
        except ValueError:
            event = data
        fields = event if isinstance(event, dict) else {}
        fault = self._checker.reported_in(fields)
        if not fault and (fields.get("type") == "error" or self._event_name == b"error"):
            fault = self._checker.reported(event)
        if fault:
            raise with_usage(replace(fault, maybe_paid=True), fields)
        if not isinstance(event, dict) and self._event_name != b"ping":  # to skip it might leave a hole in the answer
            raise Fault("transient", "the stream is cut short or garbled", maybe_paid=True)
        for piece in self._assembler.add(fields):
            self._on_piece(piece)
        self._done = self._assembler.ended and not self._has_done_mark
