"""Loading a campaign, committing what a command changed, and the little that is kept beside the records."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    Select,
    Text,
    bindparam,
    case,
    delete,
    exists,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncEngine

from hauberk.storage.engine import FAILURES, Writer, overwrite, reader, upsert, writer
from hauberk.storage.records import SEPARATOR, Change, Entry, State, encode, write_changes
from hauberk.storage.schema import boards, log, records, servers, synced

Statement = Executable | Callable[[Connection], None]

# Built once, since every command that stores nothing asks it.
_VERSION = select(servers.c.version).where(servers.c.id == bindparam("id"))


class Conflict(Exception):
    """Another process has changed the campaign since it was read, or this interaction is already stored."""


class Action(Struct, frozen=True):
    """All that one command stores in one campaign."""

    campaign: str
    token: str | None
    entry: Entry
    changes: Sequence[Change]
    undoable: bool
    statements: Sequence[Statement] = ()  # run before the rest, in the same transaction
    logged: bool = True  # if not, the entry gives only the new version


class Store:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self.transact = writer(engine)  # the only writer, so no write waits on SQLite's lock for another
        self._read = reader(engine)
        self.commit = Committer(engine, self.transact).commit

    async def version(self, campaign: str) -> int:
        return await self._scalar(_VERSION, id=campaign) or 0

    async def load(self, campaign: str) -> State:
        # The version is read first: if a write comes between the two, the next check finds it stale.
        version = await self.version(campaign)
        columns = select(records.c.kind, records.c.key, records.c.body)
        rows = await self.rows(columns.where(records.c.server == campaign))
        return await asyncio.to_thread(State.read, version, rows)

    async def fights(self) -> list[tuple[str, str]]:
        """The server and channel of every one."""
        rows = await self.rows(select(records.c.server, records.c.key).filter_by(kind="encounter"))
        return [(campaign.partition(SEPARATOR)[0], channel) for campaign, channel in rows]

    async def servers_with_deleted_campaigns(self) -> list[str]:
        holding = records.c.body.contains('"deleted":'), ~records.c.server.contains(SEPARATOR)
        query = select(records.c.server).filter_by(kind="directory").where(*holding)
        return [server for (server,) in await self.rows(query)]

    async def board(self, server: str, channel: str) -> tuple[str, str] | None:
        """The encounter that this channel's board shows, and its message."""
        query = select(boards.c.encounter, boards.c.message).filter_by(server=server, channel=channel)
        return next(((encounter, message) for encounter, message in await self.rows(query)), None)

    async def keep_board(self, server: str, channel: str, encounter: str, message: str) -> None:
        row = {"server": server, "channel": channel, "encounter": encounter, "message": message}
        await self.execute(overwrite(self.engine, boards).values(row))

    async def forget_board(self, server: str, channel: str) -> None:
        await self.execute(delete(boards).filter_by(server=server, channel=channel))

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
            await self.transact(partial(_execute, statements))

    async def rows(self, query: Select[*tuple[Any, ...]], **values: object) -> Sequence[Any]:
        rows: Sequence[Any] = await self._read(lambda connection: connection.execute(query, values).all())
        return rows

    async def _scalar(self, query: Select[Any], **values: object) -> Any:
        return next((value for (value,) in await self.rows(query, **values)), None)


# Committing. Actions that arrive together share one commit, and each waits until it is on disk.

Waiting = tuple[Sequence[Action], asyncio.Future[None]]


class Committer:
    def __init__(self, engine: AsyncEngine, transact: Writer) -> None:
        self._transact = transact
        self._waiting: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

        # A version that does not follow the stored one becomes NULL, which the table refuses.
        # So one statement checks a whole batch, on either database.
        id_, version = bindparam("server", type_=Text), bindparam("number", type_=BigInteger)
        not_erased = (version == 1) | exists().where(servers.c.id == id_)
        advance = upsert(engine, servers).values(id=id_, version=case((not_erased, version)))
        follows = case((advance.excluded.version - servers.c.version == 1, advance.excluded.version))
        self._advance = advance.on_conflict_do_update(
            index_elements=[servers.c.id], set_={"version": follows}
        )
        # These take rows as plain tuples, in their columns' order: an import writes thousands.
        by_key = (column == bindparam(column.name) for column in records.primary_key)
        self._put, self._remove, self._log = (
            str(statement.compile(dialect=engine.dialect))
            for statement in (overwrite(engine, records), delete(records).where(*by_key), insert(log))
        )

    async def commit(self, *actions: Action) -> None:
        """Store them all, or none."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((actions, stored))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await asyncio.shield(stored)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[Waiting]) -> None:
        try:
            await self._transact(partial(self._write, [action for actions, _ in batch for action in actions]))
        except Exception as error:
            conflict = isinstance(error, IntegrityError)
            # Unless the database itself is in trouble, halve the batch until the one at fault stands alone.
            if len(batch) > 1 and (conflict or not isinstance(error, FAILURES)):
                await self._settle(batch[: len(batch) // 2])
                await self._settle(batch[len(batch) // 2 :])
                return
            for _, stored in batch:
                stored.set_exception(Conflict() if conflict else error)
        else:
            for _, stored in batch:
                stored.set_result(None)

    def _write(self, actions: list[Action], connection: Connection) -> None:
        # Rows are locked in one order, so that two processes cannot deadlock.
        actions.sort(key=lambda action: action.campaign)
        versions = [{"server": action.campaign, "number": action.entry.number} for action in actions]
        put, removed = [], []
        for action in actions:
            for change in action.changes:
                key = (action.campaign, change.kind, change.key)
                if change.after is None:
                    removed.append(key)
                else:
                    put.append((*key, encode(change.after)))
        connection.execute(self._advance, versions)
        for action in actions:
            _execute(action.statements, connection)
        connection.exec_driver_sql(self._log, [_log_row(action) for action in actions if action.logged])
        if put:
            connection.exec_driver_sql(self._put, put)
        if removed:
            connection.exec_driver_sql(self._remove, removed)


def _execute(statements: Sequence[Statement], connection: Connection) -> None:
    for statement in statements:
        if isinstance(statement, Executable):
            connection.execute(statement)
        else:
            statement(connection)


def _log_row(action: Action) -> tuple[object, ...]:
    entry, undone = action.entry, False
    changes = write_changes(action.changes, entry.channel) if action.undoable and action.changes else None
    key = (action.campaign, entry.number)
    return (*key, entry.channel, entry.member, action.token, undone, encode(entry), changes)
