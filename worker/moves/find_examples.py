"""The FindExamples move: the rated cases that are most like a job's question."""

from ...agent.prompts import fill
from ...agent.snapshot import Snapshot
from ...agent.state import State
from ...models import memories
from ...trail.steps import Examples
from ..store import Store


async def find_examples(agent: Snapshot, state: State, store: Store, project: str) -> Examples:
    question = state.question.text
    found = await store.patiently(memories.similar_cases, project, agent.name, question, agent.learn)
    if not found:
        return Examples("", [])
    cases = [row.body for row in found]
    paragraphs = [agent.wording["examples"]]
    for case in cases:
        template = agent.wording[f"{case['rating']}_example"]
        paragraphs.append(fill(template, **case).strip())
    has_own_answer = any(_words(case["question"]) == _words(question) for case in cases)
    return Examples("\n\n".join(paragraphs), [row.job for row in found], has_own_answer)


def _words(text: str) -> list[str]:
    return text.casefold().split()
