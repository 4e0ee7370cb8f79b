"""Reading the log, as far as a command may."""

from collections.abc import AsyncIterator

from hauberk.storage.documents import Change, Entry, State
from hauberk.storage.store import Store
from hauberk.table.caller import Caller


class Log:
    """The log of the caller's campaign. Entries come newest first."""

    def __init__(self, caller: Caller, store: Store) -> None:
        self._store, self._campaign, self._channel = store, caller.server, caller.channel

    def latest(self) -> AsyncIterator[Entry]:
        return self._store.latest(self._campaign, self._channel)

    def of_fight(self, fight: str) -> AsyncIterator[Entry]:
        return self._store.of_fight(self._campaign, self._channel, fight)

    async def everywhere(self, member: str | None) -> list[Entry]:
        """In all channels: one member's entries, or everyone's."""
        return await self._store.entries(self._campaign, member=member)

    async def entry(self, number: int) -> Entry | None:
        return await self._store.entry(self._campaign, number)

    async def last_change(self, now: State) -> tuple[Entry, list[Change]] | None:
        return await self._store.last_change(self._campaign, self._channel, now)
