"""Whether a call would repeat what was done for an earlier wording of its job's row."""

import asyncio
import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from ..agent.likeness import essence
from ..models import replaced
from ..models.replaced import Act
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
        self._acts: list[Act] = []
        self._by_tool: dict[str, dict[Hashable, list[Act]]] = {}

    async def refresh(self, job: int) -> None:
        """Know all that was replaced before this job was made."""
        async with self._reading:
            if job <= self._newest_job:
                return
            submissions, newest_job = await self._store.patiently(replaced.progress, self._batch)
            if submissions != self._submissions:
                self._acts, self._by_tool = await self._store.patiently(replaced.acts, self._batch), {}
            self._submissions, self._newest_job = submissions, newest_job

    def find(self, new: Act, checked: Checked) -> Act | None:
        """An earlier call of the tool for what seems to be the same row."""
        if not self._acts:
            return None
        index = self._index(new.tool, checked)
        for act in index.get(("call", essence(checked(new.args, new.inputs))), []):
            if act.is_of_this_batch or _marks(act) & _marks(new) or _is_an_edit(act.question, new.question):
                return act
        return next((act for mark in _marks(new) for act in index.get(mark, []) if act.is_of_this_batch), None)

    def _index(self, tool: str, checked: Checked) -> dict[Hashable, list[Act]]:
        if tool not in self._by_tool:
            index = self._by_tool[tool] = defaultdict(list)
            for act in self._acts:
                if act.tool == tool:
                    for key in [("call", essence(checked(act.args, act.inputs))), *_marks(act)]:
                        index[key].append(act)
        return self._by_tool[tool]


def _marks(act: Act) -> set[Hashable]:
    """What says whom a row is about, whatever its wording: the columns that tools read, and those that are ids."""
    ids = {name: value for name, value in act.row.items() if _NAMES_THE_ROW.search(name) and value not in (None, "")}
    marks: set[Hashable] = set()
    if ids:
        marks.add(("ids", essence(ids), essence(act.inputs)))
    elif act.inputs:
        marks.add(("inputs", essence(act.inputs)))
    return marks


def _is_an_edit(old: str, new: str) -> bool:
    old_words, new_words = (re.findall(r"[a-z0-9]+|\w", text[:2000].casefold()) for text in (old, new))
    is_extended = set(old_words) <= set(new_words) or set(new_words) <= set(old_words)
    return is_extended or difflib.SequenceMatcher(None, old_words, new_words).quick_ratio() >= SIMILAR
