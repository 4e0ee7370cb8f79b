"""Evasion Class, absorption, bypassing and area effects."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.events import ArmorBypassed
from tests.rules.arena import howley

SUITS = [
    ("padded", 1, 1, 20, "cloth"),
    ("leather", 1, 1, 25, "leather"),
    ("studded leather", 2, 2, 60, "leather"),
    ("ringmail", 2, 2, 40, "metal"),
    ("brigandine", 3, 3, 60, "metal"),
    ("scale", 3, 3, 90, "metal"),
    ("hide", 3, 3, 75, "leather"),
    ("chainmail", 4, 4, 140, "metal"),
    ("elven chainmail", 3, 4, 125, "metal"),
    ("splint", 5, 5, 100, "metal"),
    ("banded", 5, 5, 150, "metal"),
    ("plate", 6, 6, 210, "metal"),
    ("field plate", 7, 7, 210, "metal"),
    ("full plate", 8, 8, 210, "metal"),
]


@pytest.mark.parametrize(
    ("best", "worst", "ec"),
    [(21, 26, 5), (16, 20, 5), (11, 15, 4), (6, 10, 3), (1, 5, 2), (-4, 0, 1), (-9, -5, 0)],
)
def test_base_ec_goes_by_fives_of_thac0(best, worst, ec):
    assert {howley().foe(thac0=thac0).defense() for thac0 in range(best, worst + 1)} == {ec}


def test_a_characters_base_ec_follows_class_and_level():
    assert [
        howley().hero(character_class=character_class, level=11).defense()
        for character_class in ("fighter", "thief", "mage")
    ] == [3, 4, 5]


def test_chainmail_is_ec_9_and_ar_4():
    bran = howley().hero(armor="chainmail")
    assert (bran.defense(), bran.protection("body")) == (9, 4)


@pytest.mark.parametrize(("armor", "ec", "rating", "points", "material"), SUITS)
def test_the_armor_table(armor, ec, rating, points, material):
    bran = howley().hero(armor=armor)
    assert (bran.defense(), bran.protection("body"), bran.points("body")) == (5 + ec, rating, points)
    assert bran.wearing("body").kind.material == material


@pytest.mark.parametrize(
    ("sheet", "front", "rear"),
    [
        ({"dexterity": 17}, 2, 5),
        ({"dexterity": 4}, 8, 8),
        ({"shield": "buckler"}, 6, 6),
        ({"armor": "chainmail +2", "shield": "buckler +1"}, 7, 7),
        ({"armor": "full plate", "shield": "body shield", "dexterity": 1}, 19, 19),
    ],
)
def test_dexterity_shields_and_magic_in_ec(sheet, front, rear):
    bran = howley().hero(**sheet)
    assert (bran.defense(), bran.defense("rear")) == (front, rear)


def test_studded_leather_hit_for_6_loses_2_and_its_wearer_4():
    fight = howley()
    bran = fight.hero(armor="studded leather")
    fight.attack(fight.foe(weapon="long sword"), bran, "d20=13 d8=6")
    assert (bran.points("body"), bran.hp) == (58, 16)


@pytest.mark.parametrize(
    ("left", "damage", "points", "hp"), [(140, 3, 137, 20), (2, 6, 0, 16), (0, 6, 0, 14)]
)
def test_armor_absorbs_no_more_than_the_blow_or_its_points_and_always_hampers(left, damage, points, hp):
    fight = howley()
    bran = fight.hero(armor="chainmail")
    bran.wear_down("body", left)
    fight.attack(fight.foe(), bran, "d20=11", damage=damage)
    assert (bran.points("body"), bran.hp, bran.defense()) == (points, hp, 9)


@pytest.mark.parametrize(
    ("attacker", "thrown", "margin"),
    [
        ({"weapon": "dagger"}, False, 6),
        ({"weapon": "long sword"}, False, 8),
        ({"weapon": "halberd"}, False, 10),
        ({"weapon": "sling"}, False, 10),
        ({"weapon": "dagger"}, True, 10),
        ({"weapon": "dagger", "size": "huge"}, False, 6),
        ({}, False, 6),
        ({"damage": "1d6"}, False, 6),
        ({"damage": "1d6", "size": "large"}, False, 8),
        ({"damage": "1d6", "size": "gargantuan"}, False, 8),
    ],
)
def test_a_total_that_makes_the_margin_bypasses_armor(attacker, thrown, margin):
    fight = howley()
    bran, orc = fight.hero(armor="chainmail"), fight.foe(**attacker)
    if thrown:
        orc.alter(orc.holding(), count=2)
    fight.attack(orc, bran, "d20=11", bonus=margin - 1, damage=5, thrown=thrown)
    assert (bran.hp, bran.points("body")) == (19, 136)
    fight.attack(orc, bran, "d20=11", bonus=margin, damage=5, thrown=thrown)
    assert (bran.hp, bran.points("body")) == (14, 136)


def test_a_natural_20_is_no_critical_and_no_bypass_by_itself():
    fight = howley()
    bran = fight.hero(armor="leather")
    fight.attack(fight.foe(weapon="long sword"), bran, "d20=20 d8=6")
    assert (bran.hp, bran.points("body")) == (15, 24)


@pytest.mark.parametrize(
    ("measured", "armor", "least"),
    [
        ("worn", "full plate", 13),
        ("unarmored", "full plate", 21),
        ("unarmored", "elven chainmail", 21),
        ("unarmored", "plate +1", 22),
    ],
)
def test_the_margin_can_be_measured_without_the_armors_ec(measured, armor, least):
    fight = howley(bypass_from=measured)
    bran, orc = fight.hero(armor=armor), fight.foe(weapon="dagger")
    for total in (least - 1, least):
        fight.attack(orc, bran, "d20=10 d4=1", bonus=total - 10)
        assert bool(fight.told(ArmorBypassed)) == (total == least)


def test_there_is_no_aiming():
    fight = howley()
    with pytest.raises(Refusal, match="no hit locations"):
        fight.attack(fight.hero(), fight.foe(), aim="head")


@pytest.mark.parametrize(
    ("saves", "wearer", "armor"), [("16,5", 36, 38), ("17,5", 18, 38), ("16,6", 36, 19), ("17,6", 18, 19)]
)
def test_a_38_point_fireball_on_studded_leather(saves, wearer, armor):
    fight = howley()
    bran = fight.hero(hp=50, armor="studded leather", shield="buckler")
    fight.area(bran, 38, f"d20={saves}")
    assert (50 - bran.hp, 60 - bran.points("body"), bran.points("shield")) == (wearer, armor, 35)


@pytest.mark.parametrize(
    ("armor", "element", "save", "dice", "hp", "points"),
    [
        ("chainmail", "acid", "breath", "d20=17,13", 17, 135),
        ("chainmail", "acid", None, "d20=12", 13, 129),
        ("chainmail +1", "acid", None, "d20=12", 13, 135),
        ("chainmail", "gas", "death", "d20=13", 9, 140),
        ("chainmail", "gas", "death", "d20=14", 15, 140),
        ("padded", "crushing", None, "", 10, 20),
    ],
)
def test_an_area_effect_of_11(armor, element, save, dice, hp, points):
    fight = howley()
    bran = fight.hero(armor=armor)
    fight.area(bran, 11, dice, element, save)
    assert (bran.hp, bran.points("body")) == (hp, points)


def test_armor_that_a_blast_destroys_has_still_absorbed_its_share():
    fight = howley()
    bran = fight.hero(hp=50, armor="leather")
    fight.area(bran, 30, "d20=1,1")
    assert (bran.hp, bran.points("body")) == (21, 0)
