"""Worker logs: one JSON object a line on standard error, with secrets redacted."""

import logging
import logging.handlers
from datetime import UTC, datetime
from typing import Any

from celery import signals

from ..trail.encoding import encode_text
from ..trail.redaction import Redactor
from ..upstream.providers.provider import known_secrets
from .celery import app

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


def set_up(level: int, own_level: int, file: str | None = None) -> None:
    """`level` is for Celery and the other libraries, and `own_level` for reactq."""
    handler = logging.handlers.WatchedFileHandler(file, encoding="utf-8") if file else logging.StreamHandler()
    handler.setFormatter(JsonLines(known_secrets(app.settings)))
    logging.basicConfig(handlers=[handler], level=level, force=True)
    logging.getLogger("reactq").setLevel(own_level)
    logging.getLogger("httpx").setLevel(max(level, logging.WARNING))  # it would log each call
    logging.captureWarnings(True)


@signals.setup_logging.connect
def _follow_celerys_flags(loglevel: int, logfile: str | None, **_: Any) -> None:
    """`celery worker` calls this with its --loglevel and --logfile."""
    own_level = logging.INFO if loglevel == logging.WARNING else loglevel  # WARNING is the flag's default
    set_up(loglevel, own_level, logfile)
