"""Migrations."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from reactq.errors import ReactqError
from reactq.models import database
from reactq.models.tables import metadata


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
    assert ScriptDirectory(str(Path(__file__).parents[1] / "migrations")).get_current_head() == database.REVISION
