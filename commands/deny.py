"""`reactq deny`."""

from .common import options, steering

deny = steering.command("deny", "Denied", "waiting", "Let a waiting job go on without that call.", options.step)
