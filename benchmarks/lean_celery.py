"""The plain Celery baseline in its lean form, which shows how much the lead depends on how that is written."""

import os

import plain_celery


def run(rig, count):
    plain_celery.run(
        rig, count, LEAN="1", CONCURRENCY=os.environ.get("CONCURRENCY", "64")
    )  # the best of 32, 64 and 100
