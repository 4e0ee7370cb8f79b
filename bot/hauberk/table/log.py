"""Reading the log, as far as a command may."""

from collections.abc import AsyncIterator
from typing import Any

from hauberk.storage.changes import Stored
from hauberk.storage.documents import Entry
from hauberk.storage.store import Store


class Log:
    """The log of the caller's campaign. Entries come newest first."""

    def __init__(self, store: Store, campaign: str, channel: str) -> None:
        self._store, self._campaign, self._channel = store, campaign, channel

    def latest(self) -> AsyncIterator[Entry]:
        return self._store.latest(self._campaign, self._channel)

    def of_fight(self, fight: str) -> AsyncIterator[Entry]:
        return self._store.of_fight(self._campaign, self._channel, fight)

    async def everywhere(self, campaign: str, member: str | None) -> list[Entry]:
        """In all of a campaign's channels: one member's entries, or everyone's."""
        return await self._store.entries(campaign, member=member)

    async def entry(self, number: int) -> Entry | None:
        return await self._store.entry(self._campaign, number)

    def changes(self) -> AsyncIterator[tuple[Entry, list[Stored[Any]]]]:
        return self._store.changes(self._campaign, self._channel)
