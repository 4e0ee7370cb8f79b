"""What the bot does unasked: running turn timers, and clearing up after deleted channels and servers."""

import asyncio
import logging
import time

import discord

from hauberk.campaign.context import Context
from hauberk.campaign.transaction import CommandRunner
from hauberk.client.delivery import is_member
from hauberk.client.messages import NETWORK_FAILURES
from hauberk.commands.cog import log_privately
from hauberk.dispatch.timers import Announce, tick
from hauberk.reply import Caller, Message, NewEntry, Reply
from hauberk.storage import timers
from hauberk.storage.engine import FAILURES, cause
from hauberk.storage.erasure import erase_server
from hauberk.storage.log import last_played
from hauberk.storage.store import Store
from hauberk_rules.model import replace

TICK_SECONDS = 10
LONGEST_GAP = 3 * TICK_SECONDS  # any longer, and the machine was asleep or the database away

log = logging.getLogger(__name__)


class Timekeeper:
    """Keeps time for the turn timers of this process's servers. While none runs, nothing here does."""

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
                await asyncio.sleep(TICK_SECONDS)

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


# Deleted channels, and servers that removed the bot a month ago

UNKNOWN_CHANNEL = 10003

_DAY = 24 * 3_600
GRACE_SECONDS = 30 * _DAY
# Stored in place of the time that the bot left. Discord never lists a server that has the commands alone,
# nor says when it removes them, so there a long silence may be only a pause, and nothing is erased.
PLAYS_WITHOUT_BOT = 0


async def abandon_channel(runner: CommandRunner, server: str, channel: str) -> None:
    """End any fight in a channel that is gone, or in its threads, clear their loot, and unbind it."""

    async def end(ctx: Context) -> Reply:
        ctx.records.end_fight(ctx.caller.channel)
        text = "The channel was deleted, which ends its fight."
        return Reply((Message(text),), NewEntry(text, text))

    async def clear_loot(ctx: Context) -> Reply:
        for records in ctx.server.campaigns.values():
            for key in [key for key, pile in records.loot.items() if channel in (key, pile.parent)]:
                del records.loot[key]
        return log_privately("The channel was deleted, and its loot with it.", undoable=False)

    async def unbind(ctx: Context) -> Reply:
        ctx.server.bind(channel, None)
        return log_privately("The channel was deleted.", undoable=False)

    nobody = Caller(server=server, channel=channel, member="", name="")
    for fight in await runner.fights_in(server, channel):
        await runner.play(replace(nobody, channel=fight.channel, parent=fight.parent), "/encounter end", end)
    if await runner.has_loot(server, channel):
        await runner.play(nobody, "/loot show", clear_loot)
    if channel in (await runner.snapshot(nobody)).records.directory.channels:
        await runner.play(nobody, "/campaign bind", unbind)


async def catch_up(client: discord.Client, runner: CommandRunner) -> None:
    """Abandon the fights whose channels were deleted while the bot was offline."""
    for server, channel in await runner.store.fights():
        guild = client.get_guild(int(server)) if (server + channel).isdecimal() else None  # or the terminal's
        if not guild or guild.unavailable or guild.get_channel_or_thread(int(channel)):
            continue
        try:  # an archived thread is not listed either, so only Discord's word counts
            await client.fetch_channel(int(channel))
        except NETWORK_FAILURES as error:
            if isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
                await abandon_channel(runner, server, channel)


async def note_playing(store: Store, server: str) -> None:
    """Note that a server plays, though the bot is no member of it."""
    try:
        await store.mark_departure([server], PLAYS_WITHOUT_BOT)
    except FAILURES as error:
        log.warning("Server %s could not be marked as playing: %s", server, cause(error))


async def review_servers(client: discord.AutoShardedClient, store: Store) -> None:
    """Compare the servers stored with those that Discord lists, which includes any in an outage."""
    now, shards, count = int(time.time()), client.shards.keys(), client.shard_count or 1
    stored = await store.departures()
    # The terminal's server has a name for an id, and other shards' servers are not ours to judge.
    ours = {
        id_: left for id_, left in stored.items() if id_.isdecimal() and (int(id_) >> 22) % count in shards
    }
    gone = {id_ for id_ in ours if not is_member(client, id_)}
    back = [id_ for id_, left in ours.items() if left is not None and id_ not in gone]
    await store.mark_departure(back, None)
    await store.mark_departure([id_ for id_ in gone if ours[id_] is None], now)
    for id_ in gone:
        left = ours[id_]
        if left is None or left == PLAYS_WITHOUT_BOT or now - left <= GRACE_SECONDS:
            continue
        if await last_played(store, id_) >= left:
            await note_playing(store, id_)
        else:
            await store.execute(*erase_server(id_))
            log.warning("Erased server %s, which removed the bot %d days ago", id_, (now - left) // _DAY)
