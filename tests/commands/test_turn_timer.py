"""The turn timer, on a controlled clock. In `fight`, Bran is alice's and Tess is bob's."""

import asyncio

import pytest
from sqlalchemy import Engine, event

from hauberk.dispatch.timers import tick
from hauberk.storage import timers
from hauberk.storage.erasure import erase_server
from hauberk.storage.store import Store
from tests.session import ScriptedSession
from tests.storage.rows import rows

HOUR = 3_600


@pytest.fixture
def table(table):
    table.runner.clock = lambda: 1_800_000_000
    return table


@pytest.fixture
async def timed(fight):
    await fight("/rules set turn-timer 24h", "/rules set reroll-initiative off")
    return fight


async def silent(table, time):
    return not (await table(f":wait {time}")).public


async def test_it_reminds_once_at_half_time_and_then_passes_the_turn(timed):
    assert await silent(timed, "11h59m")
    reminder = await timed(":wait 1m")
    assert reminder.pings == ["@alice"] and "12 hours" in reminder.public and "Attack" in reminder.buttons
    assert await silent(timed, "11h59m")
    passed = await timed(":wait 1m")
    assert "Time is up for Bran" in passed.public and "Tess's turn" in passed.public
    assert passed.pings == ["@bob"] and "End turn" in passed.buttons


async def test_each_turn_has_the_whole_time_and_a_monsters_is_never_passed(timed):
    await timed(":wait 23h", ":as alice", "/encounter next")
    assert await silent(timed, "11h")
    assert (await timed(":wait 13h")).pings == ["@bob", "@gm"]
    assert await silent(timed, "100d")
    assert await timed.turn() == (1, "Raider")


async def test_a_gms_own_character_is_never_passed(timed):
    await timed(":wait 11h", "/encounter gm member:alice")
    assert await silent(timed, "100h")
    await timed("/encounter gm member:alice remove:true")
    assert await silent(timed, "11h")
    assert (await timed(":wait 1h")).pings == ["@alice"]


async def test_an_undone_pass_gives_the_whole_time_again(timed):
    await timed(":wait 24h", "/undo")
    assert await silent(timed, "11h")
    assert await timed.turn() == (1, "Bran")
    await timed(":wait 13h")
    assert await timed.turn() == (1, "Tess")


async def test_a_reminder_is_nothing_to_undo_or_read(timed):
    await timed("/encounter damage Tess 3")
    before = (await timed("/log")).text
    assert (await timed(":wait 12h", "/log")).text == before
    await timed("/undo")
    assert (await timed.who("Tess")).hp == 10


async def test_acting_or_talking_buys_no_time(timed):
    await timed(":wait 23h", ":as alice", "/say Wait for me", "/attack Raider end-turn:false", ":wait 1h")
    assert await timed.turn() == (1, "Tess")


async def test_after_a_whole_round_with_nobody_playing_it_waits_for_someone(timed):
    await timed("/encounter remove Raider")
    said = await timed(":wait 100d")
    assert said.public.count("Time is up") == 4 and said.public.count("timer waits") == 1
    assert await timed.turn() == (3, "Bran") and not await timers.running(timed.runner.store)
    await timed("/encounter add Grue hp:5 hidden:true", "/roll d20 secret:true")
    assert await silent(timed, "100d")
    await timed(":as bob", "/say Anyone?")
    assert await silent(timed, "11h")
    await timed(":wait 13h")
    assert await timed.turn() == (3, "Tess")


async def test_one_absent_player_never_stops_those_who_play(timed):
    await timed("/encounter remove Raider", ":as bob")
    for round_ in range(1, 5):
        await timed(":wait 24h")
        assert await timed.turn() == (round_, "Tess")
        await timed("/encounter next")


async def test_monsters_on_auto_play_on_after_a_pass_and_are_no_sign_of_life(timed):
    await timed("/auto who:foes target:Bran", ":dice d20=2,2")
    said = await timed(":wait 48h")
    assert "Raider" in said.public and await timed.turn() == (2, "Bran")
    assert "timer waits" in (await timed(":wait 100d")).public
    assert await timed.turn() == (3, "Bran")


async def test_in_open_order_one_on_auto_is_neither_reminded_nor_passed(timed):
    await timed("/rules set turn-order open", "/auto who:Tess")
    assert (await timed(":wait 12h")).pings == ["@alice"]
    passed = (await timed(":wait 12h")).public
    assert "Time is up for Bran, after" in passed and (await timed.who("Tess")).activity.attacked


async def test_secrets_leave_no_trace_in_when_it_goes_off(timed):
    await timed(":wait 11h")
    before = await timers.running(timed.runner.store)
    await timed("/encounter add Grue hp:5 hidden:true", "/encounter initiative Grue 8", "/undo")
    await timed("/encounter damage Grue 1", "/roll d20 secret:true")
    assert await timers.running(timed.runner.store) == before
    assert "Grue" not in (await timed(":wait 100h")).text


async def test_in_open_order_the_round_has_one_clock_for_all_who_have_yet_to_act(timed):
    await timed("/rules set turn-order open")
    assert (await timed(":wait 12h")).pings == ["@alice", "@bob"]
    assert "Time is up for Bran, Tess" in (await timed(":wait 12h")).public
    assert await timed.turn() == (1, "Raider")
    await timed("/encounter next", ":wait 6h", ":as alice", "/encounter next")
    assert (await timed(":wait 6h")).pings == ["@bob"]


async def test_in_open_order_the_clock_stops_for_the_gm(gathered):
    await gathered("/rules set turn-order open", "/rules set turn-timer 24h", ":dice d10=9,3,6")
    await gathered("/encounter next", ":wait 10h", ":as alice", "/encounter next")
    assert await gathered.turn() == (1, "Raider") and await silent(gathered, "100h")
    await gathered(":as gm", "/encounter next")
    assert await silent(gathered, "1h")
    assert (await gathered(":wait 1h")).pings == ["@bob"]


async def test_it_runs_in_a_created_campaigns_thread_and_goes_with_the_campaign(table, database_url):
    await table(":in frost", "/campaign create Frost gm:dana", ":as dana", "/rules set turn-timer 10m")
    await table(":in frost/attic", "/encounter start", "/encounter add Husk hp:9", ":as alice")
    await table("/character create Bran Bull 9", "/encounter join", ":as dana", ":dice d10=2,9")
    await table("/encounter next", ":in table")
    assert "In #frost/attic:\n⌛ Time is up for Bran" in (await table(":wait 10m")).public
    await table(":in frost/attic", "/undo", "/campaign gm member:alice")
    assert await silent(table, "1h")
    await table("/campaign delete confirm:true")
    assert not (await rows(database_url))["timers"]


@pytest.mark.parametrize(
    "line", ["/encounter end", "/rules set turn-timer off", "/data delete scope:server confirm:true", None]
)
async def test_it_leaves_nothing_behind(timed, database_url, line):
    await (timed(line) if line else timed.runner.store.execute(*erase_server("local")))
    assert not (await rows(database_url))["timers"]


@pytest.mark.parametrize("days_later", [10, -10])
async def test_it_outlives_a_restart_and_the_time_between_does_not_count(timed, store, days_later):
    await timed(":wait 13h")
    restarted = ScriptedSession(Store(store.engine))
    restarted.runner.clock = lambda: timed.runner.clock() + days_later * 24 * HOUR
    assert await silent(restarted, "10h59m")
    assert "Time is up" in (await restarted(":wait 1m")).public


async def test_two_processes_count_time_once_and_act_once(timed, store):
    hosts, heard = [timed.runner, ScriptedSession(Store(store.engine)).runner], []
    now = timed.runner.clock()

    async def hear(server, channel, message):
        heard.extend(message.pings)
        return True

    for runner in hosts:
        runner.clock = lambda: now
    now += 7 * HOUR
    for runner in hosts:
        await tick(runner, await timers.running(store), now - 7 * HOUR, hear)
    assert not heard
    for hours, pings in ((5, ["@alice"]), (12, ["@alice", "@bob"])):
        now, some = now + hours * HOUR, await timers.running(store)
        await asyncio.gather(*(tick(runner, some, now - hours * HOUR, hear) for runner in hosts))
        assert heard == pings


async def hours_pass(table, hours, announce):
    for _ in range(hours):
        since = table.runner.clock()
        table.runner.clock = lambda now=since + HOUR: now
        await tick(table.runner, await timers.running(table.runner.store), since, announce)


async def test_the_clock_stands_until_the_reminder_has_arrived(timed):
    async def lose(server, channel, message):
        return False

    await hours_pass(timed, 50, lose)
    assert await timed.turn() == (1, "Bran")
    assert (await timed(":wait 1m")).pings == ["@alice"]
    assert await silent(timed, "11h59m")
    assert "Time is up for Bran" in (await timed(":wait 1m")).public


async def test_a_reminder_that_a_crash_cut_off_is_sent_after_the_restart(timed, store):
    async def die(server, channel, message):
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await hours_pass(timed, 12, die)
    restarted = ScriptedSession(Store(store.engine))
    said = await restarted(":wait 12h")
    assert said.pings == ["@alice"] and "Time is up" not in said.public


async def test_in_open_order_everyone_must_have_been_reminded(timed):
    async def reach_alice(server, channel, message):
        return message.pings == ("@alice",)

    await timed("/rules set turn-order open")
    await hours_pass(timed, 30, reach_alice)
    assert await timed.turn() == (1, "Bran")


async def test_a_turn_taken_at_the_last_moment_costs_the_next_player_nothing(timed, store):
    await timed(":wait 23h")
    some, now = await timers.running(store), timed.runner.clock()
    await timed(":as alice", "/encounter next")
    timed.runner.clock = lambda: now + HOUR
    await tick(timed.runner, some, now, None)
    assert await timed.turn() == (1, "Tess") and await silent(timed, "11h")


async def test_a_fight_without_it_pays_nothing(fight):
    statements, woken = [], []
    fight.runner.on_timed = lambda: woken.append(True)

    def note(connection, cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await fight("/attack Raider", "/encounter next")
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert statements and not woken and not any("timers" in each for each in statements)


@pytest.mark.parametrize(("typed", "half"), [("10m", "5m"), ("1h30m", "45m"), ("2 Days", "24h")])
async def test_times_are_read_as_people_type_them(fight, typed, half):
    await fight(f"/rules set rule:turn-timer value:{typed}")
    assert (await fight(f":wait {half}")).pings == ["@alice"]


@pytest.mark.parametrize("typed", ["24", "on", "30s", "31d", "1.5h", "-1h", "2 months"])
async def test_other_times_are_refused(table, typed):
    assert "such as 10m" in await table.refuses(f"/rules set rule:turn-timer value:{typed}")
