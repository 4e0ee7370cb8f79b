"""Reading a server's records and log, and the little that is kept beside them."""

import asyncio
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import json
from sqlalchemy import ColumnElement, Connection, Executable, Select, delete, select, update
from sqlalchemy.ext.asyncio import AsyncEngine

from hauberk.storage.commits import Committer
from hauberk.storage.documents import Change, Entry, State, read_changes
from hauberk.storage.engine import overwrite, writer
from hauberk.storage.schema import boards, log, records, servers, synced
from hauberk_rules.records import replace

_ENTRY = json.Decoder(Entry)
_MANY = 500  # entries, which take long enough to read that the event loop should not


class Store:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self._transact = writer(engine)  # the only writer, so no write waits on SQLite's lock for another
        self.commit = Committer(engine, self._transact).commit

    # Records

    async def version(self, server: str) -> int:
        return await self._scalar(select(servers.c.version).where(servers.c.id == server)) or 0

    async def load(self, server: str) -> State:
        # The version is read first: if a write comes between the two, the next check finds it stale.
        version = await self.version(server)
        columns = select(records.c.kind, records.c.key, records.c.body)
        return await asyncio.to_thread(
            State.read, version, await self._rows(columns.where(records.c.server == server))
        )

    # The log

    async def entries(
        self, server: str, *, channel: str | None = None, member: str | None = None, most: int | None = None
    ) -> list[Entry]:
        """The latest entries, newest first."""
        filters = [
            column == value for column, value in ((log.c.channel, channel), (log.c.member, member)) if value
        ]
        return await self._entries(log.c.server == server, *filters, most=most)

    async def entry(self, server: str, number: int) -> Entry | None:
        return next(iter(await self._entries(log.c.server == server, log.c.number == number)), None)

    async def entry_for(self, token: str) -> Entry | None:
        return next(iter(await self._entries(log.c.token == token)), None)

    async def last_change(self, server: str, channel: str) -> tuple[Entry, list[Change]] | None:
        undoable = (log.c.server == server, log.c.channel == channel, log.c.changes.is_not(None))
        query = select(log.c.body, log.c.changes).where(*undoable).order_by(log.c.number.desc()).limit(1)
        for body, changes in await self._rows(query):
            return _ENTRY.decode(body), read_changes(changes)
        return None

    # Boards

    async def board(self, server: str, channel: str) -> tuple[str, str] | None:
        """The encounter that this channel's board shows, and its message."""
        query = select(boards.c.encounter, boards.c.message).filter_by(server=server, channel=channel)
        return next(((encounter, message) for encounter, message in await self._rows(query)), None)

    async def keep_board(self, server: str, channel: str, encounter: str, message: str) -> None:
        row = {"server": server, "channel": channel, "encounter": encounter, "message": message}
        await self.execute(overwrite(self.engine, boards).values(row))

    async def forget_board(self, server: str, channel: str) -> None:
        await self.execute(delete(boards).filter_by(server=server, channel=channel))

    # The bot's standing with Discord

    async def synced_digest(self, application: str) -> str | None:
        digest: str | None = await self._scalar(select(synced.c.digest).filter_by(application=application))
        return digest

    async def keep_synced_digest(self, application: str, digest: str) -> None:
        await self.execute(overwrite(self.engine, synced).values(application=application, digest=digest))

    async def departures(self) -> dict[str, int | None]:
        """Every server, and when the bot left it if it has."""
        return dict(await self._rows(select(servers.c.id, servers.c.left_at)))

    async def mark_departure(self, ids: Collection[str], left_at: int | None) -> None:
        await self.execute(*(update(servers).filter_by(id=server).values(left_at=left_at) for server in ids))

    async def execute(self, *statements: Executable) -> None:
        def write(connection: Connection) -> None:
            for statement in statements:
                connection.execute(statement)

        if statements:
            await self._transact(write)

    async def _entries(self, *filters: ColumnElement[bool], most: int | None = None) -> list[Entry]:
        rows = await self._rows(
            select(log.c.body, log.c.undone).where(*filters).order_by(log.c.number.desc()).limit(most)
        )
        entries = (replace(_ENTRY.decode(body), undone=undone) for body, undone in rows)
        return list(entries) if len(rows) < _MANY else await asyncio.to_thread(list, entries)

    async def _rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def _scalar(self, query: Select[Any]) -> Any:
        return next((value for (value,) in await self._rows(query)), None)
