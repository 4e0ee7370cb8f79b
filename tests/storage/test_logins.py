"""However it is restarted, the bot keeps within Discord's 1,000 logins a day."""

import pytest

from hauberk.storage.logins import Logins
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from tests.standin import StandIn, until
from tests.storage.rows import rows

HOUR = 3_600


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


async def logins_in_a_crash_loop(store, seconds, shard_count, shards):
    clock, made = Clock(), 0
    end = clock.now + seconds
    while True:
        logins = Logins(store, "hunter2", shards, clock)
        clock.now += 1 + await logins.wait()
        if clock.now > end:
            return made
        for _ in shards or range(shard_count):
            await logins.count(shard_count)
            made += 1


@pytest.mark.parametrize("processes", [[None], [[0], [1, 2, 3]]])
@pytest.mark.parametrize("shard_count", [4, 8])
async def test_a_crash_loop_is_held_to_thirty_logins_an_hour(store, database_url, shard_count, processes):
    running = sum(len(shards or range(shard_count)) for shards in processes)
    made = sum([await logins_in_a_crash_loop(store, 2 * HOUR, shard_count, each) for each in processes])
    assert 60 <= made * shard_count / running <= 60 + 10 + shard_count
    assert "hunter2" not in str(await rows(database_url))


async def test_a_few_restarts_wait_for_nothing_and_no_wait_is_long(store):
    logins = Logins(store, "hunter2", None, clock := Clock())
    for _ in range(10):
        await logins.count(1)
        assert await logins.wait() == 0
    for _ in range(20):
        await logins.count(1)
    clock.now -= 1_000 * HOUR
    assert await logins.wait() == 120
    assert await Logins(store, "another token", None, clock).wait() == 0


async def test_the_bot_counts_its_logins_and_waits_and_can_be_stopped_meanwhile(tmp_path):
    async with open_database(f"sqlite:///{tmp_path / 'hauberk.db'}") as engine, StandIn() as discord:
        logins = Logins(Store(engine), "hunter2", None, lambda: 1e12)  # so far ahead that nothing is paid off
        for _ in range(10):
            await logins.count(1)
        await (await discord.launch(tmp_path, DISCORD_TOKEN="hunter2").connected()).kill()
        asked = len(discord.requests)
        bot = discord.launch(tmp_path, DISCORD_TOKEN="hunter2")
        await until(lambda: "logs in too often" in bot.output)
        await bot.stop()
        assert "Traceback" not in bot.output
        assert (len(bot.connections), len(discord.requests)) == (1, asked)
