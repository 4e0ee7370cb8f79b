"""Reading a campaign's records, and the little that is kept beside them."""

import asyncio
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Select, delete, select, update
from sqlalchemy.ext.asyncio import AsyncEngine

from hauberk.storage.commits import Committer, Statement, run
from hauberk.storage.engine import overwrite, writer
from hauberk.storage.records import SEPARATOR, State
from hauberk.storage.schema import boards, records, servers, synced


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

    async def servers_with_deleted_campaigns(self) -> list[str]:
        holding = records.c.body.contains('"deleted":'), ~records.c.server.contains(SEPARATOR)
        query = select(records.c.server).filter_by(kind="directory").where(*holding)
        return [server for (server,) in await self.rows(query)]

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

    async def departures(self) -> dict[str, int | None]:
        """Every server, and when the bot left it if it has."""
        query = select(servers.c.id, servers.c.left_at).where(~servers.c.id.contains(SEPARATOR))
        return dict(await self.rows(query))

    async def mark_departure(self, ids: Collection[str], left_at: int | None) -> None:
        await self.execute(*(update(servers).filter_by(id=server).values(left_at=left_at) for server in ids))

    async def execute(self, *statements: Statement) -> None:
        if statements:
            await self.transact(partial(run, statements))

    async def rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def _scalar(self, query: Select[Any]) -> Any:
        return next((value for (value,) in await self.rows(query)), None)
