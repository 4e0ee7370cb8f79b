"""Slow work, done while others play on.

A handler that asks for some is broken off, and begun again once the result is at hand. So what it does with
the result is decided on fresh records, and after every check of who may do so has been made again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from hauberk.table.caller import Caller
from hauberk.table.workers import Workers
from hauberk.viewer.viewer import Viewer

T = TypeVar("T")

_MOST_ON_THE_LOOP = 200  # blows, steps or events, which take some 10 ms


class Errand(Exception):
    def __init__(self, work: Callable[[], Awaitable[Any]]) -> None:
        self.work = work


class Errands:
    """Those of one command."""

    def __init__(self, caller: Caller, workers: Workers) -> None:
        self._caller, self.workers = caller, workers
        self._standing: object = None
        self._results: list[Any] = []
        self._asked = 0

    def wait(self, work: Callable[[], Awaitable[T]]) -> T:
        if self._asked == len(self._results):
            raise Errand(work)
        self._asked += 1
        result: T = self._results[self._asked - 1]
        return result

    def calculate(self, job: Callable[..., T], *arguments: object, long: bool = False) -> T:
        """The same, in a worker process."""
        return self.wait(lambda: self.workers.run(self._caller, job, *arguments, long=long))

    async def run(self, errand: Errand) -> None:
        self._results.append(await errand.work())

    def begin_again(self, standing: tuple[str, Viewer]) -> None:
        """Results are dropped if the campaign has changed, or what the caller may know of it."""
        if standing != self._standing:
            self._results.clear()
        self._standing, self._asked = standing, 0


async def sparing_the_loop(work: Callable[[], T], size: int) -> T:
    """For work on the table itself, which stays locked. If there is much, a thread does it."""
    return await asyncio.to_thread(work) if size > _MOST_ON_THE_LOOP else work()
