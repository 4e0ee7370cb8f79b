"""The sample fight, as a newcomer's terminal shows it."""

import re

import pytest
from rich.text import Text

from hauberk.terminal.play import demonstrate
from hauberk_rules.dice import seeded_dice

DICE = {"lowest": lambda sides: 1, "highest": lambda sides: sides, "mixed": seeded_dice(1)}


@pytest.fixture(params=DICE)
def play(request, table, capsys, monkeypatch):
    """Plays it, and returns the rows of a terminal of 80 columns."""
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    table.dice.fallback = DICE[request.param]

    async def rows():
        await demonstrate(table)
        return Text.from_ansi(capsys.readouterr().out).plain.splitlines()

    return rows


async def test_it_shows_a_pasted_troll_a_spell_and_armor_keeping_out_poison(play, table):
    told = " ".join(" ".join(await play()).split())
    assert "Applied: regenerates 3 unless fire, acid" in told
    assert "Wasp hits Bran for" in told
    assert "the chainmail keeps out the poison" in told
    assert "Vex casts fireball" in told
    assert re.search(r"fire damage.* 5d6 .* Troll (saves|fails to save) against spell", told)
    assert (await table.who("Troll")).status == "up"


async def test_it_fits_a_screen_and_leaves_the_move_that_it_suggests(play, table):
    rows = await play()
    assert len(rows) <= 40
    assert max(map(len, rows)) <= 80
    await table(":press Attack")
