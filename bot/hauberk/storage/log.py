"""Reading the log. Entries come newest first, and are read as they are asked for, so stop at any time."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Select, bindparam, case, func, select

from hauberk.storage.erasure import campaigns_of
from hauberk.storage.records import Entry, StoredChange, encode, read_changes, read_entry
from hauberk.storage.schema import log

_FIRST_PAGE, _LAST_PAGE = 16, 256  # entries read at once; each page is twice the one before
_LONG = 20_000  # characters, from which an entry is read by itself

# Built once, since that takes longer than to run them.
_IN_CAMPAIGN = log.c.server == bindparam("campaign")
_BY_TOKEN = select(log.c.body, log.c.undone).where(log.c.token == bindparam("token"))
_BY_NUMBER = select(log.c.body, log.c.undone).where(_IN_CAMPAIGN, log.c.number == bindparam("number"))
_LAST_UNDOABLE = (
    select(log.c.body, log.c.changes)
    .where(_IN_CAMPAIGN, log.c.channel == bindparam("channel"), log.c.changes.is_not(None))
    .order_by(log.c.number.desc())
    .limit(1)
)


class Reader(Protocol):
    async def rows(self, query: Select[*tuple[Any, ...]], **values: object) -> Sequence[Any]: ...


class Log:
    """One channel's, which is as much of the store as a command may reach."""

    def __init__(self, store: Reader, campaign: str, channel: str) -> None:
        self._store, self._campaign, self._channel = store, campaign, channel

    def latest(self) -> AsyncIterator[Entry]:
        return _entries(self._store, self._campaign, log.c.channel == self._channel)

    async def of_fight(self, fight: str) -> AsyncIterator[Entry]:
        mentions_it = log.c.body.contains(encode(fight), autoescape=True)
        async for entry in _entries(self._store, self._campaign, log.c.channel == self._channel, mentions_it):
            if entry.fight == fight:
                yield entry

    async def everywhere(self, campaign: str, member: str | None) -> list[Entry]:
        """In all of a campaign's channels: one member's entries, or everyone's."""
        theirs = [log.c.member == member] if member else []
        return [entry async for entry in _entries(self._store, campaign, *theirs)]

    async def entry(self, number: int) -> Entry | None:
        return await _entry(self._store, _BY_NUMBER, campaign=self._campaign, number=number)

    async def changes(self) -> AsyncIterator[tuple[Entry, list[StoredChange[Any]]]]:
        """What can still be undone. One may be huge, so each is read alone."""
        page = _LAST_UNDOABLE
        while rows := await self._store.rows(page, campaign=self._campaign, channel=self._channel):
            entry = read_entry(rows[0].body)
            yield entry, read_changes(rows[0].changes)
            page = _LAST_UNDOABLE.where(log.c.number < entry.number)


async def entry_for(store: Reader, token: str) -> Entry | None:
    return await _entry(store, _BY_TOKEN, token=token)


async def last_played(store: Reader, server: str) -> int:
    """The time of the latest entry in any of its campaigns. One of no channel is the bot's own upkeep."""
    ids = await store.rows(campaigns_of(server))
    latest = [await anext(_entries(store, id_, log.c.channel != ""), None) for (id_,) in ids]
    return max((entry.at for entry in latest if entry), default=0)


async def _entries(store: Reader, campaign: str, *filters: ColumnElement[bool]) -> AsyncIterator[Entry]:
    """No connection is held between pages, and a page leaves out the long entries, to stay small."""
    if_short, ours = case((func.length(log.c.body) < _LONG, log.c.body)), log.c.server == campaign
    columns = select(log.c.number, if_short, log.c.undone)
    page = newest_first = columns.where(ours, *filters).order_by(log.c.number.desc())
    size = _FIRST_PAGE
    while rows := await store.rows(page.limit(size)):
        for number, body, undone in rows:
            entry = (
                read_entry(body, undone)
                if body
                else await _entry(store, _BY_NUMBER, campaign=campaign, number=number)
            )
            if entry:
                yield entry
        if len(rows) < size:
            return
        page, size = newest_first.where(log.c.number < number), min(2 * size, _LAST_PAGE)


async def _entry(store: Reader, query: Select[*tuple[Any, ...]], **values: object) -> Entry | None:
    rows = await store.rows(query, **values)
    return read_entry(*rows[0]) if rows else None
