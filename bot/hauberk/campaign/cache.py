"""The campaigns held in memory, and the locks that hold one still while a command is decided."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache

from hauberk.reply import Caller
from hauberk.storage.records import State
from hauberk.storage.store import Store

MOST_RECORDS = 25_000

_UNREAD = State.read(-1, [])


class CachedCampaign:
    """One campaign's last known state, and the locks under which it is changed and read."""

    def __init__(self) -> None:
        self.changing, self.reading = asyncio.Lock(), asyncio.Lock()
        self.state = _UNREAD

    @property
    def loaded(self) -> bool:
        return self.state is not _UNREAD


class CampaignLocks:
    """A bounded cache. A campaign in use stays known even if it drops out, so it never has two locks."""

    def __init__(self, store: Store, most_records: int = MOST_RECORDS) -> None:
        self._store = store
        self._known: WeakValueDictionary[str, CachedCampaign] = WeakValueDictionary()
        self._growing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._kept: LRUCache[str, CachedCampaign] = LRUCache(
            most_records, lambda campaign: min(campaign.state.size, most_records)
        )

    def __getitem__(self, id_: str) -> CachedCampaign:
        return self._kept.get(id_) or self._known.setdefault(id_, CachedCampaign())

    @asynccontextmanager
    async def lock(
        self, caller: Caller, *, whole_server: bool
    ) -> AsyncIterator[tuple[str, dict[str, State]]]:
        """Yield the caller's campaign, and the state of each that is locked."""
        misled = None
        while True:
            default = await self.last_known(caller.server)
            here = _campaign_for(caller, caller.server, default)
            first = caller.server if whole_server else here
            async with AsyncExitStack() as locks:
                held = {first: await locks.enter_async_context(self._hold(first))}
                if _campaign_for(caller, first, held[first]) == here:
                    # The default campaign first, then the rest in order: so no two wait for each other.
                    for id_ in sorted(held[first].directory.stored) if whole_server else ():
                        held[id_] = await locks.enter_async_context(self._hold(id_))
                    yield here, held
                    return
            # The channel has been rebound since one of the two was read. Reading again settles that.
            if (versions := (default.version, held[first].version)) == misled:
                raise RuntimeError(f"{here} and its server disagree on which channels are its own")
            misled = versions
            self.forget(caller.server, first)

    async def snapshot(self, caller: Caller) -> tuple[str, State]:
        here = _campaign_for(caller, caller.server, await self.last_known(caller.server))
        return here, await self.last_known(here)

    async def last_known(self, id_: str) -> State:
        """This waits for nobody's turn, only for the campaign to be read if it has not been."""
        campaign = self[id_]
        if not campaign.loaded:
            async with campaign.reading:
                while not campaign.loaded:
                    state = await self._store.load(id_)
                    if not campaign.loaded:  # or a command has stored a later one meanwhile
                        self.keep(id_, state)
        return campaign.state

    def growing(self, server: str) -> asyncio.Lock:
        """Held from counting a server's records until more are stored."""
        return self._growing.setdefault(server, asyncio.Lock())

    def keep(self, id_: str, state: State) -> None:
        campaign = self[id_]
        campaign.state = state
        self._kept[id_] = campaign

    def forget(self, *ids: str) -> None:
        for id_ in ids:
            self.keep(id_, _UNREAD)

    @asynccontextmanager
    async def _hold(self, id_: str) -> AsyncIterator[State]:
        campaign = self[id_]  # named, so that it stays known while its lock is held
        async with campaign.changing:
            yield await self.last_known(id_)


def _campaign_for(caller: Caller, asked: str, state: State) -> str:
    """By what one campaign knows. A fight stays where it began, even if its thread's parent is rebound."""
    if caller.channel in state.by_kind["encounter"] and asked not in state.directory.deleted:
        return asked
    return state.directory.campaign_of(caller.server, caller.channel, caller.parent)
