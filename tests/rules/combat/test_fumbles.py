"""Fumbles, and the harm that they do to weapons."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked
from tests.rules.arena import hiveworld, howley


def state(weapon):
    return weapon.fumbles, weapon.hit, weapon.damage, weapon.broken


@pytest.mark.parametrize(
    ("d6", "hit", "damage", "broken"),
    [
        (1, 0, 0, True),
        (2, -1, 0, False),
        (3, -1, 0, False),
        (4, 0, -1, False),
        (5, 0, -1, False),
        (6, 0, 0, False),
    ],
)
def test_the_fifth_fumble_rolls_for_harm_and_starts_the_count_again(d6, hit, damage, broken):
    fight = hiveworld()
    bran, orc = fight.hero(weapon="club"), fight.foe()
    for _ in range(4):
        fight.attack(bran, orc, "d20=1")
    assert state(bran.weapons[0]) == (4, 0, 0, False)
    fight.attack(bran, orc, f"d20=1 d6={d6}")
    assert state(bran.weapons[0]) == (0, hit, damage, broken)
    assert fight.rolled == [20, 6]


def test_penalties_add_up_and_count_in_later_blows():
    fight = hiveworld(fumbles_to_break=1)
    bran, orc = fight.hero(weapon="scimitar"), fight.foe()
    for d6 in (2, 4, 3, 5, 5):
        fight.attack(bran, orc, f"d20=1 d6={d6}")
    fight.attack(bran, orc, "d20=17 d10=5 d8=8")
    assert (fight.told(Attacked)[0].roll.total, orc.hp) == (15, 15)


def test_a_broken_weapon_cannot_be_used():
    fight = hiveworld(fumbles_to_break=1)
    bran, orc = fight.hero(weapon="club"), fight.foe()
    fight.attack(bran, orc, "d20=1 d6=1")
    with pytest.raises(Refusal, match="broken"):
        fight.attack(bran, orc, weapon="club")


def test_a_weapon_that_breaks_ends_its_routine():
    fight = hiveworld(fumbles_to_break=2)
    bran, orc = fight.hero(), fight.foe(weapon="club", swings=3)
    fight.attack(orc, bran, "d20=1,1 d6=1")
    assert len(fight.told(Attacked)) == 2


def test_the_count_is_the_weapons_own_and_outlasts_the_fight():
    fight = hiveworld()
    bran, orc = fight.hero(weapon="club"), fight.foe()
    fight.attack(bran, orc, "d20=1")
    bran.equip(weapon="dagger")
    fight.remove(bran.now)
    assert {weapon.name: weapon.fumbles for weapon in bran.weapons} == {"club": 1, "dagger": 0}


def test_natural_attacks_have_no_count():
    fight = hiveworld(fumbles_to_break=1)
    bran, bear = fight.hero(), fight.foe(damage="1d3 1d6")
    fight.attack(bran, bear, "d20=1")
    fight.attack(bear, bran, "d20=1,1")
    assert fight.rolled == [20, 20]


@pytest.mark.parametrize(("arena", "house"), [(howley, {}), (hiveworld, {"fumbles_to_break": 0})])
def test_with_no_breaking_point_fumbles_are_only_counted(arena, house):
    fight = arena(**house)
    bran, orc = fight.hero(weapon="club"), fight.foe()
    for _ in range(7):
        fight.attack(bran, orc, "d20=1")
    assert state(bran.holding()) == (7, 0, 0, False)


def test_a_house_rule_breaks_weapons_under_howley_too():
    fight = howley(fumbles_to_break=1)
    bran = fight.hero(weapon="club")
    fight.attack(bran, fight.foe(), "d20=1 d6=1")
    assert bran.weapons[0].broken
