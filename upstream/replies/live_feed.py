"""The pieces of a reply on their way through Redis, from the worker to whoever is watching.

They are filed under the hash of the step that the reply follows, which is unique even where databases share a Redis.
"""

import json
from dataclasses import astuple, dataclass
from typing import Self

from ...agent.parsing.live_text import Kind
from ...trail.encoding import encode

KEPT_SECONDS = 600  # This outlasts the default timeout of a reply. After that, the trail has the text.


def feed_key(step_hash: str) -> str:
    """The name of a Redis stream."""
    return f"reactq:live:{step_hash}"


@dataclass(frozen=True)
class FeedEntry:
    """One piece of a reply, with what a watcher needs to put the pieces in order."""

    attempt: int  # of the job
    began: int  # when its try did, which orders the tries of one attempt
    number: int  # within the try, from 0; a gap shows that Redis lost something
    kind: Kind
    text: str

    def encode(self) -> bytes:
        return encode(astuple(self))

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        return cls(*json.loads(encoded))
