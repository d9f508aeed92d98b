"""Someone else's Celery app on reactq's broker. It knows reactq's tasks only by name."""

import json
import os
from pathlib import Path

from celery import Celery


def make_app(url):
    app = Celery("shop", broker=url, backend=url, set_as_current=False)
    app.conf.broker_transport_options = {"polling_interval": 0.1}
    app.conf.worker_cancel_long_running_tasks_on_connection_loss = False

    @app.task(name="shop.note", shared=False)
    def note(value, label):
        """Writes to a file, which outlasts Redis being emptied."""
        with Path("notes.jsonl").open("a") as file:
            file.write(json.dumps({"label": label, "value": value}) + "\n")
        return value

    return app


if url := os.environ.get("SHOP_BROKER"):
    app = make_app(url)
