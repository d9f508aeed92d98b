"""Errors that a user can act on. Each message says what happened and what to do.

A program tells them apart by class or by `code`, and never by the message.
"""


class ReactqError(Exception):
    """reactq could not operate: a server is unreachable, or a download failed."""

    code = "failed"
    exit_code = 1


class Unreadable(ReactqError):
    """Something in the database is not as reactq wrote it."""

    code = "unreadable"


class InputError(ReactqError):
    """A file, a setting or an argument is wrong. Nothing was changed."""

    code = "invalid_input"
    exit_code = 2


class NotFound(InputError):
    """There is no such batch or job."""

    code = "not_found"


class Conflict(InputError):
    """The request is well formed, but the present state of a batch or a job does not allow it."""

    code = "conflict"


class UnknownOption(InputError, TypeError):
    """A call in Python has a keyword that it does not take."""
