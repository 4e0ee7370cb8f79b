"""Remembering logins to Discord, which resets a token that makes 1,000 in a day."""

import hashlib
import time
from collections.abc import Callable, Sequence

from msgspec import DecodeError, Struct, json

from hauberk.storage.documents import encode
from hauberk.storage.store import Store

SECONDS_A_LOGIN = 120  # 720 a day, which leaves room for reconnecting
CREDIT = 10 * SECONDS_A_LOGIN  # so that a few restarts in a row wait for nothing


class _Debt(Struct):
    seconds: float = 0
    since: float = 0


class Logins:
    """Each login runs up a debt of time, and time pays it off. Too deep in debt, a start must wait."""

    def __init__(
        self, store: Store, token: str, shards: Sequence[int] | None, clock: Callable[[], float] = time.time
    ) -> None:
        self._store, self._shards, self._clock = store, shards, clock
        self._key = f"logins {hashlib.sha256(token.encode()).hexdigest()[:16]} {encode(shards)}"

    async def wait(self) -> float:
        """The seconds to wait before logging in. Fails if a login could not be remembered."""
        await self._keep(owed := await self._owed())
        return max(0, owed - CREDIT)

    async def count(self, shard_count: int) -> None:
        """Note one shard's login. Processes share the day's logins as they share the shards."""
        a_start = SECONDS_A_LOGIN * shard_count
        cost = a_start / len(self._shards or range(shard_count))
        await self._keep(min(await self._owed() + cost, CREDIT + a_start))

    async def _owed(self) -> float:
        try:
            debt = json.decode(await self._store.note(self._key) or "{}", type=_Debt)
        except DecodeError:  # no reason never to start again
            return 0
        return max(0, debt.seconds - max(0, self._clock() - debt.since))

    async def _keep(self, owed: float) -> None:
        await self._store.keep_note(self._key, encode(_Debt(owed, self._clock())))
