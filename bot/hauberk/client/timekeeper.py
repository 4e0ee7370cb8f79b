"""Keeping time for the turn timers of this process's servers. While none runs, nothing here does."""

import asyncio
import logging

import discord

from hauberk.campaign.transaction import CommandRunner
from hauberk.client.permissions import is_member
from hauberk.dispatch.timers import Announce, tick
from hauberk.storage import timers
from hauberk.storage.engine import FAILURES, cause

PAUSE = 10  # seconds between ticks
LONGEST_GAP = 3 * PAUSE  # any longer, and the machine was asleep or the database away

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, client: discord.AutoShardedClient, runner: CommandRunner, announce: Announce) -> None:
        self._client, self._runner, self._announce = client, runner, announce
        self._task: asyncio.Task[None] | None = None
        self._wanted = False
        self._ticking = asyncio.Lock()

    def wake(self) -> None:
        """A timer may be running."""
        self._wanted = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_time())

    async def close(self) -> None:
        """A tick under way is seen through, so that no turn is passed and left untold."""
        async with self._ticking:
            if self._task:
                self._task.cancel()

    async def _keep_time(self) -> None:
        last = self._runner.clock()
        while self._wanted:
            self._wanted, now = False, self._runner.clock()
            try:
                async with self._ticking:
                    await self._tick(max(last, now - LONGEST_GAP))
            except FAILURES as error:
                log.warning("The turn timers could not use the database: %s", cause(error))
                self._wanted = True
            last = now
            if self._wanted:
                await asyncio.sleep(PAUSE)

    async def _tick(self, since: float) -> None:
        running = await timers.running(self._runner.store)
        # The terminal's server has a name for an id.
        ours = [it for it in running if it.guild.isdecimal() and is_member(self._client, it.guild)]
        self._wanted |= bool(ours)
        await tick(self._runner, [it for it in ours if self._hears(it.guild)], since, self._announce)

    def _hears(self, server: str) -> bool:
        guild = self._client.get_guild(int(server))
        if guild is None or guild.unavailable:
            return False
        shard = self._client.get_shard(guild.shard_id)
        return not (shard and shard.is_closed())
