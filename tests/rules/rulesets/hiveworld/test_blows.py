"""Hitting, absorbing and wearing out in HiveWorld."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked, CriticalChecked
from tests.rules.arena import hiveworld

HIT, CRITICAL = "d20=18 d10=5", "d20=20 d10=5"  # both on the torso


def struck(damage, dice=HIT, facing="front", **sheet):
    fight = hiveworld()
    bran = fight.hero(**sheet)
    fight.attack(fight.foe(), bran, dice, damage=damage, facing=facing)
    return bran


@pytest.mark.parametrize(
    ("caste", "second", "first"),
    [("Bull", 13, 14), ("Miner", 13, 14), ("Terry", 17, 19), ("Touched", 18, 19)],
)
def test_castes_attack_as_fighters_thieves_and_mages(caste, second, first):
    fights = hiveworld(), hiveworld(attack_tables="1e")
    assert [fight.rules.thac0(fight.character(character_class=caste, level=8)) for fight in fights] == [
        second,
        first,
    ]


def test_everyone_is_ac_5_whatever_their_armor_or_dexterity():
    assert hiveworld().hero(armor="copper", dexterity=18).defense() == 5


def test_a_shield_gives_ac_4_even_when_ruined_but_not_against_the_rear():
    bran = hiveworld().hero(shield="hide")
    bran.wear_down("shield", 0)
    assert [bran.defense(facing) for facing in ("front", "shield-side", "weapon-side", "rear")] == [
        4,
        4,
        4,
        5,
    ]


def test_the_d10_picks_the_piece_that_is_struck():
    worn = []
    for d10 in range(1, 11):
        bran = struck(5, f"d20=15 d10={d10}", armor="hide")
        worn += [piece.place for piece in bran.worn if piece.points < 10]
    assert worn == ["right-leg"] * 2 + ["left-leg"] * 2 + ["torso"] * 3 + ["right-arm", "left-arm", "head"]


def test_aiming_costs_4_and_rolls_no_location():
    fight = hiveworld()
    bran, orc = fight.hero(armor="hide"), fight.foe()
    fight.attack(orc, bran, "d20=18", aim="head")
    fight.attack(orc, bran, "d20=19 d2=2", aim="Head")
    assert (bran.hp, bran.points("head")) == (19, 9)


def test_a_bare_location_absorbs_nothing():
    assert struck(5, armor="copper", location="head").hp == 15


@pytest.mark.parametrize("place", ["torso", "shield"])
@pytest.mark.parametrize(
    ("armor", "points", "by_damage"),
    [
        ("hide", 10, [1] * 10 + [0]),
        ("leather", 20, [2] * 10 + [1] * 10 + [0]),
        ("copper", 60, [3] * 20 + [2] * 20 + [1] * 20 + [0]),
    ],
)
def test_the_wear_table(armor, points, by_damage, place):
    bran = hiveworld().hero(armor=armor, shield=armor)
    assert bran.points(place) == points
    for damage, protection in enumerate(by_damage):
        bran.wear_down(place, points - damage)
        assert bran.protection(place) == protection, damage


def test_what_repairs_have_cost_counts_as_damage():
    bran = hiveworld().hero(armor="leather")
    bran.alter(bran.wearing("torso"), points=10, max=10)
    assert bran.protection("torso") == 1


@pytest.mark.parametrize(("damage", "hp", "points"), [(1, 20, 20), (2, 20, 20), (3, 19, 19), (12, 10, 19)])
def test_only_a_blow_greater_than_the_protection_wears_a_piece_and_by_1(damage, hp, points):
    bran = struck(damage, armor="leather")
    assert (bran.hp, bran.points("torso")) == (hp, points)


@pytest.mark.parametrize(("left", "hp", "points"), [(11, 17, 10), (1, 16, 0), (0, 15, 0)])
def test_wear_comes_after_the_blow_is_absorbed_and_stops_at_0(left, hp, points):
    fight = hiveworld()
    bran = fight.hero(armor="leather")
    bran.wear_down("torso", left)
    fight.attack(fight.foe(), bran, HIT, damage=5)
    assert (bran.hp, bran.points("torso")) == (hp, points)


@pytest.mark.parametrize(
    ("damage", "facing", "hp", "shield", "torso"),
    [(3, "front", 20, 60, 20), (5, "front", 20, 59, 20), (6, "front", 19, 59, 19), (6, "rear", 16, 60, 19)],
)
def test_the_shield_takes_the_blow_first(damage, facing, hp, shield, torso):
    bran = struck(damage, facing=facing, armor="leather", shield="copper")
    assert (bran.hp, bran.points("shield"), bran.points("torso")) == (hp, shield, torso)


@pytest.mark.parametrize(("damage", "ep", "hp"), [(1, 3, 20), (3, 3, 20), (5, 1, 20), (6, 0, 20), (9, 0, 17)])
def test_any_hit_costs_an_evasion_point_and_evasion_goes_before_hit_points(damage, ep, hp):
    bran = struck(damage, armor="leather", ep=4)
    assert (bran.ep, bran.hp) == (ep, hp)


@pytest.mark.parametrize(("damage", "hp", "shield"), [(9, 15, 9), (4, 19, 9), (1, 19, 10)])
def test_a_critical_goes_past_evasion_for_at_least_1(damage, hp, shield):
    bran = struck(damage, CRITICAL, armor="copper", shield="hide", ep=4)
    assert (bran.ep, bran.hp, bran.points("shield"), bran.points("torso")) == (4, hp, shield, 40)


def test_with_no_evasion_a_critical_goes_past_shield_and_armor():
    bran = struck(9, CRITICAL, armor="copper", shield="hide")
    assert (bran.hp, bran.points("shield"), bran.points("torso")) == (11, 10, 40)


@pytest.mark.parametrize(
    ("armor", "before", "after"),
    [
        ("copper", 41, 40), ("copper", 40, 20), ("copper", 7, 0), ("copper", 0, 0),
        ("leather", 20, 10), ("leather", 10, 0), ("hide", 10, 0),
    ],
)  # fmt: skip
def test_a_critical_drops_the_piece_to_the_next_row_of_the_wear_table(armor, before, after):
    fight = hiveworld()
    bran = fight.hero(armor=armor, ep=4)
    new = bran.points("torso")
    bran.wear_down("torso", before)
    fight.attack(fight.foe(), bran, CRITICAL, damage=6)
    assert (bran.points("torso"), bran.wearing("torso").max) == (after, new)


@pytest.mark.parametrize(
    ("house", "dice", "critical"),
    [
        ({}, "d20=19", False),
        ({"critical_on": 18}, "d20=18", True),
        ({"critical_on": 18}, "d20=17", False),
        ({"critical_percent": 10}, "d20=15 d100=10", True),
        ({"critical_percent": 10}, "d20=20 d100=11", False),
    ],
)
def test_what_makes_a_critical(house, dice, critical):
    fight = hiveworld(**house)
    bran = fight.hero(ep=5)
    fight.attack(fight.foe(), bran, f"{dice} d10=5", bonus=3, damage=2)
    assert (bran.hp, bran.ep) == ((18, 5) if critical else (20, 3))


@pytest.mark.parametrize("house", [{"critical_on": 2}, {"critical_percent": 100}])
def test_a_miss_is_never_a_critical(house):
    fight = hiveworld(**house)
    fight.attack(fight.foe(), fight.hero(), "d20=14")
    assert not fight.told(CriticalChecked)


def test_the_order_of_the_dice():
    fight = hiveworld(critical_percent=5)
    fight.attack(fight.foe(damage="1d4 1d6"), fight.hero(), "d20=15,15 d100=50,50 d10=1,1 d4=1 d6=1")
    assert fight.rolled == [20, 100, 10, 4, 20, 100, 10, 6]


@pytest.mark.parametrize(
    ("house", "stance", "own", "against"),
    [
        ({}, "full-attack", +4, +4),
        ({}, "partial-attack", +2, +2),
        ({}, "standard", 0, 0),
        ({}, "partial-defense", -2, -2),
        ({"stances": "full-attack +3/+2"}, "full-attack", +3, +2),
        ({"stances": "full-attack +3/+2"}, "partial-defense", -2, -2),
        ({"stances": "full-defense −6/−5"}, "full-defense", -6, -5),
    ],
)
def test_stances_modify_attack_rolls_both_ways(house, stance, own, against):
    fight = hiveworld(**house)
    bran, orc = fight.hero(), fight.foe()
    fight.stance(bran, stance)
    for attacker, target, modifier in [(bran, orc, own), (orc, bran, against)]:
        fight.attack(attacker, target, "d20=8")
        roll = fight.told(Attacked)[0].roll
        assert (roll.total, roll.needed) == (8 + modifier, 15)


def test_full_defense_is_4_harder_to_hit_and_allows_no_attack():
    fight = hiveworld()
    bran, orc = fight.hero(), fight.foe()
    fight.stance(bran, "full-defense")
    fight.attack(orc, bran, "d20=18")
    assert fight.told(Attacked)[0].roll.total == 14
    with pytest.raises(Refusal, match="cannot attack in full-defense"):
        fight.attack(bran, orc)


@pytest.mark.parametrize(
    ("damage", "d20", "element", "ep", "hp", "torso"),
    [
        (11, 16, "fire", 0, 13, 19),
        (11, 17, "fire", 0, 19, 19),
        (4, 17, "fire", 1, 20, 20),
        (1, 17, "fire", 2, 20, 20),
        (11, 16, "gas", 0, 11, 20),
        (11, 17, "gas", 0, 17, 20),
    ],
)
def test_an_area_effect_is_halved_on_a_save_and_then_strikes_the_torso(damage, d20, element, ep, hp, torso):
    fight = hiveworld()
    bran = fight.hero(armor="leather", shield="copper", ep=2)
    fight.area(bran, damage, f"d20={d20}", element)
    assert (bran.ep, bran.hp, bran.points("torso"), bran.points("shield")) == (ep, hp, torso, 60)


@pytest.mark.parametrize(
    ("gear", "why"),
    [
        ({"offhand": "dagger"}, "two weapons"),
        ({"armor": "hide +1"}, "magic"),
        ({"shield": "hide +1"}, "magic"),
    ],
)
def test_there_is_no_second_weapon_and_no_magic_armor(gear, why):
    with pytest.raises(Refusal, match=why):
        hiveworld().hero(**gear)
