"""The FindExamples move: the rated cases that are most like a job's question."""

from typing import TYPE_CHECKING

from ...agent.prompts import fill
from ...models import memories
from ...trail.steps import Examples

if TYPE_CHECKING:
    from ..attempt import Job


async def find_examples(job: "Job") -> Examples:
    agent, question = job.agent, job.state.question.text
    project = job.process.settings.project
    found = await job.process.store.patiently(memories.similar_cases, project, agent.name, question, agent.learn)
    cases = [row.body for row in found]
    texts = [fill(agent.wording[f"{case['rating']}_example"], **case).strip() for case in cases]
    own = any(case["question"].casefold().split() == question.casefold().split() for case in cases)
    text = "\n\n".join([agent.wording["examples"], *texts]) if cases else ""
    return Examples(text, [row.job for row in found], own)
