"""What a block says of the ground: its movement, a second weapon, and the shape of its breath."""

import pytest

from hauberk_rules.characters.create import new_monster
from hauberk_rules.house import House
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks import read, read_fields


def scout(fields):
    return read(f"Scout: HD 1; {fields}")[0].monster


@pytest.mark.parametrize(
    ("printed", "lines"),
    [
        ("MV 9", ["move 9"]),
        ("MV 12", []),
        ("MV 0", ["move 0"]),
        ("Movement: Nil", ["move 0"]),
        ('MV 6"', ["move 6"]),
        ("MV 9 (12)", ["move 9"]),
        ("MV 6, Sw 18", ["move 6"]),
        ("MV 3, Fl 18 (C)", ["move 18", "flies"]),
        ("MV 15, Fl 9", ["move 15", "flies"]),
        ('MV 9"/24"', ["move 24", "flies"]),
        ('MV 6"//15"', ["move 6"]),
        ("Move 90' (30')", ["move 9"]),
        ("Move 20", ["move 6"]),
        ("MV 40", []),
        ("MV 3, Fl 30", ["move 30", "flies"]),
        ("Move 150", ["move 15"]),
        ("Move 60' (20') / 180' (60') flying", ["move 18", "flies"]),
        ("Move 9999 ft", ["move 99"]),
        ("Move: as its host, up to 24", []),
    ],
)
def test_a_rate_becomes_lines(printed, lines):
    assert list(scout(f"AC 7; {printed}; Dmg 1d6").abilities) == lines


def test_beside_an_ascending_ac_the_feet_are_those_of_a_shorter_round():
    assert scout("AC 14; Move 60'; Dmg 1d6; Save As: Fighter: 1").abilities == ("move 18",)
    assert scout("AC 14; Move 60' (20'); Dmg 1d6; Save As: Fighter: 1").abilities == ("move 6",)


def test_a_row_of_a_bestiary_gives_its_rate():
    row = {"AC": "7", "HD": "1", "MV": "6, Fl 15"}
    assert read_fields("Imp", row).monster.abilities == ("move 15", "flies")


@pytest.mark.parametrize(
    ("printed", "first", "second"),
    [
        ("Dmg short sword or sling", "short sword", "sling"),
        ("Dmg long bow or mace +1", "long bow", "mace +1"),
        ("Dmg by weapon; Weapons: spear, dagger, short bow", "spear", "short bow"),
        ("Dmg 1d8 or long bow", None, "long bow"),
        ("Dmg 1d8+1 or club", None, None),
        ("Dmg spear", "spear", None),
    ],
)
def test_a_second_weapon_is_kept(printed, first, second):
    monster = scout(f"AC 7; {printed}")
    assert (monster.weapon, monster.second_weapon) == (first, second)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_holds_the_first_and_carries_the_second(ruleset):
    monster = scout("AC 4 (chain mail and shield); Dmg short sword or long bow")
    who = new_monster(RULESETS[ruleset](House()), monster)
    assert {weapon.name: weapon.hand for weapon in who.weapons} == {"short sword": "main", "long bow": None}


@pytest.mark.parametrize(
    ("printed", "shape"),
    [
        ("6d6 cold, 60' cone", "cone 60 feet"),
        ("6d6 cold in a 30-foot cone", "cone 30 feet"),
        ("6d6 cold in a line 100 ft long", "line 100 feet"),
    ],
)
def test_a_breath_has_the_shape_that_is_printed(printed, shape):
    (line,) = scout(f"AC 7; Dmg 1d6; SA breath weapon ({printed}, 2/day)").abilities
    assert line == f"breath ({shape}, 2 uses): 6d6 cold, save breath for half"
