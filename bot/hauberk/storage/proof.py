"""Proving that a database can be played on, before anything is replaced with it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, select
from sqlalchemy.ext.asyncio import AsyncEngine

from hauberk.storage import files
from hauberk.storage.changes import read_changes
from hauberk.storage.documents import read_entry, read_record
from hauberk.storage.engine import cause, sqlite_url
from hauberk.storage.migrate import migrate, reach, revision
from hauberk.storage.schema import log, metadata, records
from hauberk_rules.errors import Refusal

_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)  # from JSON that is not what was written


class Damaged(Exception):
    """A database does not hold what was written to it."""


async def check_pages(file: Path) -> None:
    if damage := await asyncio.to_thread(files.damage, file):
        raise Damaged(damage)


@asynccontextmanager
async def proven(file: Path, within: Path | None = None) -> AsyncIterator[AsyncEngine]:
    """A temporary copy of a SQLite file, in today's format, every row of which has been read."""
    await check_pages(file)
    with TemporaryDirectory(dir=within) as folder:
        await asyncio.to_thread(files.copy, file, copy := Path(folder, "proof.db"))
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
        raise Damaged(f"{what} cannot be read ({cause(error)})") from None
