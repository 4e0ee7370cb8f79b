"""Alembic migrations, shipped in the wheel and run at start-up."""

HEAD = "0006"  # the newest revision, so that start-up can tell without loading Alembic
