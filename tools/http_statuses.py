"""What an HTTP status from a tool's service shows about the call."""

VALID_STATUSES = range(100, 600)
REDIRECTS = range(300, 400)
CLIENT_ERRORS = range(400, 500)
SERVER_ERRORS = range(500, 600)
ACCOUNT_REFUSED = (401, 402)  # A 403 is not among them, as it may be about one record.
GAVE_UP_WAITING = (408, 499)  # A gateway may say so while the service carries on.


def is_refusing_status(status: int) -> bool:
    """Whether the service certainly did not carry the call out."""
    return status in CLIENT_ERRORS and status not in GAVE_UP_WAITING
