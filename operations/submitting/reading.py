"""Reads what a caller passes as questions."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from ... import files
from ...config.suggestions import check_keywords
from ...errors import InputError
from ..context import Context
from ..options import Options


def read_questions(context: Context, source: Any, options: Options) -> tuple[files.Questions, Options]:
    """Returns the questions, and the options with any system message that they share among the instructions."""
    check_keywords(options, Options.__annotations__)
    questions = files.read_questions(source, _read_options(options))
    shared = questions.take_instructions()
    if not shared:
        return questions, options
    instructions = options.get("instructions")
    if instructions is None:
        instructions = context.settings.agent(options.get("agent", "default")).instructions
    return questions, {**options, "instructions": f"{instructions}\n\n{shared}".strip()}


def _read_options(options: Mapping[str, Any]) -> files.ReadOptions:
    names = [field.name for field in fields(files.ReadOptions)]
    return files.ReadOptions(**{name: options[name] for name in names if name in options})


def read_one_question(question: str, row: Mapping[str, Any]) -> files.Questions:
    """`row` holds the fields that tools can read."""
    if not isinstance(question, str):
        raise InputError(f"A question is text, not {question!r:.80}. `run` takes several.")
    if not question.strip():
        raise InputError("The question is empty.")
    return files.read_questions([{**row, "question": question}], files.ReadOptions(column="question"))
