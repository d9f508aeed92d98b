"""`reactq cancel`."""

from .common import steering

cancel = steering.command("cancel", "Cancelled", "unfinished", "End jobs without an answer. Their trails stay.")
