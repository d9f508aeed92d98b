"""Pieces that several kinds of query share."""

from typing import Any

from sqlalchemy import ARRAY, BigInteger, ColumnElement, Table, TableValuedAlias, any_, column, exists, func, literal

from .tables import jobs, steps


def among(number: ColumnElement[int], ids: list[int]) -> ColumnElement[bool]:
    """Like IN, but with one parameter however many ids there are."""
    return number == any_(literal(ids, ARRAY(BigInteger)))


def as_table(**columns: tuple[Any, list[Any]]) -> TableValuedAlias:
    """A table made of parameters. Each keyword names a column, and gives its type and its values.

    To change many jobs, join them to this in one statement, since every statement runs their triggers.
    """
    arrays = [literal(values, ARRAY(kind)) for kind, values in columns.values()]
    typed_columns = [column(name, kind) for name, (kind, _) in columns.items()]
    return func.unnest(*arrays).table_valued(*typed_columns).render_derived()


def in_project(table: Table, project: str) -> ColumnElement[bool]:
    """What format 1 stored has no project, and is within reach of all."""
    return (table.c.project == project) | table.c.project.is_(None)


def opens_with(*kinds: str) -> ColumnElement[bool]:
    """Whether a job's first step is of such a kind. That tells a retry or a fork from a chat's next turn."""
    return exists().where(steps.c.job == jobs.c.id, steps.c.seq == 1, steps.c.kind.in_(kinds))
