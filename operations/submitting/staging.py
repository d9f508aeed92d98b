"""Copies a submission's rows into a temporary table, where SQL can compare them with earlier batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlalchemy import Connection

from ...files.values import as_text
from ...models.intake import submitting
from ...trail.encoding import encode_text
from ...trail.redaction import Redactor
from ..batch_making import tool_inputs
from .submission import Submission

QUESTIONS_SHOWN = 5  # A dry run shows this many, which is enough to see that the right column was read.


@dataclass
class StagedRows:
    """What was seen of the rows on their way in. They are streamed, so they cannot be read a second time."""

    count: int = 0
    characters: int = 0
    first_questions: list[str] = field(default_factory=list)


def stage(connection: Connection, submission: Submission, redactor: Redactor) -> StagedRows:
    """The table lasts until the transaction ends, so a transaction can hold only one submission."""
    staged = StagedRows()
    staged.count = submitting.stage(connection, _encoded_rows(submission, redactor, staged))
    return staged


def _encoded_rows(
    submission: Submission, redactor: Redactor, staged: StagedRows
) -> Iterator[tuple[str, str, str | None, str | None]]:
    columns = submission.agent.snapshot.row_columns
    for question, fields in submission.questions:
        staged.characters += len(question)
        if len(staged.first_questions) < QUESTIONS_SHOWN:
            staged.first_questions.append(redactor.text(question))
        question_json = encode_text(question)
        fields_json = encode_text(fields)
        # Few rows hold a secret, and looking is quicker than redacting.
        if redactor.finds(question_json + fields_json):
            fields = redactor.value(fields)
            question_json = encode_text(redactor.text(question))
            fields_json = encode_text(fields)
        if columns:
            inputs = tool_inputs(columns, fields)
            input_texts = {name: as_text(value) for name, value in inputs.items()}
            yield question_json, fields_json, encode_text(inputs), encode_text(input_texts)
        else:
            yield question_json, fields_json, None, None
