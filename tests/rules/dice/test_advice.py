"""A refusal's advice, followed to the letter, gives the roll that was wished for."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hauberk_rules.dice import DiceError, parse, roll
from hauberk_rules.dice.tree import bounds


def advised(text):
    with pytest.raises(DiceError) as refusal:
        parse(text)
    advice = str(refusal.value).partition("”: ")[2]
    return re.search(r"(?:[Ww]rite|[Rr]oll|as dice:|as in) (\S*\d.*?)(?:\.$|\. | with | in place)", advice)[1]


@pytest.mark.parametrize(
    ("text", "sides", "wish"),
    [
        ("4d6-L", (6, 6, 6, 6), lambda *dice: sum(dice) - min(dice)),
        ("2d20 - H + 5", (20, 20), lambda *dice: min(dice) + 5),
        ("{1d8,1d6}kh1", (8, 6), max),
        ("{2d4+1, d8}kl1+2", (4, 4, 8), lambda a, b, c: min(a + b + 1, c) + 2),
        ("(d8,d6,d4)kh1", (8, 6, 4), max),
        ("1d20+5 t6", (20,), lambda die: die + 5 >= 6),
        ("(2d6)t7", (6, 6), lambda a, b: a + b >= 7),
        ("3d10 tl6", (10, 10, 10), lambda *dice: sum(die <= 6 for die in dice)),
        ("1d6-2 min 1", (6,), lambda die: max(die - 2, 1)),
        ("2d6+1 (maximum of 10)", (6, 6), lambda a, b: min(a + b + 1, 10)),
        ("1d6/2 round up", (6,), lambda die: [1, 1, 2, 2, 3, 3][die - 1]),
        ("1d20 adv1", (20, 20), max),
        ("1d20 dis", (20, 20), min),
        ("d20 vs 15", (20,), lambda die: die >= 15),
        ("4d6 drop lowest", (6, 6, 6, 6), lambda *dice: sum(dice) - min(dice)),
        ("2W6 + w4", (6, 6, 4), lambda *dice: sum(dice)),
        ("2д6+1", (6, 6), lambda a, b: a + b + 1),
        ("3#d20+5", (20,), lambda die: die + 5),
        ("repeat(2d6, 3)", (6, 6), lambda a, b: a + b),
        ("2–12 goblins", (6, 6), lambda a, b: a + b),
    ],
)
def test_the_advised_roll_is_the_wish_however_the_dice_fall(text, sides, wish):
    notation = advised(text).removesuffix(", or d20<=15 to roll under")
    for faces in product(*(range(1, each + 1) for each in sides)):
        fall = iter(zip(sides, faces, strict=True))
        assert roll(notation, lambda die, fall=fall: dict([next(fall)])[die]).total == wish(*faces)
        assert not list(fall)


@pytest.mark.parametrize(("text", "faces", "total"), [("1d6 ie5", [5, 6, 4], 15), ("1d6 ir2", [2, 1, 3], 3)])
def test_advice_to_roll_again_covers_the_faces_that_were_meant(text, faces, total):
    fall = iter(faces)
    assert roll(advised(text), lambda _: next(fall)).total == total


@pytest.mark.parametrize("text", ["3#d20+5", "3 4d6kh3", "repeat(2d6, 3)"])
def test_a_repeat_keeps_its_number(text):
    with pytest.raises(DiceError, match="with times:3"):
        parse(text)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 99), st.integers(1, 900))
def test_the_dice_for_a_range_have_that_range(least, span):
    assert bounds(parse(advised(f"{least}-{least + span}")).tree) == (least, least + span)


@pytest.mark.parametrize("times", ["x100", " × 100"])
def test_the_dice_for_a_range_can_be_multiplied_in_its_place(times):
    assert bounds(parse(advised(f"3-10{times}") + times).tree) == (300, 1_000)
