"""Kills, and more than one process on a database. These run on PostgreSQL too."""

import asyncio
import random

from hauberk.storage.log import entry_for
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from tests.process.play import blow, start_fight, wounds

KILLS = 4


async def test_kills_under_load_lose_nothing_answered_and_leave_nothing_half_done(
    discord, tmp_path, database_url, store
):
    sent = {discord.guild().member("gm"): [] for _ in range(6)}

    async def keep_striking(gm):
        for _ in range(100):
            sent[gm].append(struck := blow(gm))
            await struck

    bot = await discord.launch(tmp_path, DATABASE_URL=database_url).connected()
    for gm, blows in sent.items():
        await start_fight(gm, count=3)
        blows.append(blow(gm))
        await blows[0]

    for _ in range(KILLS):
        load = [asyncio.create_task(keep_striking(gm)) for gm in [*sent, *sent]]
        await asyncio.sleep(random.uniform(0.05, 0.3))
        await bot.kill()
        for task in load:
            task.cancel()

        bot = await discord.launch(tmp_path, DATABASE_URL=database_url).connected()
        for gm, blows in sent.items():
            stored = {struck for struck in blows if await entry_for(store, struck.id)}
            unanswered = [struck for struck in blows if not struck.answer.done()]
            assert stored >= {*blows} - {*unanswered}
            assert await wounds(store, gm) == [len(stored)] * 3
            # Delivered again, each counts once, whether or not it was stored or answered before.
            for struck in (blows[0], *unanswered):
                await struck
            await gm.slash("encounter status")
            assert await wounds(store, gm) == [len(blows)] * 3


async def test_processes_that_start_together_on_one_database_lose_no_update(discord, tmp_path, database_url):
    gm = discord.guild().member("gm")
    bots = [discord.launch(tmp_path, DATABASE_URL=database_url) for _ in range(3)]
    for bot in bots:
        await bot.connected()
    await start_fight(gm)
    await asyncio.gather(*(blow(gm.through(bot)) for bot in bots * 30))

    heard_by_all = blow(gm)
    for bot in bots:
        await heard_by_all.send(bot)
    for bot in bots:
        await gm.through(bot).slash("encounter status")
    async with open_database(database_url) as engine:
        assert await wounds(Store(engine), gm) == [91]
    assert sum("Running upgrade" in bot.output and "-> 0001" in bot.output for bot in bots) == 1


async def test_two_shards_serve_their_own_servers_and_sync_once(discord, tmp_path, database_url):
    gms = [discord.guild(shard=(number, 2)).member("gm") for number in (0, 1)]
    bots = [
        discord.launch(tmp_path, DATABASE_URL=database_url, SHARD_COUNT="2", SHARD_IDS=id_) for id_ in "01"
    ]
    for number, bot in enumerate(bots):
        await bot.connected()
        assert [connection.shard for connection in bot.connections] == [[number, 2]]
    await asyncio.gather(*map(start_fight, gms))
    await asyncio.gather(*map(blow, gms * 25))

    await asyncio.gather(*(bot.stop() for bot in bots))
    assert len(discord.sent("PUT", "/commands")) == 1
    async with open_database(database_url) as engine:
        assert [await wounds(Store(engine), gm) for gm in gms] == [[25], [25]]
