"""Spell slots, cell by cell."""

import pytest

from hauberk_rules.characters.casters import slots_left
from hauberk_rules.combat.spells import repertoire
from tests.rules.arena import adnd

# Level, then wizard, priest, bard, paladin and ranger. The last two cast at the level after the colon.
TABLE = """
 1 1         1       -      -      -
 2 2         2       1      -      -
 3 21        21      2      -      -
 4 32        32      21     -      -
 5 421       331     31     -      -
 6 422       332     32     -      -
 7 4321      3321    321    -      -
 8 4332      3332    331    -      1:1
 9 43321     44321   332    1:1    2:2
10 44322     44332   3321   2:2    21:3
11 44433     544321  3331   21:3   22:4
12 444441    655322  3332   22:4   221:5
13 555442    666422  33321  221:5  321:6
14 5554421   6665321 33331  321:6  322:7
15 5555521   6666421 33332  3211:7 332:8
16 55555321  7776431 433321 3321:8 333:9
17 55555332  7777532 443331 3331:9 333:9
18 555553321 8888642 444332 3331:9 333:9
19 555553331 9988642 444432 3332:9 333:9
20 555554332 9998752 444443 3333:9 333:9
"""
RULES = adnd().rules


def slots(character_class, level, wisdom=10):
    return slots_left(RULES, adnd().character(character_class=character_class, level=level, wisdom=wisdom))


@pytest.mark.parametrize("row", TABLE.strip().splitlines(), ids=lambda row: row.split()[0])
def test_each_level_of_each_class(row):
    level, *cells = row.split()
    for character_class, cell in zip(("mage", "cleric", "bard", "paladin", "ranger"), cells, strict=True):
        counts, _, casts_as = cell.strip("-").partition(":")
        expected = list(map(int, counts))
        if character_class == "cleric":  # all seven levels need Wisdom 18, which adds 2, 2, 1 and 1
            expected = [count + more for count, more in zip(expected, (2, 2, 1, 1, 0, 0, 0), strict=False)]
        who = adnd().character(character_class=character_class, level=level, wisdom=18)
        assert list(slots_left(RULES, who).values()) == ([expected] if expected else []), character_class
        levels = {cast.level for cast in repertoire(RULES, who) if cast.spell}
        assert levels == ({int(casts_as or level)} if expected else set()), character_class


@pytest.mark.parametrize(
    ("wisdom", "added"),
    [
        (12, "00000"), (13, "10000"), (14, "20000"), (15, "21000"), (16, "22000"), (17, "221000"),
        (18, "2211000"), (19, "3221000"), (20, "3322000"), (21, "3332100"), (22, "3333200"),
        (23, "4333210"), (24, "4333320"), (25, "4333331"),
    ],
)  # fmt: skip
def test_wisdom_adds_slots_and_opens_the_highest_levels(wisdom, added):
    expected = [count + int(more) for count, more in zip((6, 6, 6, 5, 3, 2, 1), added, strict=False)]
    assert slots("cleric", 14, wisdom) == {"priest": expected}


def test_wisdom_adds_nothing_at_a_level_that_cannot_be_cast():
    assert slots("druid", 1, 18) == {"priest": [3]}


def test_each_class_of_several_has_its_own():
    assert slots("cleric/illusionist", "3/2") == {"priest": [2, 1], "wizard": [3]}
