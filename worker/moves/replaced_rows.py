"""Whether a call would repeat what was done for an earlier wording of its job's row.

An edited row becomes a new job, which knows nothing of the side effects that the old one had.
"""

import asyncio
import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Set
from typing import Any

from ...agent.likeness import essence
from ...models.queue import effects
from ...models.queue.effects import Effect
from ..store import Store

SIMILAR_WORDS = 0.75  # Two questions that share this much of their words are taken for edits of each other.
COMPARED_CHARACTERS = 2000  # Only the start of a question is compared, so that a long one costs no more.
_ID_COLUMN = re.compile(
    r"""
    (?i: (^|[\W_]) (id|key|no|number|ticket|order) )$  # id, customer_id, "Invoice No"
    | [a-z]I[dD]$  # customerId
    | 编号$ | 单号$
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"[a-z0-9]+|\w")  # In a script without spaces, each character counts as a word.

# It takes the model's arguments and the row's inputs, and gives the arguments as the tool would get them.
Comparable = Callable[[dict[str, Any], dict[str, Any]], dict[str, Any]]
Index = dict[Hashable, list[Effect]]


class ReplacedRows:
    """The side effects of one batch's replaced rows. They are read when first needed, and after each submission."""

    def __init__(self, store: Store, batch: int) -> None:
        self._store = store
        self._batch = batch
        self._reading = asyncio.Lock()
        self._submissions: int | None = None
        self._newest_job = 0
        self._effects: list[Effect] = []
        self._indexes: dict[str, Index] = {}  # by tool

    async def refresh(self, job: int) -> None:
        """Make sure to know all that was replaced before this job was made."""
        async with self._reading:
            if job <= self._newest_job:
                return
            submissions, newest_job = await self._store.patiently(effects.progress, self._batch)
            if submissions != self._submissions:
                self._effects = await self._store.patiently(effects.of_replaced_rows, self._batch)
                self._indexes = {}
            self._submissions = submissions
            self._newest_job = newest_job

    def find(self, new: Effect, comparable: Comparable) -> Effect | None:
        """An earlier call of the tool for what seems to be the same row."""
        if not self._effects:
            return None
        index = self._index(new.tool, comparable)
        for earlier in index.get(_call_key(new, comparable), []):
            if _is_same_row(earlier, new):
                return earlier
        # Within one batch, a row about the same subject counts even if the call's arguments differ.
        if subject := _subject_key(new):
            for earlier in index.get(subject, []):
                if earlier.place == "this_batch":
                    return earlier
        return None

    def _index(self, tool: str, comparable: Comparable) -> Index:
        """The tool's effects, each under its arguments and under its row's subject."""
        if tool not in self._indexes:
            index: Index = defaultdict(list)
            for effect in self._effects:
                if effect.tool == tool:
                    index[_call_key(effect, comparable)].append(effect)
                    if subject := _subject_key(effect):
                        index[subject].append(effect)
            self._indexes[tool] = index
        return self._indexes[tool]


def _call_key(effect: Effect, comparable: Comparable) -> Hashable:
    return "call", essence(comparable(effect.args, effect.inputs))


def _subject_key(effect: Effect) -> Hashable | None:
    """What says whom a row is about, whatever its wording: the columns that are ids, and those that tools read."""
    ids = {name: value for name, value in effect.row.items() if _ID_COLUMN.search(name) and value not in (None, "")}
    if ids:
        return "ids", essence(ids), essence(effect.inputs)
    if effect.inputs:
        return "inputs", essence(effect.inputs)
    return None


def _is_same_row(old: Effect, new: Effect) -> bool:
    """Their calls are known to be alike. The further apart the two rows are, the more it takes besides."""
    if old.place == "this_batch":
        return True
    if old.place == "another_file" and not _one_holds_the_other(_numbers(old.question), _numbers(new.question)):
        return False  # It may be next month's payment of the same amount.
    subject = _subject_key(old)
    has_same_subject = subject is not None and subject == _subject_key(new)
    return has_same_subject or _is_an_edit(old.question, new.question)


def _is_an_edit(old: str, new: str) -> bool:
    old_words = _words(old)
    new_words = _words(new)
    if _one_holds_the_other(set(old_words), set(new_words)):
        return True
    return difflib.SequenceMatcher(None, old_words, new_words).quick_ratio() >= SIMILAR_WORDS


def _one_holds_the_other(first: Set[Hashable], second: Set[Hashable]) -> bool:
    return first <= second or second <= first


def _numbers(question: str) -> set[Hashable]:
    return {essence(number) for number in _NUMBER.findall(question[:COMPARED_CHARACTERS])}


def _words(question: str) -> list[str]:
    return _WORD.findall(question[:COMPARED_CHARACTERS].casefold())
