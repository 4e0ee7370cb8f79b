"""Backups. Whichever database they come from, they are SQLite files, and restore into either."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, Text, cast, delete, func, insert, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from hauberk.storage import sqlite
from hauberk.storage.engine import FAILURES, cause, read_url, snapshot, sqlite_file, sqlite_url, writing
from hauberk.storage.migrate import LONG_SECONDS, check_format, migrate, reach, revision, upgrade
from hauberk.storage.records import read_changes, read_entry, read_record
from hauberk.storage.schema import log, metadata, records, servers, synced
from hauberk_migrations import HEAD
from hauberk_rules.errors import Refusal

_BATCH = 2_000  # rows copied at once
_BATCH_SIZE = 50_000_000  # or as many of the longest as fit in these characters


async def backup(address: str, file: Path, *, overwrite: bool = False) -> None:
    """Copy the database as it is at one moment, in its own format. The file appears only once proven."""
    live = sqlite_file(read_url(address))
    with _plainly("No backup was made", "the database"):
        _check_paths(live, file, overwrite)
        if live:
            await _check_pages(live)
        with TemporaryDirectory(dir=file.parent) as folder:
            copy = Path(folder, "copy.db")
            async with reach(address, LONG_SECONDS) as source:
                await _save(source, copy)
            async with _proven(copy, within=Path(folder)):
                await asyncio.to_thread(sqlite.pack, copy)
            await asyncio.to_thread(copy.replace, file)


async def restore(address: str, file: Path, *, overwrite: bool = False) -> Path | None:
    """Make the database what the backup holds, whole or not at all. Return where what it held is kept."""
    live = sqlite_file(read_url(address))
    with _plainly("Nothing was restored", str(file)):
        if not await asyncio.to_thread(file.is_file):
            raise Refusal(f"There is no file {file}.")
        kept = _unused_name(live or file)
        async with _proven(file) as source:
            if live and live.exists() and (damage := await asyncio.to_thread(sqlite.damage, live)):
                if not overwrite:
                    raise Refusal(f"The database is damaged: {damage}. Add --force to replace it.")
                await _replace_file(source, live, kept)
            else:
                await _replace_rows(source, address, kept if overwrite else None)
        return kept if kept.exists() else None


@contextmanager
def _plainly(outcome: str, subject: str) -> Iterator[None]:
    try:
        yield
    except _Damaged as error:
        raise Refusal(f"{outcome}, because {subject} is damaged: {error}.") from None
    except FAILURES as error:
        raise Refusal(f"{outcome}: {cause(error)}") from None


def _check_paths(live: Path | None, file: Path, overwrite: bool) -> None:
    if live and not live.is_file():
        raise Refusal(f"There is no database at {live}. Check DATABASE_URL.")
    if live and file.resolve() == live.resolve():
        raise Refusal(f"{file} is the database itself. Name another file.")
    if file.exists() and not overwrite:
        raise Refusal(f"{file} already exists. Add --force to replace it.")
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}.")


def _unused_name(beside: Path) -> Path:
    names = (beside.with_name(f"{beside.name}.replaced-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


async def _save(source: AsyncEngine, file: Path) -> None:
    """Copy either kind of database to a new file, as it is."""
    if (format_ := await revision(source)) is None:
        raise Refusal("That database holds nothing of Hauberk's. Check DATABASE_URL.")
    check_format(format_)
    if live := sqlite_file(source.url):
        await asyncio.to_thread(sqlite.copy, live, file)
        return
    await asyncio.to_thread(file.touch, 0o600)
    async with reach(sqlite_url(file)) as engine, writing(engine).begin() as target:
        await target.run_sync(upgrade, head=format_)
        tables = MetaData()
        await target.run_sync(tables.reflect, only=lambda name, _: name != "alembic_version")
        await _copy_rows(source, target, tables)


async def _replace_file(source: AsyncEngine, live: Path, kept: Path) -> None:
    """No transaction can be trusted in a damaged file, so another takes its place."""
    with TemporaryDirectory(dir=live.parent) as folder:
        fresh = Path(folder, "fresh.db")
        await asyncio.to_thread(fresh.touch, 0o600)
        await _replace_rows(source, sqlite_url(fresh), None)
        if await asyncio.to_thread(sqlite.is_open, live):
            raise Refusal("The database is damaged, and cannot be replaced while in use. Stop the bot first.")
        await asyncio.to_thread(sqlite.move, live, kept)
        await asyncio.to_thread(sqlite.move, fresh, live)


async def _replace_rows(source: AsyncEngine, address: str, kept: Path | None) -> None:
    """In one transaction. With nowhere to keep what is there, only an unused database is filled."""
    async with reach(address, LONG_SECONDS) as engine:
        if (format_ := await revision(engine)) is None:
            await migrate(engine)
        check_format(format_)
        async with writing(engine).begin() as target:
            if engine.name == "postgresql":  # or a bot could store something that is neither kept nor left
                await target.exec_driver_sql(f"LOCK TABLE {servers.name} IN EXCLUSIVE MODE")
            latest = await target.scalar(select(func.max(servers.c.version))) or 0
            held = await target.scalar(select(func.count()).select_from(records))
            if held or latest:
                if not kept:
                    raise Refusal(
                        f"The database is in use, with {held:,} records. Add --force to replace them."
                    )
                with TemporaryDirectory(dir=kept.parent) as folder:
                    copy = Path(folder, "copy.db")
                    await _save(engine, copy)
                    await asyncio.to_thread(copy.rename, kept)
            if format_ not in (None, HEAD):
                for table in (records, log):  # emptied first, as a damaged row could stop a migration
                    await target.execute(delete(table))
                await target.run_sync(upgrade)
            await _copy_rows(source, target, metadata)
            # Versions only rise, so a bot left running notices and reads everything again.
            await target.execute(update(servers).values(version=servers.c.version + latest))
            # Discord may have been sent other commands since the backup was made.
            await target.execute(delete(synced))


async def _copy_rows(source: AsyncEngine, target: AsyncConnection, tables: MetaData) -> None:
    async with snapshot(source).begin() as reading:
        for table in tables.sorted_tables:
            await target.execute(delete(table))
            sizes = (func.coalesce(func.length(cast(column, Text)), 0) for column in table.c)
            longest = await reading.scalar(select(func.max(sum(sizes, literal(0))))) or 1
            at_once = min(_BATCH, _BATCH_SIZE // longest + 1)
            async with reading.stream(select(table).execution_options(yield_per=at_once)) as rows:
                async for batch in rows.mappings().partitions():
                    await target.execute(insert(table), [dict(row) for row in batch])


_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)  # from JSON that is not what was written


class _Damaged(Exception):
    """A database does not hold what was written to it."""


async def _check_pages(file: Path) -> None:
    if damage := await asyncio.to_thread(sqlite.damage, file):
        raise _Damaged(damage)


@asynccontextmanager
async def _proven(file: Path, within: Path | None = None) -> AsyncIterator[AsyncEngine]:
    """A temporary copy of a SQLite file, in today's format, every row of which has been read."""
    await _check_pages(file)
    with TemporaryDirectory(dir=within) as folder:
        copy = Path(folder, "proof.db")
        await asyncio.to_thread(sqlite.copy, file, copy)
        async with reach(sqlite_url(copy)) as engine:
            if await revision(engine) is None:
                raise Refusal(f"{file} is not a Hauberk backup.")
            with _reading("a row in an older format"):
                await migrate(engine)
            async with engine.connect() as connection:
                await connection.run_sync(_read_everything)
            yield engine


def _read_everything(connection: Connection) -> None:
    for table in metadata.sorted_tables:
        # A row at a time, as one may be huge.
        with connection.execute(select(table).execution_options(yield_per=1)) as rows:
            for row in rows:
                if table is records:
                    with _reading(f"the {row.kind!r} record {row.key!r} of server {row.server!r}"):
                        read_record(row.kind, row.body)
                elif table is log:
                    with _reading(f"log entry {row.number} of server {row.server!r}"):
                        read_entry(row.body)
                        if row.changes is not None:
                            read_changes(row.changes)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise _Damaged(f"{what} cannot be read ({cause(error)})") from None
