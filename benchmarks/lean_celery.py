"""The plain Celery baseline in its lean form, which shows how much the lead depends on how that is written."""

import plain_celery


def run(rig, count):
    plain_celery.run(rig, count, LEAN="1")
