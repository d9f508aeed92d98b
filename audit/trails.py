"""Trails in the form that `Client.trails` and bundles give them, which the checks, the report and spans all read."""

from collections.abc import Iterable

from ..models.records import Job
from ..trail.lineage import StepDict

Steps = list[StepDict]
Trails = Iterable[tuple[Job, Steps]]  # Each job comes with its own steps, in the order of the jobs' ids.


def of_kind(steps: Steps, *kinds: str) -> Steps:
    return [step for step in steps if step["kind"] in kinds]
