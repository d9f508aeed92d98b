"""Alembic's entry point. `models.database.migrate` supplies the connection, its transaction and the lock."""

from alembic import context

# A version table of its own, as the database may hold another application's.
context.configure(connection=context.config.attributes["connection"], version_table="reactq_version")
context.run_migrations()
