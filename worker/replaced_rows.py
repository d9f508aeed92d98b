"""Whether a call would repeat what was done for an earlier wording of its job's row."""

import asyncio
import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from ..agent.likeness import essence
from ..models.queue import effects
from ..models.queue.effects import Effect
from .store import Store

SIMILAR = 0.75  # the share of two questions' words that makes one an edit of the other
_NAMES_THE_ROW = re.compile(r"(?i:(^|[\W_])(id|key|no|number|ticket|order))$|[a-z]I[dD]$|编号$|单号$")

Checked = Callable[[dict[str, Any], dict[str, Any]], dict[str, Any]]  # from the model's arguments and the row's


class ReplacedRows:
    """Those of one batch. They are read when a job first needs them, and again after another submission."""

    def __init__(self, store: Store, batch: int) -> None:
        self._store = store
        self._batch = batch
        self._reading = asyncio.Lock()
        self._submissions = -1
        self._newest_job = 0
        self._effects: list[Effect] = []
        self._by_tool: dict[str, dict[Hashable, list[Effect]]] = {}

    async def refresh(self, job: int) -> None:
        """Know all that was replaced before this job was made."""
        async with self._reading:
            if job <= self._newest_job:
                return
            submissions, newest_job = await self._store.patiently(effects.progress, self._batch)
            if submissions != self._submissions:
                self._effects, self._by_tool = await self._store.patiently(effects.of_replaced_rows, self._batch), {}
            self._submissions, self._newest_job = submissions, newest_job

    def find(self, new: Effect, checked: Checked) -> Effect | None:
        """An earlier call of the tool for what seems to be the same row."""
        if not self._effects:
            return None
        index = self._index(new.tool, checked)
        for effect in index.get(("call", essence(checked(new.args, new.inputs))), []):
            if _is_same_row(effect, new):
                return effect
        same_marks = (effect for mark in _marks(new) for effect in index.get(mark, []))
        return next((effect for effect in same_marks if effect.place == "this_batch"), None)

    def _index(self, tool: str, checked: Checked) -> dict[Hashable, list[Effect]]:
        if tool not in self._by_tool:
            index = self._by_tool[tool] = defaultdict(list)
            for effect in self._effects:
                if effect.tool == tool:
                    for key in [("call", essence(checked(effect.args, effect.inputs))), *_marks(effect)]:
                        index[key].append(effect)
        return self._by_tool[tool]


def _is_same_row(old: Effect, new: Effect) -> bool:
    """Given that their calls are alike. The further apart two rows are, the more it takes."""
    if old.place == "this_batch":
        return True
    old_figures, new_figures = _figures(old.question), _figures(new.question)
    if old.place == "another_file" and not (old_figures <= new_figures or new_figures <= old_figures):
        return False  # Such as next month's payment of the same amount.
    return bool(_marks(old) & _marks(new)) or _is_an_edit(old.question, new.question)


def _figures(question: str) -> set[Hashable]:
    return set(map(essence, re.findall(r"\d+(?:\.\d+)?", question[:2000])))


def _marks(effect: Effect) -> set[Hashable]:
    """What says whom a row is about, whatever its wording: the columns that tools read, and those that are ids."""
    ids = {name: value for name, value in effect.row.items() if _NAMES_THE_ROW.search(name) and value not in (None, "")}
    marks: set[Hashable] = set()
    if ids:
        marks.add(("ids", essence(ids), essence(effect.inputs)))
    elif effect.inputs:
        marks.add(("inputs", essence(effect.inputs)))
    return marks


def _is_an_edit(old: str, new: str) -> bool:
    old_words, new_words = (re.findall(r"[a-z0-9]+|\w", text[:2000].casefold()) for text in (old, new))
    is_extended = set(old_words) <= set(new_words) or set(new_words) <= set(old_words)
    return is_extended or difflib.SequenceMatcher(None, old_words, new_words).quick_ratio() >= SIMILAR
