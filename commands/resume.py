"""`reactq resume`."""

from .common import options, steering

resume = steering.command(
    "resume", "Resumed", "paused", "Carry on where it paused, with new limits if given.", options.limits
)
