"""A few worker processes, and the queue in which servers wait their turn for them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple, TypeVar

from cachetools import TTLCache

from hauberk.table.processes import NotShort, Worker
from hauberk_rules.errors import Refusal

T = TypeVar("T")

_REMEMBERED = 600  # seconds of rest after which a server's past work no longer counts against it


class _Job(NamedTuple):
    server: str
    spare: bool  # it is sure to be short, so it may have a process that nobody else wants
    turn: asyncio.Future[None]  # done once it runs


class Lane:
    """A server holds one process at most, besides spare ones, and the one that has had least goes first."""

    def __init__(self, processes: int, niceness: int, seconds: float, share: int, queue: int) -> None:
        self._processes, self._niceness, self._seconds = processes, niceness, seconds
        self._share, self._most = share, queue
        self._idle: list[Worker] = []
        self._calculations: list[str] = []  # the server of each
        self._jobs: list[_Job] = []
        self._spent: TTLCache[str, float] = TTLCache(10_000, _REMEMBERED)

    @contextmanager
    def place(self, server: str) -> Iterator[None]:
        """Keep a place in the queue for one calculation, of however many jobs."""
        if self._calculations.count(server) >= self._share:
            raise Refusal(f"This server has {self._share} calculations under way. Try again in a minute.")
        if len(self._calculations) >= self._most:
            raise Refusal(f"{self._most} calculations are already under way. Try again in a minute.")
        self._calculations.append(server)
        try:
            yield
        finally:
            self._calculations.remove(server)

    async def run(self, server: str, job: Callable[..., T], *arguments: object, spare: bool = False) -> T:
        async with self._turn(_Job(server, spare, asyncio.Future())):
            worker = self._idle.pop() if self._idle else await asyncio.to_thread(Worker, self._niceness)
            try:
                async with asyncio.timeout(self._seconds):
                    result = await asyncio.wrap_future(worker.pool.submit(job, *arguments))
            except (Refusal, NotShort):
                self._idle.append(worker)
                raise
            except BaseException as error:
                worker.stop()
                if isinstance(error, TimeoutError):
                    raise Refusal(
                        f"That ran past its {self._seconds:g} seconds and was stopped. Try a smaller one."
                    ) from None
                if isinstance(error, BrokenProcessPool | MemoryError):
                    raise Refusal("The worker doing that died, and nothing was changed. Try again.") from None
                raise
            self._idle.append(worker)
            return result

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    @asynccontextmanager
    async def _turn(self, job: _Job) -> AsyncIterator[None]:
        self._jobs.append(job)
        began = None
        try:
            self._admit()
            await job.turn
            began = time.perf_counter()
            yield
        finally:
            if began is not None:
                self._spent[job.server] = self._spent.get(job.server, 0) + time.perf_counter() - began
            self._jobs.remove(job)
            self._admit()

    def _admit(self) -> None:
        while len(running := [job for job in self._jobs if job.turn.done()]) < self._processes:
            served, holders = (
                {job.server for job in running},
                {job.server for job in running if not job.spare},
            )
            waiting = [
                (job.server in served, self._spent.get(job.server, 0), place)
                for place, job in enumerate(self._jobs)
                if not job.turn.done() and (job.spare or job.server not in holders)
            ]
            if not waiting:
                return
            self._jobs[min(waiting)[-1]].turn.set_result(None)
