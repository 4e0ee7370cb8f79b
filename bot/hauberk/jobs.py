"""Slow work, done while others play on: how a handler asks for it, who goes first, and where it runs."""

import _thread
import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, Literal, NamedTuple, TypeVar

from cachetools import TTLCache

from hauberk.reply import Caller
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal

T = TypeVar("T")

# How long work is expected to take. Quick work is what players wait for in play, such as reading a paste.
Length = Literal["quick", "short", "long"]

_REMEMBERED = 600  # seconds of rest after which a server's past work no longer counts against it
_THREADS = 2  # so that no server holds them all; each one more would slow the event loop
_MOST_MEMORY = 2 * 1024**3
_TICK = 0.05  # seconds between looks at the clock of a job on trial


class Job(Exception):
    """Breaks a handler off, to be begun again once the result is at hand.

    So what it does with the result is decided on fresh records, after every check has been made again.
    """

    def __init__(self, work: Callable[[], Awaitable[Any]]) -> None:
        self.work = work


class Jobs:
    """Those of one command."""

    def __init__(self, owner: Caller, workers: "Workers") -> None:
        self._owner, self.workers = owner, workers
        self._standing: object = None
        self._results: list[Any] = []
        self._asked = 0

    def wait(self, work: Callable[[], Awaitable[T]]) -> T:
        if self._asked == len(self._results):
            raise Job(work)
        self._asked += 1
        result: T = self._results[self._asked - 1]
        return result

    def calculate(self, function: Callable[..., T], *arguments: object, length: Length = "short") -> T:
        """The same, in a worker process."""
        return self.wait(lambda: self.workers.run(self._owner, function, *arguments, length=length))

    async def run(self, job: Job) -> None:
        self._results.append(await job.work())

    def begin_again(self, standing: object) -> None:
        """Results are dropped if the standing has changed: the campaign, and what the caller may know."""
        if standing != self._standing:
            self._results.clear()
        self._standing, self._asked = standing, 0


class Workers:
    """A process for quick jobs, one for short and two for long, each started when first needed."""

    def __init__(
        self, *, quick: float = 0.1, short: float = 0.75, seconds: float = 30, share: int = 6, queue: int = 30
    ) -> None:
        self._quick_seconds, self._short_seconds = quick, short
        self._quick = _Lane(1, 0, seconds, share, sys.maxsize)  # no other server may cost one its paste
        self._short = _Lane(1, 5, seconds, share, queue)
        self._long = _Lane(2, 19, seconds, share, queue)
        self._threads, self._thread_queue = ThreadPoolExecutor(_THREADS, "job"), _FairQueue(_THREADS)
        self._members: set[str] = set()  # each has one calculation running or waiting, besides quick ones

    async def run(
        self, owner: Caller, function: Callable[..., T], *arguments: object, length: Length = "short"
    ) -> T:
        """Run a job that changes nothing, since one that overruns is begun again among the longer ones.

        Call it long if it may linger in native code, which cannot be halted.
        """
        if length == "quick":
            with self._quick.place(owner.server), suppress(_Overran):
                return await self._quick.run(owner.server, _trial, self._quick_seconds, function, *arguments)
        if length != "long":
            with self._queued(owner, self._short), suppress(_Overran):
                return await self._short.run(owner.server, _trial, self._short_seconds, function, *arguments)
        with self._queued(owner, self._long):
            return await self._long.run(owner.server, function, *arguments)

    async def share_out(
        self, owner: Caller, jobs: Iterator[Callable[[], T]], take: Callable[[T], None]
    ) -> None:
        """Run many small jobs, on both long workers while nobody else wants the second.

        A job that proves long on the second, or fails there, is dropped, and the rest are left to the first.
        """

        async def help_out() -> None:
            with suppress(_Overran, Refusal):
                for job in jobs:
                    take(await self._long.run(owner.server, _trial, self._short_seconds, job, spare=True))

        with self._queued(owner, self._long):
            helping = asyncio.create_task(help_out())
            try:
                for job in jobs:
                    take(await self._long.run(owner.server, job))
                await helping
            finally:
                helping.cancel()

    async def in_thread(self, owner: Caller, function: Callable[..., T], *arguments: object) -> T:
        """For work on records too many to send to a process. It cannot be halted, so it must be bounded."""
        async with self._thread_queue.turn(owner.server):
            return await asyncio.wrap_future(self._threads.submit(function, *arguments))

    def close(self) -> None:
        for lane in (self._quick, self._short, self._long):
            lane.close()

    @contextmanager
    def _queued(self, owner: Caller, lane: "_Lane") -> Iterator[None]:
        if owner.member in self._members:
            raise Refusal("Your last calculation is still running. Try again when it has answered.")
        with lane.place(owner.server):
            self._members.add(owner.member)
            try:
                yield
            finally:
                self._members.discard(owner.member)


# Who goes first


class _Request(NamedTuple):
    server: str
    spare: bool  # it is sure to be short, so it may have a worker that nobody else wants
    turn: asyncio.Future[None]  # done once it runs


class _FairQueue:
    """A server holds one worker at most, besides spare ones.

    It never goes twice running while another waits. Otherwise the one that has had least goes first.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._requests: list[_Request] = []
        self._spent: TTLCache[str, float] = TTLCache(10_000, _REMEMBERED)

    @asynccontextmanager
    async def turn(self, server: str, *, spare: bool = False) -> AsyncIterator[None]:
        self._requests.append(request := _Request(server, spare, asyncio.Future()))
        began = None
        try:
            self._admit()
            await request.turn
            began = time.perf_counter()
            yield
        finally:
            if began is not None:
                self._spent[server] = self._spent.get(server, 0) + time.perf_counter() - began
            self._requests.remove(request)
            self._admit(after=server)

    def _admit(self, after: str | None = None) -> None:
        while len(running := [each for each in self._requests if each.turn.done()]) < self._workers:
            served = {after, *(each.server for each in running)}
            holders = {each.server for each in running if not each.spare}
            waiting = [
                (each.server in served, self._spent.get(each.server, 0), place)
                for place, each in enumerate(self._requests)
                if not each.turn.done() and (each.spare or each.server not in holders)
            ]
            if not waiting:
                return
            self._requests[min(waiting)[-1]].turn.set_result(None)


class _Lane(_FairQueue):
    """A queue with processes of its own."""

    def __init__(self, processes: int, niceness: int, seconds: float, share: int, queue: int) -> None:
        super().__init__(processes)
        self._niceness, self._seconds, self._share, self._most = niceness, seconds, share, queue
        self._idle: list[_Process] = []
        self._calculations: list[str] = []  # the server of each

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

    async def run(
        self, server: str, function: Callable[..., T], *arguments: object, spare: bool = False
    ) -> T:
        async with self.turn(server, spare=spare):
            try:
                while self._idle:
                    with suppress(BrokenProcessPool):  # it may have died while it was idle
                        return await self._run_in(self._idle.pop(), function, *arguments)
                return await self._run_in(_Process(self._niceness), function, *arguments)
            except TimeoutError:
                raise Refusal(
                    f"That ran past its {self._seconds:g} seconds and was stopped. Try a smaller one."
                ) from None
            except (BrokenProcessPool, MemoryError):
                raise Refusal("The worker doing that died, and nothing was changed. Try again.") from None

    async def _run_in(self, process: "_Process", function: Callable[..., T], *arguments: object) -> T:
        try:
            result = await process.run(self._seconds, function, *arguments)
        except (Refusal, _Overran):
            self._idle.append(process)
            raise
        except BaseException:
            process.stop()
            raise
        self._idle.append(process)
        return result

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()


# Where it runs


class _Process:
    """A pool of one, since a larger pool cannot stop one job without failing the others."""

    def __init__(self, niceness: int) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in, (niceness,))
        self._pid: int | None = None

    async def run(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        self._pid = self._pid or await asyncio.wrap_future(self._pool.submit(os.getpid))
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(self._pool.submit(function, *arguments))

    def stop(self) -> None:
        for process in multiprocessing.active_children():
            if process.pid == self._pid:
                process.kill()
        self._pool.shutdown(wait=False)


class _Overran(BaseException):
    """Halts a job as Ctrl-C would, which spares its process: a new one takes a second to warm up."""


def _trial(seconds: float, function: Callable[..., T], *arguments: object) -> T:
    """Run a job for so much processor time. Loading a library is warming up, and starts the clock afresh."""
    began, modules = time.process_time(), len(sys.modules)

    def on_tick(*_: object) -> None:
        nonlocal began, modules
        if len(sys.modules) != modules:
            began, modules = time.process_time(), len(sys.modules)
        elif time.process_time() - began > seconds:
            _ignore_ticks()
            raise _Overran

    signal.signal(signal.SIGINT, on_tick)
    try:
        return function(*arguments)
    finally:
        _ignore_ticks()


def _ignore_ticks() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # with SIG_IGN, Python would complain of one under way


def _settle_in(niceness: int) -> None:
    # A service manager signals the whole group, and the bot wants its jobs finished first.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _ignore_ticks()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_tick_while_parent_lives, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


def _tick_while_parent_lives() -> None:
    if parent := multiprocessing.parent_process():
        while parent.is_alive():
            _thread.interrupt_main()  # a timer signal would do, but Windows has none
            parent.join(_TICK)
        os._exit(0)


def with_dice(seed: int, function: Callable[..., T], *arguments: object) -> T:
    """Call it with seeded dice for its last argument. Dice cannot be sent to a worker, but a seed can."""
    return function(*arguments, seeded_dice(seed))
