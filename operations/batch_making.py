"""What submitting, forking and chatting share when they make a batch and its jobs."""

from importlib.metadata import version
from typing import Any

from sqlalchemy import Connection

from ..config.suggestions import suggest
from ..errors import InputError
from ..models import batches
from ..models.intake import submitting
from .actor import Actor
from .agent_setup.preparing import PreparedAgent

LONGEST_NAME = 200  # A name is printed in tables and typed in commands.


def check_name(name: str | None) -> None:
    if name is None:
        return
    if not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
        raise InputError(f"A batch's name takes 1 to {LONGEST_NAME} printable characters.")
    if batches.LOOKS_LIKE_AN_ID.fullmatch(name):
        raise InputError(f"{name!r} looks like an id. Choose a name such as batch-{name}.")


def create_batch(connection: Connection, actor: Actor, agent: PreparedAgent, name: str | None, **columns: Any) -> int:
    """Returns the number of a new, empty batch. The caller records the act that made it."""
    return submitting.create_batch(
        connection,
        agent.origin.project,
        agent.snapshot,
        name,
        submitted_by=actor.name,
        version=version("reactq"),
        currency=agent.origin.currency,
        **columns,
    )


def tool_inputs(columns: list[str], fields: dict[str, Any]) -> dict[str, Any]:
    """Returns the fields of a row that tools read, and refuses a row that lacks one."""
    for column in columns:
        if column not in fields:
            advice = f"For ask and chat, pass --row {column}=VALUE."
            if others := [name for name in fields if name != "question"]:
                advice = f"{suggest(column, others)} {advice}"
            raise InputError(f"A tool reads the column {column!r}, which a row lacks. {advice}")
    return {column: fields[column] for column in columns}
