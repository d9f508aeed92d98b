"""The migration to format 3 finds the values of reasons that were stored as sentences."""

import json

import pytest
from alembic import command
from alembic.config import Config

from reactq import migrations
from reactq.models import database

pytestmark = pytest.mark.blank_database
PAUSES = {
    "Paused by ann: job 3 is odd": ("person", None),
    "The budget cannot cover another call. Job 12 must set aside the most that its next call can take.": ("budget", 12),
    "Nearly every job fails the same way: No. Fix the cause. (Met by job 4.)": ("all_fail", 4),
    'lab cannot be used: "no credit". (Met by job 5.)': ("account", 5),
    "[erased]": (None, None),
}


@pytest.fixture
def format_2(project, database_url):
    engine = database.connect(database_url)
    with engine.begin() as connection:
        settings = Config(attributes={"connection": connection})
        settings.set_main_option("script_location", migrations.__path__[0])
        command.upgrade(settings, "0006")
    engine.dispose()
    project.sql("INSERT INTO snapshots VALUES ('agent', '{}')")
    return project


def test_a_pause_keeps_its_words_and_gains_its_code_and_job(format_2):
    for words in PAUSES:
        format_2.sql(
            "INSERT INTO batches (snapshot, submitted_by, version, layout, currency, paused) "
            "VALUES ('agent', '{}', '0', '{}', 'USD', %s)",
            json.dumps(words),
        )
    format_2("migrate")
    rows = format_2.sql("SELECT paused, pause_code, pause_job FROM batches")
    assert {json.loads(row["paused"]): (row["pause_code"], row["pause_job"]) for row in rows} == PAUSES


def test_a_waiting_job_is_parked_for_its_children_if_it_awaits_any(format_2):
    format_2.sql("""
        INSERT INTO jobs (batch_id, question, submitted_on, status, awaits)
        VALUES (1, '"q"', now(), 'waiting', 2), (1, '"q"', now(), 'waiting', 0), (1, '"q"', now(), 'queued', 0)
    """)
    format_2("migrate")
    parked_for = [row["parked_for"] for row in format_2.sql("SELECT parked_for FROM jobs ORDER BY id")]
    assert parked_for == ["children", "approval", None]
