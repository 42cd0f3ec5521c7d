"""Alembic runs this file. The steps share the transaction of whoever opened the gradebook."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
