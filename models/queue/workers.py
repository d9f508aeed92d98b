"""Workers' leases, on the database's clock, and the sweep that frees the jobs of dead ones."""

import os
import socket
from datetime import timedelta
from importlib.metadata import version
from typing import Any

from sqlalchemy import Connection, case, func, insert, select, update

from ..database import Lock, try_lock
from ..processes import known_dead, pid_space
from ..records import Worker
from ..tables import jobs, workers
from . import claims


def register(connection: Connection, project: str, queues: list[str], only_batch: int | None, lease: timedelta) -> int:
    process = {"host": socket.gethostname(), "pid": os.getpid(), "pid_space": pid_space(), "version": version("reactq")}
    row = insert(workers).values(
        **process, project=project, queues=queues, only_batch=only_batch, lease_until=func.now() + lease, report={}
    )
    return connection.execute(row.returning(workers.c.id)).scalar_one()


def renew(connection: Connection, worker: int, lease: timedelta, report: dict[str, Any]) -> None:
    no_gap = workers.c.lease_until > func.now() + lease / 2
    awake_since = case((no_gap, workers.c.awake_since), else_=func.now())
    changes = {"lease_until": func.now() + lease, "awake_since": awake_since, "report": report}
    connection.execute(update(workers).where(workers.c.id == worker).values(changes))


def retire(connection: Connection, ids: list[int]) -> int:
    """End these workers' leases. Returns how many jobs that freed."""
    connection.execute(update(workers).where(workers.c.id.in_(ids)).values(lease_until=None, report={}))
    return claims.release(connection, ids)


def alive(connection: Connection) -> list[Worker]:
    columns = [workers.c[name] for name in Worker.__dataclass_fields__]
    rows = connection.execute(select(*columns).where(workers.c.lease_until > func.now()).order_by(workers.c.id))
    return [Worker(*row) for row in rows if not known_dead(row)]


def sweep(connection: Connection, sweeper: int | None = None, lease: timedelta = timedelta(0)) -> int:
    """Free the jobs of processes that have ended here and, if a worker sweeps, of leases that have run out.

    After a gap in its own heartbeats (a database restart, a laptop's sleep) a worker trusts no expiry for one lease,
    since the others were probably cut off too.
    """
    if not try_lock(connection, Lock.SWEEP):
        return 0
    # Read before the leases, so that a worker that starts meanwhile is not taken for a retired one.
    holding = set(connection.scalars(select(jobs.c.worker_id).where(jobs.c.status == "running").distinct()))
    settled = (workers.c.awake_since < func.now() - lease) & (workers.c.lease_until > func.now() + lease / 2)
    columns = workers.c.id, workers.c.pid, workers.c.pid_space, (workers.c.lease_until < func.now()).label("expired")
    leases = connection.execute(
        select(*columns, settled.label("settled")).where(workers.c.lease_until.is_not(None))
    ).all()
    trusts_expiry = any(row.id == sweeper and row.settled for row in leases)
    dead = {row.id for row in leases if known_dead(row) or (row.expired and trusts_expiry)}
    dead |= holding - {row.id for row in leases}
    return retire(connection, list(dead)) if dead else 0
