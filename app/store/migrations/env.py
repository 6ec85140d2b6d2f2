"""Alembic's entry point. `app.store.opening` supplies the connection and the transaction."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    version_table="groundplan_version",
    render_as_batch=True,
)
context.run_migrations()
