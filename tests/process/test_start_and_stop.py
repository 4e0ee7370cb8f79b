"""Starting, refusing to start, trouble on the bot's own side, and stopping."""

import socket
import time

import pytest
from sqlalchemy import delete, insert, update

from hauberk.client.upkeep import GRACE_SECONDS, PLAYS_WITHOUT_BOT
from hauberk.storage.migrate import open_database
from hauberk.storage.schema import log, records, servers, synced
from hauberk.storage.store import Store
from tests.process.play import ALWAYS_DEFERS, NEVER_DEFERS, blow, locked, start_fight, wounds
from tests.standin import until
from tests.standin.process import HAS_SIGTERM


@pytest.fixture
async def store(tmp_path):
    """The SQLite file that a bot launched in this folder uses."""
    async with open_database(f"sqlite:///{tmp_path / 'hauberk.db'}") as engine:
        yield Store(engine)


async def last_words(bot):
    assert await bot.exited() == 1
    assert "Traceback" not in bot.output and "hunter2" not in bot.output
    return bot.output


async def test_a_missing_or_mangled_token_is_explained(discord, tmp_path):
    missing, mangled = (discord.launch(tmp_path, DISCORD_TOKEN=token) for token in ("", "Bot hunter2"))
    assert "There is no DISCORD_TOKEN" in await last_words(missing)
    assert "stray character" in await last_words(mangled)
    assert not discord.requests


async def test_a_token_refused_at_login_is_explained_and_not_tried_again(discord, tmp_path):
    discord.fail("GET", "/users/@me", 401)
    assert "Reset Token" in await last_words(
        discord.launch(tmp_path, DISCORD_TOKEN="hunter2", LOG_LEVEL="DEBUG")
    )
    assert len(discord.requests) == 1


async def test_a_token_refused_by_the_gateway_is_explained(discord, tmp_path):
    bot = await discord.launch(tmp_path, DISCORD_TOKEN="hunter2", LOG_LEVEL="DEBUG").connected()
    await bot.connections[0].drop(4004)
    assert "Reset Token" in await last_words(bot)


async def test_a_database_out_of_reach_is_explained_without_its_password(discord, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://hauberk:hunter2@127.0.0.1:{deaf.getsockname()[1]}/hauberk"
        said = await last_words(discord.launch(tmp_path, DATABASE_URL=url, LOG_LEVEL="DEBUG"))
    assert "cannot be opened" in said or "needs an extra" in said
    assert not discord.requests


async def test_commands_are_synced_only_when_they_have_changed(discord, tmp_path, store):
    async def syncs_after_a_start():
        bot = await discord.launch(tmp_path).connected()
        assert "oauth2/authorize" in bot.output
        await bot.kill()
        return len(discord.sent("PUT", "/commands"))

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1
    await store.execute(update(synced).values(digest="of an older version's commands"))
    assert await syncs_after_a_start() == 2


@pytest.mark.skipif(not HAS_SIGTERM, reason="Windows has no SIGTERM")
async def test_sigterm_finishes_what_is_in_flight(discord, tmp_path, store):
    gm, latecomer = discord.guild().member("gm"), discord.guild().member("latecomer")
    bot = await discord.launch(tmp_path, ALWAYS_DEFERS).connected()
    await start_fight(gm)

    async def turned_away():
        return "restarting" in (await latecomer.slash("help")).text

    with locked(tmp_path):
        struck = await gm.slash("encounter damage", targets="Troll", amount="9000").send()
        await until(lambda: struck.deferred)
        bot.terminate()
        await until(turned_away)
    assert await bot.exited() == 0
    assert "Traceback" not in bot.output
    assert await wounds(store, gm) == [9_000]
    assert not (await struck.answered()).private
    assert "near death" in gm.channel.board.text


async def test_a_locked_database_and_a_damaged_record_are_refused_in_private(discord, tmp_path, store):
    gm, unlucky = discord.guild().member("gm"), discord.guild().member("unlucky")
    bot = await discord.launch(tmp_path).connected()
    await start_fight(gm)
    with locked(tmp_path):
        answer = await (struck := blow(gm))
    assert struck.deferred and answer.private and "locked" in answer.text
    assert "Traceback" not in bot.output

    damaged = {"server": unlucky.channel.guild.id, "kind": "combatant", "key": "1", "body": "{}"}
    await store.execute(insert(records).values(damaged))
    answer = await unlucky.slash("roll", dice="d6")
    assert answer.private and answer.text.startswith("Sorry")
    assert "Traceback" in bot.output and "ValidationError" in bot.output

    await blow(gm)
    assert await wounds(store, gm) == [1]


async def test_only_a_server_left_over_thirty_days_ago_is_erased(discord, tmp_path, store):
    ours = [discord.guild(shard=(0, 2)) for _ in range(5)]
    expired, recent, just_left, returned, in_outage = (guild.id for guild in ours)
    other_shard = discord.guild(shard=(1, 2)).id
    del discord.guilds[:3]
    ours[-1].available = False
    long_ago, lately = (int(time.time()) - GRACE_SECONDS + hours * 3_600 for hours in (-1, 1))
    before = dict.fromkeys((expired, returned, in_outage, other_shard, "local"), long_ago)
    for id_, left_at in (before | {recent: lately, just_left: None}).items():
        await store.execute(
            insert(servers).values(id=id_, version=1, left_at=left_at),
            insert(records).values(server=id_, kind="member", key="1", body='{"active": "1"}'),
        )

    async def erased():
        return expired not in await store.departures()

    bot = await discord.launch(tmp_path, NEVER_DEFERS, SHARD_COUNT="2", SHARD_IDS="0").connected()
    await until(erased)
    await until(lambda: f"Erased server {expired}, which removed the bot 30 days ago" in bot.output)
    after = await store.departures()
    assert after.pop(just_left) > lately
    assert after == {
        recent: lately,
        returned: None,
        in_outage: None,
        other_shard: long_ago,
        "local": long_ago,
    }
    assert not (await store.load(expired)).by_kind["member"]
    for id_ in (just_left, *after):
        assert (await store.load(id_)).by_kind["member"]


async def test_a_server_that_plays_without_the_bot_is_kept_however_long_it_pauses(discord, tmp_path, store):
    gms = playing, paused, unmarked, removed = [discord.guild().member("gm") for _ in range(4)]
    ids = {gm: gm.channel.guild.id for gm in gms}
    for guild in discord.guilds:
        guild.has_bot = False
    long_ago = int(time.time()) - 20 * GRACE_SECONDS
    await store.execute(insert(servers).values(id=ids[removed], version=1, left_at=long_ago))

    async def stand(*kept):
        return await store.departures() == {ids[gm]: PLAYS_WITHOUT_BOT for gm in kept}

    bot = await discord.launch(tmp_path, NEVER_DEFERS).connected()
    await until(stand)  # the first review is over
    for gm in (playing, paused, unmarked):
        await start_fight(gm)
    await until(lambda: stand(playing, paused, unmarked))
    await bot.stop()

    await store.execute(
        delete(log).filter_by(server=ids[paused]),  # so that nothing shows recent play
        update(servers).filter_by(id=ids[unmarked]).values(left_at=long_ago),
    )
    playing.channel.guild.has_bot = True
    await discord.launch(tmp_path, NEVER_DEFERS).connected()

    async def reviewed():
        kept = dict.fromkeys((ids[paused], ids[unmarked]), PLAYS_WITHOUT_BOT)
        return await store.departures() == kept | {ids[playing]: None}

    await until(reviewed)
    assert [await wounds(store, gm) for gm in (playing, paused, unmarked)] == [[0]] * 3


async def test_a_fight_ends_at_the_start_only_if_discord_says_its_channel_is_gone(discord, tmp_path, store):
    gm = discord.guild().member("gm", manager=True)
    archived, barred, troubled, deleted = gms = [gm.elsewhere(thread=not nth) for nth in range(4)]
    bot = await discord.launch(tmp_path, NEVER_DEFERS).connected()
    await deleted.slash("campaign create", name="Frost")
    for each in gms:
        await each.slash("encounter start")
    await bot.stop()
    assert len(await store.fights()) == 4

    del discord.channels[deleted.channel.id]
    discord.fail("GET", barred.channel.id, 403, 50001)
    discord.fail("GET", troubled.channel.id, 404, 0)
    bot = await discord.launch(tmp_path, NEVER_DEFERS).connected()

    async def ended():
        asked = all(discord.sent("GET", each.channel.id) for each in gms)
        return asked and len(await store.fights()) < 4

    await until(ended)
    await bot.stop()
    assert "Traceback" not in bot.output
    assert {channel for _, channel in await store.fights()} == {
        each.channel.id for each in (archived, barred, troubled)
    }
