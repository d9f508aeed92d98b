"""Worker logs: one JSON object a line on standard error, with secrets redacted."""

import logging
from datetime import UTC, datetime

from ..trail.encoding import encode_text
from ..trail.redaction import Redactor

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "data"}


class JsonLines(logging.Formatter):
    def __init__(self, redactor: Redactor) -> None:
        super().__init__()
        self._redactor = redactor

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "pid": record.process,
            "event": record.getMessage(),
        }
        for name, value in vars(record).items():
            if name not in _STANDARD_FIELDS and value is not None:
                line[name] = value if isinstance(value, int | float) else str(value)
        if record.exc_info and record.name.startswith("reactq"):  # Celery attaches one to every lost connection
            line["traceback"] = self.formatException(record.exc_info)
        return encode_text(self._redactor.value(line))


def set_up(redactor: Redactor, quiet: bool) -> None:
    """`quiet` is for the workers of `run`, which tells the user itself what holds a batch up."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(redactor))
    logging.basicConfig(handlers=[handler], level=logging.CRITICAL if quiet else logging.WARNING, force=True)
    logging.getLogger("reactq").setLevel(logging.ERROR if quiet else logging.INFO)
    logging.captureWarnings(True)
