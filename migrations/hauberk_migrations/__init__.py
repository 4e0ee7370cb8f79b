"""Alembic migrations, shipped in the wheel and run at start-up."""

HEAD = "0004"  # the newest revision, so that start-up can tell without loading Alembic
