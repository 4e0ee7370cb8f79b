"""Large commands leave the event loop, larger ones are refused, and no fight gets stuck on that."""

import asyncio
import threading
import time

import pytest

from hauberk.campaign import transaction
from hauberk.dispatch import report
from hauberk.reply import private
from hauberk.views.narration import narrate
from hauberk_rules import limits, statblocks
from hauberk_rules.errors import Refusal
from tests.session import ScriptedSession

PAUSED = "as much as one command plays"
HYDRAS = f"/encounter add Hydra count:15 side:hydras hp:9999 damage:{'/'.join(['1d2'] * 20)}"
WITCHES = [
    "/encounter start",
    '/encounter add Witch count:3 side:coven hp:99 abilities:"hex (area, touch sustained): 1d1"',
    "/encounter add Ox count:9 hp:9999",
]


def on_the_loop():
    return threading.current_thread() is threading.main_thread()


@pytest.fixture
def small_budget(monkeypatch):
    return lambda events: monkeypatch.setattr(limits, "EVENTS_AT_ONCE", events)


@pytest.mark.parametrize("line", ["/attack Ox attacker:Hydras", "/auto all"])
async def test_many_events_are_told_away_from_the_event_loop(table, monkeypatch, line):
    monkeypatch.setattr(transaction, "_SECONDS_ON_THE_LOOP", 600)
    await table("/encounter start", HYDRAS, "/encounter add Ox hp:9999", "/encounter next")
    places = []
    monkeypatch.setattr(
        report, "narrate", lambda *given, **more: places.append(on_the_loop()) or narrate(*given, **more)
    )
    await table(line)
    assert set(places) == {False}
    await table("/save spell who:Ox")
    assert places[-1]


async def test_any_handler_that_rolls_for_long_moves_to_a_thread_and_can_still_read_the_log(table):
    await table("/roll 1d6")
    loop, rows = asyncio.get_running_loop(), table.runner.store.rows

    async def rows_on_the_loop(query, **values):
        assert asyncio.get_running_loop() is loop
        return await rows(query, **values)

    async def handler(at):
        while on_the_loop():
            at.dice(6)
        return private((await anext(at.log.latest())).command)

    table.runner.store.rows = rows_on_the_loop
    assert (await table.runner.play(table.caller, "/new", handler)).messages[0].text == "/roll"


async def test_scripted_and_seeded_dice_fall_alike_wherever_a_command_runs(store, monkeypatch):
    async def played(channel, most):
        monkeypatch.setattr(transaction, "_EVENTS_ON_THE_LOOP", most)
        monkeypatch.setattr(transaction, "_SECONDS_ON_THE_LOOP", 600)
        table = ScriptedSession(store)
        await table(f":in {channel}", "/encounter start", HYDRAS, "/encounter add Ox hp:9999")
        said = await table(":dice d20=20,1,20 d2=2", "/attack Ox attacker:Hydras")
        return said.text, (await table("/roll 9d1000")).text

    assert await played("loop", 10**9) == await played("thread", 200)


async def test_too_many_dice_are_refused_with_nothing_changed(table):
    steps = " and ".join(f"{letter * 2} 99d2+99d2+99d2+99d2 rounds" for letter in "abcdefgh")
    await table("/encounter start", f'/encounter add Imp count:160 abilities:"hex (area): {steps}"')
    assert "at most 500,000 dice" in await table.refuses("/cast hex who:Imp 1 targets:all")


async def test_too_many_events_are_refused_with_nothing_changed(table, small_budget):
    await table("/encounter start", HYDRAS, "/encounter add Ox hp:9999")
    small_budget(250)
    assert "at most 250 events" in await table.refuses("/attack Ox attacker:Hydras")


@pytest.mark.parametrize("auto", [False, True])
async def test_waiting_spells_pause_and_each_goes_off_once(table, small_budget, auto):
    await table(*WITCHES, ":dice d10=1,1,1" + ",10" * 9, "/encounter next")
    await table(*(f"/cast hex who:Witch {number} targets:Oxen" for number in (2, 3)))
    small_budget(5)
    said = await table("/cast hex who:Witch 1 targets:Oxen")
    while PAUSED not in said.text:
        said = await table("/encounter next")
    fight = await table.fight()
    assert (await table.who("Ox 1")).hp == 9998
    assert fight.encounter.slot.nth in fight.current.activity.spent, "the caster gains no second act"
    said = await table(f"/auto {fight.current.name}" if auto else "/encounter next")
    assert PAUSED in said.text
    await table("/encounter next")
    assert (await table.who("Ox 1")).hp == 9996


async def test_a_round_that_alone_is_over_the_budget_still_passes(table, small_budget):
    await table(
        "/encounter start",
        '/encounter add Imp count:9 hp:999 abilities:"blaze (area): 1d1 fire each round"',
        "/encounter next",
        "/cast blaze who:Imp 1 targets:all",
        "/encounter effect all dazed rounds:9 skip:true",
    )
    small_budget(5)
    for rounds in (1, 2):
        assert PAUSED in (await table("/encounter next")).text
        assert (await table.who("Imp 2")).hp == 999 - rounds


async def test_a_turn_on_auto_that_alone_is_over_the_budget_is_still_played(table, small_budget):
    await table("/rules set ruleset adnd", "/encounter start", HYDRAS, "/encounter add Ox hp:9999")
    await table("/encounter initiative Ox 99", "/encounter next")
    small_budget(5)
    for played, line in enumerate(["/auto Hydras", "/encounter next", "/encounter next"], 1):
        assert PAUSED in (await table(line)).text
        assert sum(one.activity.attacked for one in (await table.fight()).roster) == played


@pytest.mark.parametrize(
    "line",
    [
        "/bestiary add text:Imp: AC 2; HD 1",
        "/prepared add Den text:3 Orc",
        "/character sheet",
        "/data export",
    ],
)
async def test_no_slow_work_takes_the_default_threads(table, monkeypatch, line):
    await table("/character create Bran class:Bull hp:9 armor:hide")
    monkeypatch.setattr(asyncio, "to_thread", None)
    await table(line)


def test_a_line_of_dashes_takes_no_longer_than_one_of_letters():
    def seconds(text):
        began = time.process_time()
        with pytest.raises(Refusal):
            statblocks.read(text)
        return time.process_time() - began

    assert seconds("-" * 19_999) < 5 * seconds("a" * 19_999) + 0.05
