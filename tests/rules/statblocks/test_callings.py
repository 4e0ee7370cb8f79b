"""Characters with a class and level."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import read


def npc(text):
    (reading,) = read(text)
    return reading.monster


@pytest.mark.parametrize(
    ("text", "character_class", "level", "thac0"),
    [
        ("Orl: AC 3; F6; hp 39", "fighter", 6, 15),
        ("Orl: AC 3; Duelist (F6); hp 39", "fighter", 6, 15),
        ("Orl: AC 3; HD F6; THAC0 12", "fighter", 6, 12),
        ("Orl, hm W8: AC 9; hp 19", "mage", 8, 18),
        ("Orl, W(N)8: AC 9; hp 19", "mage", 8, 18),
        ("Orl (AC 9, MV 12, M-U 4, hp 9)", "mage", 4, 19),
        ("Orl, 4th level Magic User: AC 9; hp 9", "mage", 4, 19),
        ("Orl (5th-level half-elf thief): AC 7; hp 15", "thief", 5, 18),
        ("Acolytes: AC 5; Level 4 Clerics; hp 16", "cleric", 4, 18),
        ("Orl\nClass: Druid\nLevel: 7\nAC: 7\nhp: 30", "druid", 7, 16),
        ("Orl, a fourth-level fighter: AC 4; hp 25", "fighter", 4, 17),
        ("Orl, Pal 9: AC 0; HD 9", "paladin", 9, 12),
    ],
)
def test_a_class_gives_the_thac0(text, character_class, level, thac0):
    orl = npc(text)
    assert (orl.character_class, orl.level, orl.hd, orl.thac0) == (character_class, level, str(level), thac0)


@pytest.mark.parametrize(
    "fields",
    [
        "hp 9; Save F2",
        "hp 9; SA casts as a 5th-level mage",
        "hp 9. It serves a 5th-level mage.",
        "HD 6; MV 12, Cl 6",
        "HD 2; C5",
        "hp 9; I 12, W 9, C 14",
        "0-level; hp 3",
    ],
)
def test_what_is_not_its_own_class(fields):
    assert npc(f"Grue: AC 5; {fields}").character_class is None


def test_a_rooms_key_is_no_class():
    assert npc("B4 Guards: AC 5; hp 4").character_class is None


@pytest.mark.parametrize("classes", ["T5/F4", "thief/fighter 5/4"])
def test_of_several_classes_the_best_in_a_fight_is_used_and_named(classes):
    (reading,) = read(f"Orl: AC 5; {classes}; hp 22; Dmg 1d8")
    assert (reading.monster.character_class, reading.monster.level, reading.monster.thac0) == (
        "fighter",
        4,
        17,
    )
    assert reading.assumed == (f"“{classes}” has several classes; read as a level 4 fighter",)


@pytest.mark.parametrize(("rank", "hp"), [("F3", "3d10"), ("F11", "9d10+6"), ("MU12", "10d4+2")])
def test_hit_points_are_rolled_as_the_class_rolls_them(rank, hp):
    assert npc(f"Orl, {rank}: AC 5; Dmg 1d8").hp == hp


@pytest.mark.parametrize(
    ("rate", "blows", "extra"), [("1", 1, False), ("3/2", 1, True), ("2/1", 2, False), ("5/2", 2, True)]
)
def test_rates_of_attack(rate, blows, extra):
    rolled, armed = (npc(f"Orl: AC 1; F9; hp 60; #AT {rate}; Dmg {it}") for it in ("1d8+3", "long sword"))
    assert (len(rolled.attacks), rolled.extra_blow) == (armed.swings, armed.extra_blow) == (blows, extra)


def test_a_level_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="level must be from 1 to 40"):
        read("Orl: AC 1; F41; hp 60")
