"""What all the jobs in one worker process share."""

import time

from ..config.settings import Settings
from ..models.queue import children, commits
from ..tools.loading import configured_tools
from ..tools.toolbox import Toolbox
from ..upstream.connections import Upstream
from ..upstream.grouping import Grouped
from ..upstream.providers.provider import known_secrets
from .store import Store

TRUSTED_SHARE_OF_LEASE = 0.8  # No call starts in the rest, so that none begins just as another worker takes its job.


class Process:
    def __init__(self, settings: Settings) -> None:
        assert settings.database_url and settings.redis_url
        self.settings = settings
        self.toolbox = Toolbox(configured_tools(settings))
        self.redactor = known_secrets(settings)
        self.store = Store(settings.database_url, settings.lease_seconds, self.redactor)
        self.commits = Grouped(self.store.append, commits.JobCommit.size)
        self.delegations = Grouped(self.store.delegate, children.Delegation.size)
        self.outside = Upstream(settings, settings.redis_url, self.redactor)
        self.worker_id = 0
        self.lease_renewed_at = 0.0

    def holds_lease(self) -> bool:
        # This uses the wall clock, because the monotonic one stands still while a laptop sleeps.
        age = abs(time.time() - self.lease_renewed_at)
        return age < self.settings.lease_seconds * TRUSTED_SHARE_OF_LEASE
