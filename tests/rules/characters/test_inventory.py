"""Equipping, handing over and designing gear."""

import pytest
from msgspec.structs import replace

from hauberk_rules.characters.inventory import by_name, find_item, gear_name, hand_over
from hauberk_rules.data.weapons import design_weapon
from hauberk_rules.errors import Refusal
from tests.rules.arena import hiveworld, howley


def designed(rules, name, points, protection, design):
    columns = {"points": points} | ({"protection": protection} if protection else {}) | design
    return rules.design_armor(name, columns, shield="parries" in design or design.get("location") == "shield")


def add_armor(fight, name, points, protection, **design):
    kind = designed(fight.rules, name, points, protection, design)
    fight.rules.house = replace(fight.rules.house, armor={fight.rules.name: (kind,)})


@pytest.mark.parametrize(
    ("gear", "name"),
    [
        ({"armor": "Chain Mail"}, "chainmail"),
        ({"armor": "plate mail"}, "plate"),
        ({"armor": "leather armour +2"}, "leather +2"),
        ({"shield": "medium"}, "medium shield"),
        ({"weapon": "+1 longsword"}, "long sword +1"),
        ({"weapon": "two handed sword"}, "two-handed sword"),
    ],
)
def test_gear_answers_to_its_usual_names(gear, name):
    assert [item.name for item in by_name(howley().character(**gear)).values()] == [name]


def test_gear_keeps_its_wear_in_the_pack():
    bran = howley().hero(armor="leather")
    bran.wear_down("body", 7)
    bran.equip(armor="none")
    assert (bran.worn, bran.defense()) == ([], 5)
    bran.equip(armor="leather")
    assert (bran.points("body"), len(bran.armor)) == (7, 1)


def test_a_new_piece_is_made_only_when_none_is_usable():
    bran = howley().hero(armor="leather", weapon="club")
    bran.wear_down("body", 0)
    bran.alter(bran.holding(), broken=True)
    bran.equip(armor="leather", weapon="club")
    assert (bran.points("body"), bran.holding().name) == (25, "club 2")
    assert find_item(bran.now, "leather").points == 0


def test_a_dagger_in_each_hand_is_two_daggers():
    bran = howley().character(weapon="dagger", offhand="dagger")
    assert (bran.holding().name, bran.holding("off").name) == ("dagger", "dagger 2")


def test_a_gift_keeps_its_wear():
    fight = hiveworld()
    bran, wren = fight.hero(weapon="club"), fight.character("Wren", weapon="club")
    bran.alter(bran.holding(), fumbles=3)
    taker = hand_over(bran.now, bran.holding(), wren)
    assert [(arm.name, arm.fumbles, arm.hand) for arm in taker.weapons] == [
        ("club", 0, "main"),
        ("club 2", 3, None),
    ]


def test_armor_does_not_cross_between_rulesets():
    bran = howley().character(armor="leather")
    with pytest.raises(Refusal, match="different rulesets"):
        hand_over(bran, bran.wearing("body"), hiveworld().character("Wren"))


def test_a_helm_with_its_own_wear_table():
    fight = hiveworld()
    add_armor(fight, "bronze helm", 30, 4, location="head", wear="5, 10, 20, 30")
    bran = fight.hero(armor="bronze helm")
    assert [piece.place for piece in bran.worn] == ["head"]
    for points, protection in [(26, 4), (25, 3), (20, 2), (11, 2), (10, 1), (0, 0)]:
        bran.wear_down("head", points)
        assert bran.protection("head") == protection
    with pytest.raises(Refusal, match="head only"):
        bran.equip(armor="bronze helm", location="torso")


def test_wear_is_spread_evenly_by_default():
    assert designed(hiveworld().rules, "chitin", 40, 3, {}).steps == (14, 27, 40)


@pytest.mark.parametrize(
    "wear", ["10", "20, 10", "10, 10", "0, 10", "10, 31", "ten, 20", "", "1, " + "9" * 5000]
)
def test_a_wear_table_rises_within_the_pieces_points(wear):
    with pytest.raises(Refusal, match="2 rising numbers from 1 to 30"):
        designed(hiveworld().rules, "chitin", 30, 2, {"wear": wear})


def test_a_new_suit():
    fight = howley()
    add_armor(fight, "dragon scale", 80, 5, ec=2, material="leather")
    bran = fight.hero(armor="dragon scale")
    fight.attack(fight.foe(), bran, "d20=13", damage=8)
    assert (bran.defense(), bran.hp, bran.points("body")) == (7, 17, 75)


def test_a_new_shield():
    fight = howley()
    add_armor(fight, "pavise", 90, 0, parries="all/2", missiles=True)
    bran = fight.hero(shield="pavise")
    fight.attack(fight.foe(weapon="sling"), bran, "d20=14,17 d4=3", facing="shield-side")
    assert (bran.hp, bran.points("shield")) == (20, 86)


@pytest.mark.parametrize(
    ("arena", "protection", "design", "why"),
    [
        (hiveworld, 2, {"ec": 1}, "no use for ec"),
        (hiveworld, 0, {}, "its protection"),
        (howley, 2, {"wear": "5, 10"}, "no use for wear"),
        (howley, 0, {}, "its protection"),
        (howley, 2, {"parries": "1/0"}, "no use for protection"),
        (howley, 0, {"parries": "some"}, "such as 2/0"),
    ],
)
def test_figures_that_mean_nothing_are_refused(arena, protection, design, why):
    with pytest.raises(Refusal, match=why):
        designed(arena().rules, "chitin", 30, protection, design)


def test_a_new_weapon_outlives_its_line_in_the_list():
    fight = howley()
    plain = fight.rules.house
    chakram = design_weapon("chakram", "S", 3, "1D4 + 2", None, "melee-or-thrown", 2)
    fight.rules.house = replace(plain, weapons=(chakram,))
    bran, orc = fight.hero(weapon="chakram"), fight.foe()
    fight.rules.house = plain
    bran.equip(weapon="none")
    bran.equip(weapon="chakram")
    fight.next("d10=1,9")
    fight.attack(bran, orc, "d20=15 d4=3", thrown=True)
    assert (fight.order, orc.hp) == ("4 Bran, 12 Orc, 4 Bran", 15)


@pytest.mark.parametrize("damage", ["1d6!", "1d6/0", "1000d6", "sharp", ""])
def test_a_weapons_damage_is_plain_dice(damage):
    with pytest.raises(Refusal, match="plain dice"):
        design_weapon("chakram", "S", 3, damage, None, "melee", None)


def test_new_gear_takes_a_name_that_reads_as_nothing_else():
    assert gear_name("LongSword", ["long sword"]) == "long sword"
    for name in ("club +1", "club 2", "none", "shield"):
        with pytest.raises(Refusal, match="something else"):
            gear_name(name, [])
