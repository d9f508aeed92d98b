"""`reactq approve`."""

from .common import options, steering

approve = steering.command(
    "approve", "Approved", "waiting", "Let a waiting job run its call with side effects.", options.step
)
