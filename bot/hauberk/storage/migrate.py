"""Bringing a database up to date at start-up."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import Connection, inspect
from sqlalchemy.ext.asyncio import AsyncEngine

from hauberk.storage import sqlite
from hauberk.storage.engine import BUSY_SECONDS, FAILURES, cause, connect, sqlite_file, writing
from hauberk_migrations import HEAD
from hauberk_rules.errors import Refusal

SCRIPTS = "hauberk_migrations:."
_MIGRATION_LOCK = int.from_bytes(b"hauberk")
LONG_SECONDS = 600  # how long to wait for work on the whole database, such as a migration


@asynccontextmanager
async def open_database(address: str) -> AsyncIterator[AsyncEngine]:
    """Connect and migrate, or say plainly why not."""
    async with reach(address, LONG_SECONDS) as engine:
        await migrate(engine)
    if file := sqlite_file(engine.url):
        await asyncio.to_thread(sqlite.tidy, file)
    async with reach(address) as engine:
        yield engine


@asynccontextmanager
async def reach(address: str, patience: int = BUSY_SECONDS) -> AsyncIterator[AsyncEngine]:
    """Connect, and change nothing."""
    try:
        engine = connect(address, patience)
    except OSError as error:
        raise Refusal(f"The database's folder cannot be made: {cause(error)}") from None
    try:
        await _try_connecting(engine)
        yield engine
    finally:
        await engine.dispose()


async def migrate(engine: AsyncEngine, scripts: str = SCRIPTS, head: str = HEAD) -> None:
    """Migrate in one transaction, under a lock, so that a failure or a second process does no harm."""
    try:
        if await revision(engine) != head:
            async with writing(engine).begin() as connection:
                await connection.run_sync(upgrade, scripts, head)
        if file := sqlite_file(engine.url):
            await asyncio.to_thread(sqlite.use_wal, file)
    except FAILURES as error:
        raise Refusal(f"The database could not be upgraded, and is as it was: {cause(error)}") from None


async def revision(engine: AsyncEngine) -> str | None:
    async with engine.connect() as connection:
        return await connection.run_sync(_revision)


def check_format(found: str | None, scripts: str = SCRIPTS) -> None:
    if found in (None, HEAD):
        return
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config()
    config.set_main_option("script_location", scripts)
    if found not in {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}:
        raise Refusal(f"The database is from a newer Hauberk (format {found}). Upgrade Hauberk to open it.")


async def _try_connecting(engine: AsyncEngine) -> None:
    try:
        await revision(engine)
    except Exception as error:  # asyncpg's refusals to connect are of no class that SQLAlchemy wraps
        raise Refusal(f"The database cannot be opened: {cause(error)}") from None


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def upgrade(connection: Connection, scripts: str = SCRIPTS, head: str = HEAD) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", scripts)
    found = _revision(connection)
    if found is None and inspect(connection).get_table_names() and sqlite_file(connection.engine.url):
        raise Refusal("That file is some other program's database. Name another in DATABASE_URL.")
    check_format(found, scripts)
    if found not in (None, head) and (file := sqlite_file(connection.engine.url)):
        sqlite.copy(file, sqlite.upgrade_copy(file, head))
    command.upgrade(config, head)
