"""Connecting to SQLite or PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from hauberk.storage import postgres
from hauberk.storage.postgres import InDoubt as InDoubt
from hauberk_rules.errors import Refusal

# What a database that is full, locked or out of reach raises.
FAILURES = (SQLAlchemyError, OSError, sqlite3.Error)
BUSY_SECONDS = 5
LEAST_SQLITE = (3, 33)  # for UPDATE ... FROM
_READERS = 8

T = TypeVar("T")
Work = Callable[[Connection], None]
Writer = Callable[[Work], Awaitable[None]]
Runner = Callable[[Callable[[Connection], Any]], Awaitable[Any]]

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}


def connect(address: str, patience: int = BUSY_SECONDS) -> AsyncEngine:
    """An engine that waits `patience` seconds for a lock."""
    url = read_url(address)
    if not (file := sqlite_file(url)):
        return postgres.connect(url, patience)
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        least, found = (".".join(map(str, each)) for each in (LEAST_SQLITE, sqlite3.sqlite_version_info))
        raise Refusal(f"Hauberk needs SQLite {least} or later, and this Python has {found}. Use a newer one.")
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _sqlite(url.set(database=str(file)), patience)


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "").expanduser() if url.get_backend_name() == "sqlite" else None


def writing(engine: AsyncEngine) -> AsyncEngine:
    """The engine, for transactions that take SQLite's write lock before they read anything."""
    return engine.execution_options(begin="BEGIN IMMEDIATE")


def writer(engine: AsyncEngine) -> Writer:
    """A way to run some work, which must begin with a write, as one transaction off the event loop."""
    return _in_threads(engine, 1) if engine.name == "sqlite" else partial(postgres.transact, engine)


def reader(engine: AsyncEngine) -> Runner:
    """A way to run some reading off the event loop, which waits for no writer."""
    if engine.name == "sqlite":
        return _in_threads(engine, _READERS)

    async def read(work: Callable[[Connection], T]) -> T:
        async with engine.connect() as connection:
            return await connection.run_sync(work)

    return read


def _in_threads(engine: AsyncEngine, count: int) -> Runner:
    """aiosqlite crosses to its thread and back for every call, 14 times in one action. This crosses once."""
    threads, options = ThreadPoolExecutor(count, "sqlite"), _sqlite_options(BUSY_SECONDS, "IMMEDIATE")
    plain = create_engine(engine.url.set(drivername="sqlite"), pool_size=count, **options)
    event.listen(plain, "connect", _set_pragmas)
    event.listen(engine.sync_engine, "engine_disposed", lambda _: plain.dispose())

    def transact(work: Callable[[Connection], T]) -> T:
        with plain.begin() as connection:  # the driver takes the lock only at the first write
            return work(connection)

    return lambda work: asyncio.get_running_loop().run_in_executor(threads, transact, work)


def snapshot(engine: AsyncEngine) -> AsyncEngine:
    """The engine, for transactions whose reads all see the same moment."""
    if engine.name == "sqlite":
        return engine.execution_options(begin="BEGIN")
    return engine.execution_options(isolation_level="REPEATABLE READ")


def upsert(engine: AsyncEngine, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if engine.name == "sqlite" else postgresql.insert(table)


def overwrite(engine: AsyncEngine, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that replaces any row with the same key."""
    insert = upsert(engine, table)
    others = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)


def cause(error: Exception) -> str:
    """The driver's own words, without the statement."""
    words = str(error.orig if isinstance(error, DBAPIError) else error)
    return words.partition("\n")[0] or type(error).__name__


def read_url(address: str) -> URL:
    # The address may hold a password, so no message repeats it.
    try:
        url = make_url(address)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise Refusal(
            "The database URL looks like sqlite:///hauberk.db or postgresql://user@host/name."
        ) from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise Refusal("A SQLite URL names a file, as in sqlite:///hauberk.db.")
    if "@" in (url.host or ""):
        raise Refusal("In the database URL, write an @ within the password as %40.")
    return url


def _sqlite(url: URL, patience: int) -> AsyncEngine:
    # The driver begins no transaction before a read or a CREATE, so migrations and backups begin their own.
    engine = create_async_engine(url, **_sqlite_options(patience, isolation_level=None))
    event.listen(engine.sync_engine, "connect", _set_pragmas)

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        if statement := connection.get_execution_options().get("begin"):
            connection.exec_driver_sql(statement)

    return engine


def _sqlite_options(patience: int, isolation_level: str | None) -> dict[str, Any]:
    return {
        "connect_args": {"isolation_level": isolation_level, "timeout": patience},
        "hide_parameters": True,
    }


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA secure_delete = ON")
    cursor.execute("PRAGMA journal_size_limit = 8000000")  # or the log stays as large as the largest action
    cursor.close()
