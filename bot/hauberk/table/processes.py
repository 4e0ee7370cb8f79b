"""One worker process: how it starts and stops, and how a job in it is kept short."""

import _thread
import inspect
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from types import FrameType
from typing import TypeVar

T = TypeVar("T")

_MOST_MEMORY = 2 * 1024**3
_TICK = 0.05  # seconds between looks at a short job's clock


class Worker:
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


class NotShort(BaseException):
    """Halts a job as Ctrl-C would, which spares its process: a new one takes a second to warm up."""


def trial(seconds: float, job: Callable[..., T], *arguments: object) -> T:
    """Run a job for so much processor time. Imports are neither counted nor broken off."""
    own, last = inspect.currentframe(), time.process_time()

    def on_tick(_signal: int, frame: FrameType | None) -> None:
        nonlocal seconds, last
        stack = [each for each, _line in traceback.walk_stack(frame)]
        before, last = last, time.process_time()
        if own in stack and "<module>" not in (each.f_code.co_name for each in stack[: stack.index(own)]):
            seconds -= last - before
            if seconds < 0:
                raise NotShort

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
