"""Migrations."""

import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from project import until

from reactq.errors import ReactqError
from reactq.models import database
from reactq.models.tables import metadata

MIGRATIONS = str(Path(__file__).parents[2] / "migrations")


@pytest.mark.blank_database
def test_a_new_database_migrates_once_to_exactly_the_tables(database_url):
    engine = database.connect(database_url)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(database.migrate, [engine] * 4)) == [False, False, False, True]
    with engine.begin() as connection:
        options = {"version_table": "reactq_version", "compare_server_default": True}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []
        connection.exec_driver_sql("UPDATE reactq_version SET version_num = '9999'")
    with pytest.raises(ReactqError, match="newer reactq"):
        database.migrate(engine)
    engine.dispose()


def test_the_code_expects_the_newest_migration():
    assert ScriptDirectory(MIGRATIONS).get_current_head() == database.REVISION


def revision_in(project):
    return project.sql("SELECT version_num FROM reactq_version")[0]["version_num"]


@pytest.fixture
def older(database_url):
    """The database is at the schema before projects."""
    engine = database.connect(database_url)
    with engine.begin() as connection:
        settings = Config(attributes={"connection": connection})
        settings.set_main_option("script_location", MIGRATIONS)
        command.upgrade(settings, "0005")
    engine.dispose()


@pytest.mark.blank_database
def test_only_migrate_changes_a_shared_schema(project, older):
    for arguments in (["batches"], ["worker"], ["ask", "q"], ["services", "start"]):
        assert "run `reactq migrate`" in project(*arguments, code=1).stderr
    assert revision_in(project) == "0005"
    assert project.json("migrate") == {"revision": database.REVISION, "migrated": True}
    project("batches")


@pytest.mark.blank_database
def test_migrate_waits_for_the_older_workers_to_stop(project, older):
    project.sql("""
        INSERT INTO workers (host, pid, pid_space, queue, version, report, lease_until)
        VALUES ('far', 7, 'far', 'q', '0.1', '{}', now() + interval '1 hour')
    """)
    assert "process 7 on far" in project("migrate", code=1).stderr
    assert revision_in(project) == "0005"
    project.sql("UPDATE workers SET lease_until = now()")
    project("migrate")


def test_a_worker_that_wakes_to_another_schema_stops(project):
    worker = project.start_worker(env={"REACTQ_LEASE_SECONDS": "2"})
    worker.freeze()
    until(lambda: not project.sql("SELECT id FROM workers WHERE lease_until > now()"))
    project.sql("UPDATE reactq_version SET version_num = '9999'")
    worker.signal_group(signal.SIGCONT)
    worker.finish(1)
    assert "from a newer reactq" in worker.messages
