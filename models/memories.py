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

CANDIDATES = 200  # Only this many are ranked: those that share most terms with the query.
LONGEST_TEXT = 4000  # Characters beyond these add no terms, which bounds the index.


def remember(connection: Connection, project: str, namespace: str, job: int, text: str) -> None:
    """A note that is remembered twice is kept once."""
    _keep(connection, project, f"note:{namespace}", job, identity=[project, text], found_by=text, body=text)


def recall(connection: Connection, project: str, namespace: str, query: str, most: int) -> list[Row]:
    return _most_similar(connection, project, f"note:{namespace}", query, most)


def keep_case(connection: Connection, project: str | None, agent: str, job: int, case: dict[str, Any]) -> None:
    """A later rating of a job replaces an earlier one."""
    _keep(connection, project, f"case:{agent}", job, identity=job, found_by=case["question"], body=case)


def similar_cases(connection: Connection, project: str, agent: str, question: str, most: int) -> list[Row]:
    return _most_similar(connection, project, f"case:{agent}", question, most)


def _keep(
    connection: Connection, project: str | None, namespace: str, job: int, *, identity: object, found_by: str, body: Any
) -> None:
    """It replaces the memory in that namespace that has the same `identity`."""
    key = hashlib.sha256(encode([namespace, identity])).digest()
    values = {"job": job, "body": body, "terms": terms(found_by[:LONGEST_TEXT]), "created_at": func.now()}
    statement = insert(memories).values(key=key, project=project, namespace=namespace, **values)
    connection.execute(statement.on_conflict_do_update(index_elements=["key"], set_=values))


def _most_similar(connection: Connection, project: str, namespace: str, query: str, most: int) -> list[Row]:
    wanted = list(dict.fromkeys(terms(query[:LONGEST_TEXT])))
    own_terms = func.unnest(memories.c.terms).table_valued("term", joins_implicitly=True).render_derived()
    shared_count = select(func.count(own_terms.c.term.distinct())).where(own_terms.c.term.in_(wanted))
    matching = (
        select(memories)
        .where(memories.c.namespace == namespace, memories.c.terms.overlap(wanted), in_project(memories, project))
        .order_by(shared_count.scalar_subquery().desc(), memories.c.created_at.desc())
        .limit(CANDIDATES)
    )
    candidates = connection.execute(matching).all()
    best_first = rank(wanted, [candidate.terms for candidate in candidates])
    return [candidates[index] for index in best_first[:most]]
