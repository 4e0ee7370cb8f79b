"""Armor that is named beside a monster's AC is worn."""

import pytest

from hauberk_rules.characters.create import new_monster
from hauberk_rules.house import House
from hauberk_rules.model import replace
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks import read


def printed(ac):
    return read(f"Guard: AC {ac}; HD 1; Dmg 1-6")[0].monster


def made(ruleset, ac, **typed):
    rules = RULESETS[ruleset](House())
    return rules, new_monster(rules, replace(printed(ac), **typed))


@pytest.mark.parametrize(
    ("ac", "worn"),
    [
        ("2 (plate mail and shield)", ["plate", "medium shield"]),
        ("2 [17] (platemail + shield)", ["plate", "medium shield"]),
        ("1 (chain mail +1, +2 shield)", ["chainmail +1", "medium shield +2"]),
        ("5 (studded leather armour & Dex)", ["studded leather"]),
        ("4 (ring mail, buckler, Dex 16)", ["ringmail", "buckler"]),
        ("5 chain mail", ["chainmail"]),
        ("chain and shield", ["chainmail", "medium shield"]),
        ("6 (hide armor)", ["hide armor"]),
        ("8 (leather, 7 with shield)", ["leather"]),
        ("10 (4 with chain and shield)", []),
        ("6 (thick hide)", []),
        ("6 (hide)", []),
        ("4 (scales)", []),
        ("3 (as plate)", []),
        ("4 (shield spell)", []),
        ("9 (ring +1)", []),
        ("5 (chain, no shield)", ["chainmail"]),
    ],
)
def test_what_is_read(ac, worn):
    assert list(map(str, printed(ac).printed_armor)) == worn


def test_only_what_is_not_applied_is_left_to_the_gm():
    assert printed("2 (plate mail and shield)").note == ""
    assert printed("3 (chain and Dex)").note == "AC 3 (chain and Dex)"


@pytest.mark.parametrize(
    "ac", ["2 (plate and shield)", "0 (chain +1, shield +1, Dex)", "4 (plate)", "4 (shield)", "10 (shield)"]
)
def test_the_printed_ac_holds_in_plain_adnd(ac):
    rules, guard = made("adnd", ac)
    assert rules.defense(guard) == int(ac.split()[0])


def test_a_shield_alone_goes_with_a_hide_that_is_a_point_worse():
    rules, guard = made("adnd", "4 (shield)")
    assert (rules.defense(guard, "rear"), guard.wearing("body").natural) == (5, True)


def test_howley_gives_the_suit_its_points_and_the_shield_parries():
    rules, guard = made("howley", "2 (plate mail and shield)")
    assert (guard.wearing("body").points, rules.stance(guard), guard.abilities) == (210, "parry", ())


def test_hiveworld_has_its_own_armor_and_no_magic():
    _, guard = made("hiveworld", "1 (plate +1 and shield)")
    assert {piece.model for piece in guard.worn} == {"copper", "leather shield"}
    assert (len(guard.worn), guard.abilities) == (7, ("+1 defense",))


def test_typed_gear_takes_the_place_of_the_printed():
    _, guard = made("adnd", "2 (plate and shield)", shield="buckler")
    assert {piece.name for piece in guard.armor} == {"plate", "buckler"}
    _, guard = made("adnd", "2 (plate and shield)", armor="leather")
    assert [piece.name for piece in guard.armor] == ["leather"]
