"""Which jobs were shown a rated answer to their very own question. That flatters a score."""

from ..trails import Trails, of_kind


def jobs_shown_own_answer(trails: Trails) -> set[int]:
    """A job that has no examples of its own, such as a retry, was shown those of the job that it continues."""
    found: set[int] = set()
    for job, steps in trails:
        examples = of_kind(steps, "examples")
        was_shown = examples[-1].get("has_own_answer") if examples else job.continues in found
        if was_shown:
            found.add(job.id)
    return found
