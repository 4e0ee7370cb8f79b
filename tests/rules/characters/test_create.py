"""The figures on a character's sheet, and a server's settings."""

import pytest

from hauberk_rules.characters.create import amend
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.rulesets import HOUSE_RULES
from tests.rules.arena import hiveworld, howley

RULES = {rule.key: rule for rule in HOUSE_RULES}


def test_a_new_maximum_keeps_the_wound():
    fight = hiveworld()
    whole, hurt = fight.hero(), fight.hero("Wren")
    fight.hurt(hurt, 5)
    edits = [(whole, 30), (hurt, 30), (hurt, 10)]
    assert [amend(fight.rules, who.now, {"hp": hp}).hp for who, hp in edits] == [30, 25, 5]


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ({"hp": 0}, "1 to 9,999"),
        ({"level": 41}, "0 to 40"),
        ({"dexterity": 26}, "1 to 25"),
        ({"speed": 100}, "-99 to 99"),
        ({"character_class": "Bull"}, "no class"),
        ({"ep": 3}, "no evasion points"),
        ({"name": "Party"}, "whole group"),
    ],
)
def test_a_figure_past_its_limit_is_refused(sheet, why):
    with pytest.raises(Refusal, match=why):
        howley().character(**sheet)


def test_the_house_rules_and_their_defaults():
    assert {key: House()[rule] for key, rule in RULES.items()} == {
        "ruleset": "hiveworld",
        "adnd/initiative": "individual",
        "turn-order": "strict",
        "turn-timer": 0,
        "reroll-initiative": True,
        "typed-rolls": False,
        "open-monsters": False,
        "pvp": False,
        "death-at": "-10",
        "smith-wage": 0,
        "ground": True,
        "hiveworld/fumbles-to-break": 5,
        "hiveworld/repair-rate": 1,
        "hiveworld/attack-tables": "2e",
        "hiveworld/critical-on": 20,
        "hiveworld/critical-percent": 0,
        "hiveworld/stances": {
            "full-attack": (4, 4),
            "partial-attack": (2, 2),
            "standard": (0, 0),
            "partial-defense": (-2, -2),
            "full-defense": (None, -4),
        },
        "hiveworld/touch-uses": {"instant": (5,), "attack": (0,), "sustained": (-5,)},
        "howley/fumbles-to-break": 0,
        "howley/repair-rate": 5,
        "howley/bypass-from": "worn",
        "howley/initiative": "individual",
    }


@pytest.mark.parametrize(
    ("key", "typed", "allowed"),
    [
        ("death-at", "10", "-10, 0, con or half-con"),
        ("pvp", "maybe", "on or off"),
        ("hiveworld/critical-on", "1", "2 to 20"),
        ("hiveworld/critical-percent", "101", "0 to 100"),
        ("howley/repair-rate", "0", "1 to 100"),
        ("hiveworld/stances", "full-attack +3", "a row such as"),
        ("hiveworld/stances", "berserk +3/+2", "no row"),
        ("hiveworld/touch-uses", "healing +100", "-99 to 99"),
    ],
)
def test_a_bad_value_is_refused_with_those_allowed(key, typed, allowed):
    with pytest.raises(Refusal, match=allowed):
        House().set(RULES[key], typed)


def test_each_ruleset_keeps_its_own_setting_until_it_is_reset():
    hive, other = RULES["hiveworld/repair-rate"], RULES["howley/repair-rate"]
    house = House().set(hive, "3")
    assert (house[hive], house[other], house.reset(hive)[hive]) == (3, 5, 1)
