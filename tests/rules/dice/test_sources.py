import os
import subprocess
import sys
from array import array
from collections import deque

import pytest

from hauberk_rules import Refusal
from hauberk_rules.dice import ScriptedDice, seeded_dice, sources, system_dice


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("dice", [system_dice, seeded_dice(1)], ids=["system", "seeded"])
def test_dice_show_every_face_and_no_other(dice):
    assert {dice(6) for _ in range(3_000)} == {1, 2, 3, 4, 5, 6}


def test_system_dice_pass_over_words_that_would_bias_them(monkeypatch):
    last_fair = 2**32 - 5  # 2**32 is 4 more than a multiple of 6
    monkeypatch.setattr(sources, "_words", [])
    monkeypatch.setattr(os, "urandom", lambda size: array("I", [last_fair, last_fair + 1]).tobytes())
    assert system_dice(6) == 6


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_rolls_its_own_dice():
    parent, child = python(
        "import os; from hauberk_rules import roll\n"
        "roll('d6'); pid = os.fork(); os.write(1, f\"{roll('9d1000000')}\\n\".encode()); pid and os.wait()"
    ).splitlines()
    assert parent != child


def test_rolling_loads_nothing_heavy():
    loaded = python("import sys, hauberk_rules; hauberk_rules.roll('d6'); print(*sys.modules)").split()
    assert not {"hauberk_rules.analysis", "discord", "sqlalchemy"} & set(loaded)


def test_a_seed_decides_the_rolls():
    first, again, other = ([*map(seeded_dice(seed), [20] * 10)] for seed in (1, 1, 2))
    assert first == again != other


def test_a_script_is_followed_and_then_the_fallback():
    dice = ScriptedDice(fallback=lambda sides: 1)
    dice.load("d6=2")
    dice.load("d20=15, 3 D%=100")
    assert [dice(20), dice(100), dice(100), dice(6)] == [15, 100, 1, 1]
    assert dice.waiting == {20: deque([3])}


def test_without_a_fallback_an_unscripted_die_is_an_error():
    with pytest.raises(LookupError, match="d8"):
        ScriptedDice()(8)


@pytest.mark.parametrize(
    "script", ["d6=7", "d6=0", "d0=1", "d6", "d6=", "d8=1 six", "d6=" + "1" * 5_000], ids=len
)
def test_a_bad_script_leaves_the_old_one(script):
    dice = ScriptedDice()
    dice.load("d4=2")
    with pytest.raises(Refusal):
        dice.load(script)
    assert dice.waiting == {4: deque([2])}
