"""Worker processes, so that heavy work never slows a fight, nor one server's another's."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from hauberk.table.caller import Caller
from hauberk.table.lanes import Lane
from hauberk.table.processes import NotShort, trial
from hauberk_rules.errors import Refusal

T = TypeVar("T")


class Workers:
    """One process for short jobs and two for long ones, each started when first needed."""

    def __init__(self, *, short: float = 0.75, seconds: float = 30, share: int = 6, queue: int = 30) -> None:
        self._short_seconds = short
        self._short = Lane(1, 5, seconds, share, queue)
        self._long = Lane(2, 19, seconds, share, queue)
        self._members: set[str] = set()  # each has one calculation running or waiting

    async def run(self, caller: Caller, job: Callable[..., T], *arguments: object, long: bool = False) -> T:
        """Run a job that changes nothing, since one that proves long is begun again among the long ones.

        `long` spares it that trial. Set it if the job may linger in native code, which cannot be halted.
        """
        if not long:
            with self._queued(caller, self._short), suppress(NotShort):
                return await self._short.run(caller.server, trial, self._short_seconds, job, *arguments)
        with self._queued(caller, self._long):
            return await self._long.run(caller.server, job, *arguments)

    async def share_out(
        self, caller: Caller, jobs: Iterator[Callable[[], T]], take: Callable[[T], None]
    ) -> None:
        """Run many small jobs, on both long workers while nobody else wants the second.

        A job that proves long on the second, or fails there, is dropped, and the rest are left to the first.
        """

        async def help_out() -> None:
            with suppress(NotShort, Refusal):
                for job in jobs:
                    take(await self._long.run(caller.server, trial, self._short_seconds, job, spare=True))

        with self._queued(caller, self._long):
            helping = asyncio.create_task(help_out())
            try:
                for job in jobs:
                    take(await self._long.run(caller.server, job))
                await helping
            finally:
                helping.cancel()

    def close(self) -> None:
        self._short.close()
        self._long.close()

    @contextmanager
    def _queued(self, caller: Caller, lane: Lane) -> Iterator[None]:
        if caller.member in self._members:
            raise Refusal("Your last calculation is still running. Try again when it has answered.")
        with lane.place(caller.server):
            self._members.add(caller.member)
            try:
                yield
            finally:
                self._members.discard(caller.member)
