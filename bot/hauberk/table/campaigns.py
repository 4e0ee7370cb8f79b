"""The campaigns held in memory."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache

from hauberk.storage.documents import State

MOST_RECORDS = 25_000

_UNREAD = State.read(-1, [])


class CachedCampaign:
    """One campaign's last known state, and the lock under which it changes, which `async with` takes."""

    def __init__(self) -> None:
        self._changing, self.reading = asyncio.Lock(), asyncio.Lock()
        self.state = _UNREAD

    async def __aenter__(self) -> None:
        await self._changing.acquire()

    async def __aexit__(self, *_: object) -> None:
        self._changing.release()

    @property
    def loaded(self) -> bool:
        return self.state is not _UNREAD


class Campaigns:
    """A bounded cache. A campaign in use stays known even if it drops out, so it never has two locks."""

    def __init__(self, most_records: int = MOST_RECORDS) -> None:
        self._known: WeakValueDictionary[str, CachedCampaign] = WeakValueDictionary()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._kept: LRUCache[str, CachedCampaign] = LRUCache(
            most_records, lambda campaign: min(campaign.state.size, most_records)
        )

    def __getitem__(self, id_: str) -> CachedCampaign:
        return self._kept.get(id_) or self._known.setdefault(id_, CachedCampaign())

    def lock_for(self, server: str) -> asyncio.Lock:
        return self._locks.setdefault(server, asyncio.Lock())

    def keep(self, id_: str, campaign: CachedCampaign, state: State) -> None:
        campaign.state = state
        self._kept[id_] = campaign
