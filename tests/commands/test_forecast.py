"""A forecast's batches, and its time."""

import pytest

from hauberk.cogs import odds as forecast
from hauberk_rules.analysis import forecast as batches
from hauberk_rules.dice import seeded_dice
from tests.play.world import NoProcesses


@pytest.fixture
async def even(table):
    table.runner.workers = NoProcesses()
    await table("/encounter start", "/encounter add Orc hp:5 side:party", "/encounter add Orc hp:5")
    return table


async def test_the_same_dice_give_the_same_forecast_however_short_the_batches(even, monkeypatch):
    texts = []
    for seconds in (60, 0):
        monkeypatch.setattr(batches, "_BATCH_SECONDS", seconds)
        even.dice.fallback = seeded_dice(7)
        texts.append((await even("/encounter forecast fights:60")).text)
    assert texts[0] == texts[1] and texts[0].startswith("Forecast from 60 fights\n")


async def test_a_close_fight_is_played_until_its_margin_is_two_points(even):
    assert "to win, ± 2.0\n" in (await even("/encounter forecast")).text


async def test_it_stops_when_its_time_is_up_and_says_so(even, monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(forecast, "SECONDS", 1e-9)
    assert "from 1 fight, all that there was time for" in (await even("/encounter forecast")).text
