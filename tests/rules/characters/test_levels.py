"""What a level costs, what it brings, and what a drain takes."""

import pytest

from hauberk_rules.characters.create import new_character
from hauberk_rules.characters.levels import gain_level, is_due, lose_level, written_level
from hauberk_rules.house import House
from hauberk_rules.rulesets import RULESETS

ADND = RULESETS["adnd"](House())


def made(character_class, level, rules=ADND, **figures):
    figures = {"name": "Ash", "hp": 24, "character_class": character_class, "level": level, **figures}
    return new_character(rules, "1", "@alice", figures)


@pytest.mark.parametrize(
    ("character_class", "level", "xp"),
    [
        ("fighter", "9", 250_000), ("fighter", "20", 3_000_000), ("ranger", "2", 2_250),
        ("paladin", "20", 3_600_000), ("cleric", "6", 27_500), ("cleric", "20", 2_700_000),
        ("druid", "15", 3_000_000), ("druid", "20", 5_500_000), ("bard", "20", 2_200_000),
        ("mage", "11", 375_000), ("illusionist", "20", 3_750_000), ("fighter/mage", "4/3", 16_000),
    ],
)  # fmt: skip
def test_a_new_character_has_the_least_for_its_level(character_class, level, xp):
    who = made(character_class, level)
    assert who.xp == xp and not is_due(ADND, who)


def test_a_caste_advances_as_its_class():
    hiveworld = RULESETS["hiveworld"](House())
    assert [made(caste, "2", hiveworld).xp for caste in ("Miner", "Terry", "Touched")] == [2000, 1250, 2500]


@pytest.mark.parametrize(("character_class", "level"), [("hireling", "0"), ("war dog", "2"), ("mage", "40")])
def test_no_level_comes_due_to_some(character_class, level):
    assert not is_due(ADND, made(character_class, level, xp=99_000_000))


@pytest.mark.parametrize(
    ("character_class", "level", "con", "die", "after", "gain"),
    [
        ("fighter", "1", 18, 6, "2", 10), ("cleric", "1", 18, 6, "2", 8), ("mage", "1", 3, 1, "2", 1),
        ("fighter", "9", 18, 6, "10", 3), ("thief", "9", 10, 6, "10", 6), ("thief", "1", 21, 1, "2", 5),
        ("fighter/thief", "1", 18, 5, "1/2", 4),
    ],
)  # fmt: skip
def test_the_hit_points_of_a_level(character_class, level, con, die, after, gain):
    who = gain_level(
        ADND, lambda sides: die, made(character_class, level, constitution=con), by_gm=True
    ).after
    assert (written_level(who), who.hp, who.max_hp) == (after, 24 + gain, 24 + gain)


@pytest.mark.parametrize(
    ("character_class", "level", "xp", "after"),
    [
        ("fighter", "4", 9_000, ("3", 6_000, 18)), ("fighter", "4", 100, ("3", 100, 18)),
        ("fighter/mage", "4", 20_000, ("4/3", 15_000, 18)), ("mage", "1", 900, ("0", 0, 12)),
        ("fighter/mage", "1", 900, ("0/0", 0, 12)),
    ],
)  # fmt: skip
def test_what_a_drain_takes(character_class, level, xp, after):
    who = lose_level(ADND, made(character_class, level, xp=xp))
    assert (written_level(who), who.xp, who.max_hp) == after
