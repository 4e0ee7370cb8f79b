"""Monsters printed for plain AD&D."""

import pytest

from hauberk_rules.characters.create import for_ruleset, hit_point_dice, new_monster
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import HitDice, Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Saved
from tests.rules.arena import hiveworld, howley

LOCATIONS = ("head", "torso", "right-arm", "left-arm", "right-leg", "left-leg")


@pytest.mark.parametrize(
    ("hd", "dice", "thac0"),
    [
        ("1/2", "1d4", 20), ("½", "1d4", 20), ("1-1", "1d8-1", 20), ("1", "1d8", 19), ("1+3", "1d8+3", 19),
        ("2", "2d8", 19), ("2+2", "2d8+2", 19), ("2+3", "2d8+3", 17), ("3+1", "3d8+1", 17), ("4", "4d8", 17),
        ("4+4", "4d8+4", 15), ("5", "5d8", 15), ("6", "6d8", 15), ("7", "7d8", 13), ("16", "16d8", 5),
        ("1/4", "1d2", 20), ("¼", "1d2", 20), ("0.25", "1d2", 20), ("1/3", "1d3", 20), ("1/6", "1", 20),
        ("8 + 1d4", "8d8+1d4", 13), ("12+1d6+1", "12d8+1d6+1", 9),
    ],
)  # fmt: skip
def test_hit_dice_give_hit_points_and_thac0(hd, dice, thac0):
    assert hit_point_dice(Monster(name="Orc", hd=hd)) == dice
    assert howley().foe(hd=hd).thac0 == thac0


@pytest.mark.parametrize("hd", ["1/2", "1/4", "1-1", "3", "3+1", "8+1d4", "12+1d6+1"])
def test_hit_dice_are_written_as_they_are_read(hd):
    assert str(HitDice.read(hd)) == hd


def test_printed_figures_come_before_hit_dice():
    assert howley().foe(hd="8", thac0=0).thac0 == 0
    assert hit_point_dice(Monster(name="Orc", hd="8", hp="11")) == "11"


def test_with_no_figures_a_monster_has_thac0_20_and_one_die():
    assert howley().foe().thac0 == 20
    assert hit_point_dice(Monster(name="Orc")) == "1d8"


@pytest.mark.parametrize(("hd", "needed"), [("1/2", 19), (None, 17), ("1", 17), ("4+3", 16), ("9", 11)])
def test_a_monster_saves_as_a_warrior_of_its_hit_dice(hd, needed):
    fight = hiveworld()
    fight.area(fight.foe(hd=hd), 4, "d20=10")
    assert fight.told(Saved)[0].roll.needed == needed


@pytest.mark.parametrize("hd", ["3-8", "0", "many", "2d6"])
def test_hit_dice_that_name_no_one_number_are_refused(hd):
    with pytest.raises(Refusal, match="Hit dice"):
        HitDice.read(hd)


@pytest.mark.parametrize(
    ("ac", "armor"),
    [(10, None), (9, None), (8, "hide"), (7, "leather"), (6, "leather"), (5, "copper"), (-3, "copper")],
)
def test_printed_ac_in_hiveworld_is_armor_on_every_location(ac, armor):
    orc = hiveworld().foe(ac=ac)
    assert {piece.place: piece.kind.name for piece in orc.worn} == (
        dict.fromkeys(LOCATIONS, armor) if armor else {}
    )
    assert (orc.defense(), orc.ep) == (5, 0)


@pytest.mark.parametrize(
    ("ac", "ec", "rating", "points"),
    [
        (8, 6, 1, 25), (7, 7, 2, 50), (6, 8, 3, 75), (5, 9, 4, 100), (4, 10, 5, 125), (3, 11, 6, 150),
        (2, 12, 7, 175), (1, 13, 8, 200), (0, 12, 8, 200), (-4, 8, 8, 200),
    ],
)  # fmt: skip
def test_printed_ac_in_howley_is_natural_armor(ac, ec, rating, points):
    orc = howley().foe(ac=ac)
    assert (orc.defense(), orc.protection("body"), orc.points("body")) == (ec, rating, points)
    assert orc.wearing("body").kind.material == "leather"


@pytest.mark.parametrize("ac", [9, 10])
def test_ac_9_or_worse_is_no_natural_armor(ac):
    orc = howley().foe(ac=ac)
    assert (orc.defense(), orc.worn) == (5, [])


def test_named_armor_replaces_what_the_ac_would_give():
    assert [piece.name for piece in howley().foe(ac=2, armor="leather").armor] == ["leather"]


def test_an_entry_keeps_its_evasion_points_only_where_there_are_any():
    entry = Monster(name="Scout", ep=4)
    assert [for_ruleset(arena().rules, entry).ep for arena in (hiveworld, howley)] == [4, 0]


@pytest.mark.parametrize("arena", [hiveworld, howley])
def test_every_starter_monster_is_armed(arena):
    for entry in STARTERS:
        monster = new_monster(arena().rules, for_ruleset(arena().rules, entry))
        assert monster.holding() or monster.natural_attacks, entry.name
