"""reactq's Celery app: `celery -A reactq.tasks worker`."""

from . import bootstep, control, logs, public, work  # noqa: F401 (each adds its part to the app)
from .celery import app

__all__ = ["app"]
