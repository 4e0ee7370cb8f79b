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


class CampaignLocks:
    def __init__(self, store: Store) -> None:
        self._store, self._campaigns = store, Campaigns()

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
                held = {first: await self._hold(first, locks)}
                if _campaign_for(caller, first, held[first]) == here:
                    # The default campaign first, then the rest in order: so no two wait for each other.
                    for id_ in sorted(held[first].directory.stored) if whole_server else ():
                        held[id_] = await self._hold(id_, locks)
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
        campaign = self._campaigns[id_]
        if not campaign.loaded:
            async with campaign.reading:
                while not campaign.loaded:
                    state = await self._store.load(id_)
                    if not campaign.loaded:  # or a command has stored a later one meanwhile
                        self._campaigns.keep(id_, campaign, state)
        return campaign.state

    def growing(self, server: str) -> asyncio.Lock:
        """Held from counting a server's records until more are stored."""
        return self._campaigns.lock_for(server)

    def keep(self, id_: str, state: State) -> None:
        self._campaigns.keep(id_, self._campaigns[id_], state)

    def forget(self, *ids: str) -> None:
        for id_ in ids:
            self.keep(id_, CachedCampaign().state)

    async def _hold(self, id_: str, locks: AsyncExitStack) -> State:
        await locks.enter_async_context(self._campaigns[id_])
        return await self.last_known(id_)


def _campaign_for(caller: Caller, asked: str, state: State) -> str:
    """By what one campaign knows. A fight stays where it began, even if its thread's parent is rebound."""
    if caller.channel in state.by_kind["encounter"] and asked not in state.directory.deleted:
        return asked
    return state.directory.campaign_of(caller.server, caller.channel, caller.parent)
