"""Worker processes, so that heavy work never slows a fight, nor one server's another's."""

import _thread
import asyncio
import inspect
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from types import FrameType
from typing import TypeVar

from cachetools import TTLCache

from hauberk.table.caller import Caller
from hauberk_rules.errors import Refusal

T = TypeVar("T")

_MOST_MEMORY = 2 * 1024**3
_TICK = 0.05  # seconds between looks at a short job's clock
_REMEMBERED = 600  # seconds of rest after which a server's past work no longer counts against it


class Workers:
    """One process for short jobs and two for long ones, each started when first needed."""

    def __init__(self, *, short: float = 0.75, seconds: float = 30, share: int = 6, queue: int = 30) -> None:
        self._short_seconds = short
        self._short = _Lane(1, 5, seconds, share, queue)
        self._long = _Lane(2, 19, seconds, share, queue)
        self._members: set[str] = set()  # each has one job running or waiting

    async def run(self, caller: Caller, job: Callable[..., T], *arguments: object, long: bool = False) -> T:
        """Run a job that changes nothing, since one that proves long is begun again among the long ones.

        `long` spares it that trial. Set it if the job may linger in native code, which cannot be halted.
        """
        if caller.member in self._members:
            raise Refusal("Your last calculation is still running. Try again when it has answered.")
        self._members.add(caller.member)
        try:
            if not long:
                with suppress(_NotShort):
                    return await self._short.run(caller.server, _trial, self._short_seconds, job, *arguments)
            return await self._long.run(caller.server, job, *arguments)
        finally:
            self._members.discard(caller.member)

    def close(self) -> None:
        self._short.close()
        self._long.close()


class _Lane:
    """A queue in which a server holds one process at most, and the one that has had least goes first."""

    def __init__(self, processes: int, niceness: int, seconds: float, share: int, queue: int) -> None:
        self._processes, self._niceness, self._seconds = processes, niceness, seconds
        self._share, self._most = share, queue
        self._idle: list[_Worker] = []
        self._jobs: dict[asyncio.Future[None], str] = {}  # each job's turn, done once it runs, and its server
        self._spent: TTLCache[str, float] = TTLCache(10_000, _REMEMBERED)

    async def run(self, server: str, job: Callable[..., T], *arguments: object) -> T:
        async with self._turn(server):
            worker = self._idle.pop() if self._idle else await asyncio.to_thread(_Worker, self._niceness)
            try:
                async with asyncio.timeout(self._seconds):
                    result = await asyncio.wrap_future(worker.pool.submit(job, *arguments))
            except (Refusal, _NotShort):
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
    async def _turn(self, server: str) -> AsyncIterator[None]:
        if list(self._jobs.values()).count(server) >= self._share:
            raise Refusal(f"This server has {self._share} calculations under way. Try again in a minute.")
        if len(self._jobs) >= self._most:
            raise Refusal(f"{self._most} calculations are already under way. Try again in a minute.")
        turn: asyncio.Future[None] = asyncio.Future()
        self._jobs[turn], began = server, None
        try:
            self._admit()
            await turn
            began = time.perf_counter()
            yield
        finally:
            if began is not None:
                self._spent[server] = self._spent.get(server, 0) + time.perf_counter() - began
            del self._jobs[turn]
            self._admit()

    def _admit(self) -> None:
        running = {server for turn, server in self._jobs.items() if turn.done()}
        for turn, server in sorted(self._jobs.items(), key=lambda job: self._spent.get(job[1], 0)):
            if server not in running and len(running) < self._processes:
                running.add(server)
                turn.set_result(None)


class _Worker:
    """A pool of one, since a larger pool cannot stop one job without failing the others."""

    def __init__(self, niceness: int) -> None:
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in, (niceness,))
        self._pid = self.pool.submit(os.getpid).result()

    def stop(self) -> None:
        for process in multiprocessing.active_children():
            if process.pid == self._pid:
                process.kill()
        self.pool.shutdown(wait=False)


# The rest runs in the worker.


class _NotShort(BaseException):
    """Halts a job as Ctrl-C would, which spares its process: a new one takes a second to warm up."""


def _trial(seconds: float, job: Callable[..., T], *arguments: object) -> T:
    """Run a job for so much processor time. Imports are neither counted nor broken off."""
    trial, last = inspect.currentframe(), time.process_time()

    def on_tick(_signal: int, frame: FrameType | None) -> None:
        nonlocal seconds, last
        stack = [each for each, _line in traceback.walk_stack(frame)]
        before, last = last, time.process_time()
        if trial in stack and "<module>" not in (each.f_code.co_name for each in stack[: stack.index(trial)]):
            seconds -= last - before
            if seconds < 0:
                raise _NotShort

    signal.signal(signal.SIGINT, on_tick)
    return job(*arguments)


def _settle_in(niceness: int) -> None:
    # A service manager signals the whole group, and the bot wants its jobs finished first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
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
