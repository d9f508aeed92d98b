"""What all the attempts in one worker process share."""

from ..models.queue import children, commits
from ..tools.loading import configured_tools
from ..tools.toolbox import Toolbox
from ..upstream.connections import Upstream
from ..upstream.grouping import Grouped
from ..upstream.providers.provider import known_secrets
from .assignment import Assignment
from .lease import Lease
from .store import Store


class Services:
    def __init__(self, assignment: Assignment) -> None:
        settings = assignment.settings
        assert settings.database_url
        assert settings.redis_url
        self.settings = settings
        self.toolbox = Toolbox(configured_tools(settings))
        self.redactor = known_secrets(settings)
        self.store = Store(settings.database_url, settings.lease_seconds, self.redactor)
        self.lease = Lease(self.store, assignment)
        self.commits = Grouped(self.store.append, commits.JobCommit.size)
        self.delegations = Grouped(self.store.delegate, children.Delegation.size)
        self.upstream = Upstream(settings, settings.redis_url, self.redactor)
