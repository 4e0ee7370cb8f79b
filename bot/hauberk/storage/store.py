"""Reading a campaign's records and log, and the little that is kept beside them."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Select, case, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncEngine

from hauberk.storage.changes import Stored, read_changes
from hauberk.storage.commits import Committer
from hauberk.storage.directory import SEPARATOR
from hauberk.storage.documents import Entry, State, encode, read_entry
from hauberk.storage.engine import overwrite, writer
from hauberk.storage.erasure import campaigns_of
from hauberk.storage.schema import boards, log, records, servers, synced

_FIRST_PAGE, _LAST_PAGE = 16, 256  # entries read at once; each page is twice the one before
_LONG = 20_000  # characters, from which an entry is read by itself


class Store:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self.transact = writer(engine)  # the only writer, so no write waits on SQLite's lock for another
        self.commit = Committer(engine, self.transact).commit

    # Records

    async def version(self, campaign: str) -> int:
        return await self._scalar(select(servers.c.version).where(servers.c.id == campaign)) or 0

    async def load(self, campaign: str) -> State:
        # The version is read first: if a write comes between the two, the next check finds it stale.
        version = await self.version(campaign)
        columns = select(records.c.kind, records.c.key, records.c.body)
        return await asyncio.to_thread(
            State.read, version, await self.rows(columns.where(records.c.server == campaign))
        )

    async def fights(self) -> list[tuple[str, str]]:
        """The server and channel of every one."""
        rows = await self.rows(select(records.c.server, records.c.key).filter_by(kind="encounter"))
        return [(campaign.partition(SEPARATOR)[0], channel) for campaign, channel in rows]

    # The log

    def latest(self, campaign: str, channel: str) -> AsyncIterator[Entry]:
        """A channel's entries, newest first. They are read as they are asked for, so stop at any time."""
        return self._entries(campaign, log.c.channel == channel)

    async def of_fight(self, campaign: str, channel: str, fight: str) -> AsyncIterator[Entry]:
        """The same, for one fight."""
        mentions_it = log.c.body.contains(encode(fight), autoescape=True)
        async for entry in self._entries(campaign, log.c.channel == channel, mentions_it):
            if entry.fight == fight:
                yield entry

    async def entries(
        self, campaign: str, *, channel: str | None = None, member: str | None = None, most: int | None = None
    ) -> list[Entry]:
        """The latest entries, newest first, all at once."""
        filters = [
            column == value for column, value in ((log.c.channel, channel), (log.c.member, member)) if value
        ]
        found = []
        async for entry in self._entries(campaign, *filters):
            found.append(entry)
            if len(found) == most:
                break
        return found

    async def entry(self, campaign: str, number: int) -> Entry | None:
        return await self._entry(log.c.server == campaign, log.c.number == number)

    async def entry_for(self, token: str) -> Entry | None:
        return await self._entry(log.c.token == token)

    async def changes(self, campaign: str, channel: str) -> AsyncIterator[tuple[Entry, list[Stored[Any]]]]:
        """What can still be undone in a channel, newest first. One may be huge, so each is read alone."""
        undoable = (log.c.server == campaign, log.c.channel == channel, log.c.changes.is_not(None))
        page = newest = (
            select(log.c.body, log.c.changes).where(*undoable).order_by(log.c.number.desc()).limit(1)
        )
        while rows := await self.rows(page):
            entry = read_entry(rows[0].body)
            yield entry, read_changes(rows[0].changes)
            page = newest.where(log.c.number < entry.number)

    async def last_played(self, server: str) -> int:
        """The time of the latest entry in any of its campaigns."""
        campaigns = await self.rows(campaigns_of(server))
        return max([entry.at for (id_,) in campaigns for entry in await self.entries(id_, most=1)], default=0)

    # Boards

    async def board(self, server: str, channel: str) -> tuple[str, str] | None:
        """The encounter that this channel's board shows, and its message."""
        query = select(boards.c.encounter, boards.c.message).filter_by(server=server, channel=channel)
        return next(((encounter, message) for encounter, message in await self.rows(query)), None)

    async def keep_board(self, server: str, channel: str, encounter: str, message: str) -> None:
        row = {"server": server, "channel": channel, "encounter": encounter, "message": message}
        await self.execute(overwrite(self.engine, boards).values(row))

    async def forget_board(self, server: str, channel: str) -> None:
        await self.execute(delete(boards).filter_by(server=server, channel=channel))

    # The bot's standing with Discord

    async def note(self, key: str) -> str | None:
        text: str | None = await self._scalar(select(synced.c.digest).filter_by(application=key))
        return text

    async def keep_note(self, key: str, text: str) -> None:
        await self.execute(overwrite(self.engine, synced).values(application=key, digest=text))

    synced_digest, keep_synced_digest = note, keep_note  # under an application's id

    async def departures(self) -> dict[str, int | None]:
        """Every server, and when the bot left it if it has."""
        query = select(servers.c.id, servers.c.left_at).where(~servers.c.id.contains(SEPARATOR))
        return dict(await self.rows(query))

    async def mark_departure(self, ids: Collection[str], left_at: int | None) -> None:
        await self.execute(*(update(servers).filter_by(id=server).values(left_at=left_at) for server in ids))

    async def execute(self, *statements: Executable) -> None:
        def write(connection: Connection) -> None:
            for statement in statements:
                connection.execute(statement)

        if statements:
            await self.transact(write)

    async def _entries(self, campaign: str, *filters: ColumnElement[bool]) -> AsyncIterator[Entry]:
        """No connection is held between pages, and a page leaves out the long entries, to stay small."""
        if_short = case((func.length(log.c.body) < _LONG, log.c.body))
        columns = select(log.c.number, if_short, log.c.undone)
        page = newest_first = columns.where(log.c.server == campaign, *filters).order_by(log.c.number.desc())
        size = _FIRST_PAGE
        while rows := await self.rows(page.limit(size)):
            for number, body, undone in rows:
                if entry := read_entry(body, undone) if body else await self.entry(campaign, number):
                    yield entry
            if len(rows) < size:
                return
            page, size = newest_first.where(log.c.number < number), min(2 * size, _LAST_PAGE)

    async def _entry(self, *filters: ColumnElement[bool]) -> Entry | None:
        rows = await self.rows(select(log.c.body, log.c.undone).where(*filters))
        return read_entry(*rows[0]) if rows else None

    async def rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def _scalar(self, query: Select[Any]) -> Any:
        return next((value for (value,) in await self.rows(query)), None)
