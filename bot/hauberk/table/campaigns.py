"""The servers held in memory."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache

from hauberk.storage.documents import State

MOST_RECORDS = 25_000

_UNREAD = State.read(-1, [])


class Server:
    """One server's last known state, and the lock under which it changes."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.state = _UNREAD

    @property
    def loaded(self) -> bool:
        return self.state is not _UNREAD


class Servers:
    """A bounded cache. A server in use stays known even if it drops out, so it never has two locks."""

    def __init__(self, most_records: int = MOST_RECORDS) -> None:
        self._known: WeakValueDictionary[str, Server] = WeakValueDictionary()
        self._kept: LRUCache[str, Server] = LRUCache(
            most_records, lambda server: min(server.state.size, most_records)
        )

    def __getitem__(self, id_: str) -> Server:
        return self._kept.get(id_) or self._known.setdefault(id_, Server())

    def keep(self, id_: str, server: Server, state: State) -> None:
        server.state = state
        self._kept[id_] = server
