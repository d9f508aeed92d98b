"""Conditions that several kinds of query share."""

from sqlalchemy import ARRAY, BigInteger, ColumnElement, any_, exists, literal

from .tables import jobs, steps


def among(column: ColumnElement[int], ids: list[int]) -> ColumnElement[bool]:
    """Like IN, but with one parameter however many ids there are."""
    return column == any_(literal(ids, ARRAY(BigInteger)))


def opens_with(*kinds: str) -> ColumnElement[bool]:
    """Whether a job's first step is of such a kind. That tells a retry or a fork from a chat's next turn."""
    return exists().where(steps.c.job == jobs.c.id, steps.c.seq == 1, steps.c.kind.in_(kinds))
