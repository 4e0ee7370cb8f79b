"""However it is restarted, the bot keeps within Discord's 1,000 logins a day."""

import pytest
from discord import SessionStartLimits

from hauberk.client.run import login_delay
from tests.standin import until

DAY = 86_400


def delay(remaining, seconds_left, shards):
    limits = SessionStartLimits(
        total=1_000, remaining=remaining, reset_after=seconds_left * 1_000, max_concurrency=1
    )
    return login_delay(limits, shards)


@pytest.mark.parametrize(
    ("processes", "configured"),
    [([1], 1), ([8], 8), ([1, 3], 4), ([16] * 8, 128), ([40], 1)],  # the last leaves the count to Discord
)
def test_a_crash_loop_never_uses_up_the_days_logins(processes, configured):
    remaining, due = 1_000, [(0, shards) for shards in processes]
    while (start := min(due))[0] < DAY:
        due.remove(start)
        now, shards = start
        remaining -= shards
        assert remaining > 0
        due.append((now + 1 + delay(remaining, DAY - now, configured), shards))
    assert remaining < 500


def test_restarts_wait_for_nothing_until_half_are_gone_and_then_for_minutes():
    assert delay(501, DAY, 1) == 0
    assert delay(500, DAY, 1) == 216
    assert delay(100, 600, 1) == 600


async def test_the_bot_waits_even_with_a_new_database_and_can_be_stopped_meanwhile(discord, tmp_path):
    discord.gateway.logins_left = 501
    await (await discord.launch(tmp_path).connected()).kill()
    bot = discord.launch(tmp_path, DATABASE_URL=f"sqlite:///{tmp_path / 'new.db'}")
    await until(lambda: "logs in too often" in bot.output)
    await bot.stop()
    assert "Traceback" not in bot.output and not bot.connections


async def test_it_does_not_log_in_without_knowing_how_many_are_left(discord, tmp_path):
    discord.fail("GET", "/gateway/bot", 503)
    bot = discord.launch(tmp_path, SHARD_COUNT="1")
    assert await bot.exited() == 1
    assert "cannot be reached" in bot.output and not bot.connections
