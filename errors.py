"""Faults that a user can act on. Each message says what happened and what to do."""


class ReactqError(Exception):
    """reactq could not operate: a server is unreachable, a download failed."""

    exit_code = 1


class InputError(ReactqError):
    """A file, a setting or an argument is wrong. Nothing was changed."""

    exit_code = 2


class Unreadable(ReactqError):
    """Something in the database is not as reactq wrote it."""


class UnknownOption(InputError, TypeError):
    """A call in Python has a keyword that it does not take."""
