"""What outlasts a job: the notes that agents keep, and the cases that people have rated."""

import hashlib
from typing import Any

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects.postgresql import insert

from ..agent.ranking import rank, terms
from ..trail.encoding import encode
from .conditions import in_project
from .records import Row
from .tables import memories

CANDIDATES = 200  # those that share most terms with the query; only they are ranked
LONGEST_TEXT = 4000  # beyond this, a text adds no terms


def remember(connection: Connection, project: str, namespace: str, job: int, text: str) -> None:
    """The same note twice is kept once."""
    _keep(connection, project, f"note:{namespace}", [project, text], job, text, text)


def recall(connection: Connection, project: str, namespace: str, query: str, most: int) -> list[Row]:
    return _most_similar(connection, project, f"note:{namespace}", query, most)


def keep_case(connection: Connection, project: str | None, agent: str, job: int, case: dict[str, Any]) -> None:
    """A later rating of a job replaces an earlier one."""
    _keep(connection, project, f"case:{agent}", job, job, case["question"], case)


def similar_cases(connection: Connection, project: str, agent: str, question: str, most: int) -> list[Row]:
    return _most_similar(connection, project, f"case:{agent}", question, most)


def _keep(
    connection: Connection, project: str | None, namespace: str, identity: object, job: int, text: str, body: Any
) -> None:
    key = hashlib.sha256(encode([namespace, identity])).digest()
    values = {"job": job, "body": body, "terms": terms(text[:LONGEST_TEXT]), "created_at": func.now()}
    row = insert(memories).values(key=key, project=project, namespace=namespace, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["key"], set_=values))


def _most_similar(connection: Connection, project: str, namespace: str, query: str, most: int) -> list[Row]:
    wanted = list(dict.fromkeys(terms(query[:LONGEST_TEXT])))
    term = func.unnest(memories.c.terms).table_valued("term", joins_implicitly=True).render_derived()
    shared = select(func.count(term.c.term.distinct())).where(term.c.term.in_(wanted)).scalar_subquery()
    matching = select(memories).where(memories.c.namespace == namespace, memories.c.terms.overlap(wanted))
    matching = matching.where(in_project(memories, project))
    candidates = connection.execute(
        matching.order_by(shared.desc(), memories.c.created_at.desc()).limit(CANDIDATES)
    ).all()
    return [candidates[index] for index in rank(wanted, [each.terms for each in candidates])[:most]]
