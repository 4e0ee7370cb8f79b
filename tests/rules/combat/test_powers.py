"""Breath, gazes and the powers of the Touched."""

import pytest

from hauberk_rules.combat.actions import targets
from hauberk_rules.combat.spells import casts_named, is_helpful, uses_left
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked
from hauberk_rules.language.parse import read_line
from tests.rules.arena import EVERY_RULESET, adnd, hiveworld, howley

BREATH = "breath (area, 2 uses): 3d6 fire, save breath for half"


@pytest.mark.parametrize("arena", EVERY_RULESET)
def test_breath_is_rolled_once_for_all_and_runs_out(arena):
    fight = arena()
    drake, bran, tess = fight.foe(abilities=BREATH), fight.hero(), fight.hero("Tess")
    fight.cast(drake, "breath", bran, tess, dice="d6=5,5,5 d20=17,16")
    assert (bran.hp, tess.hp, uses_left(drake.now)) == (13, 5, {"breath": 1})
    fight.cast(drake, "breath", bran, dice="d6=1,1,1 d20=1")
    with pytest.raises(Refusal, match="no use of breath left"):
        fight.cast(drake, "breath", bran)


@pytest.mark.parametrize(
    ("arena", "armor", "place", "dice", "hp", "points"),
    [
        (howley, "studded leather", "body", "d20=17,5", 12, 42),
        (hiveworld, "leather", "torso", "d20=17", 13, 19),
    ],
)
def test_breath_meets_armor_by_the_rulesets_rule(arena, armor, place, dice, hp, points):
    fight = arena()
    fight.cast(
        fight.foe(abilities=BREATH), "breath", bran := fight.hero(armor=armor), dice=f"d6=6,6,6 {dice}"
    )
    assert (bran.hp, bran.points(place)) == (hp, points)


@pytest.mark.parametrize("line", ["ray: 9 fire", "ray (area): 9 poison"])
def test_a_power_on_one_target_ignores_armor_as_gas_does(line):
    fight = howley()
    fight.cast(fight.foe(abilities=line), "ray", bran := fight.hero(armor="plate"))
    assert (bran.hp, bran.points("body")) == (11, 210)


@pytest.mark.parametrize(("amount", "damage"), [("current hp", 7), ("max hp", 12)])
def test_damage_may_be_the_users_hit_points(amount, damage):
    fight = adnd()
    drake, bran = fight.foe(hp=12, abilities=f"breath: {amount} fire"), fight.hero(abilities="ray: 5")
    fight.cast(bran, "ray", drake)
    fight.cast(drake, "breath", bran)
    assert bran.hp == 20 - damage


@pytest.mark.parametrize("steps", ["max hp each round", "max hp, split", "heal max hp", "held max hp rounds"])
def test_hit_points_are_only_for_plain_damage(steps):
    with pytest.raises(Refusal):
        read_line(f"gaze: {steps}")


def test_a_split_step_is_dealt_out_and_the_others_are_rolled_once():
    fight = adnd()
    hag = fight.foe(hd="3", abilities="darts: 1d4 per level, split and 1d6 cold")
    fight.cast(hag, "darts", bran := fight.hero(), tess := fight.hero("Tess"), dice="d6=5 d4=1,2,4")
    assert (bran.hp, tess.hp) == (12, 11)


@pytest.mark.parametrize(
    ("steps", "helpful"),
    [
        ("heal 1d8", True), ("hasted 3 rounds", True), ("flying 3 rounds", False), ("prone", False),
        ("save spell or confused 3 rounds", False), ("heal 2 and 1 fire", False), ("turn undead", False),
        ("heal 2 and refreshed 1 round", True),
        ("heal 2 except foes and save spell or 2 except friends", True),
    ],
)  # fmt: skip
def test_what_counts_as_help(steps, helpful):
    assert is_helpful(read_line(f"gift: {steps}")) == helpful


def test_a_power_takes_the_slot():
    fight = adnd()
    bran, orc = fight.hero(abilities="ray: 2"), fight.foe()
    fight.next("d10=1,9")
    fight.cast(bran, "ray", orc, by_gm=False)
    with pytest.raises(Refusal, match="already acted"):
        fight.cast(bran, "ray", orc, by_gm=False)
    assert orc.hp == 18


def test_a_touch_comes_at_its_count_and_a_wound_does_not_spoil_it():
    fight = hiveworld()
    quill, orc = (
        fight.hero(character_class="Touched", abilities="sear (touch sustained, 2 uses): 2d6 fire"),
        fight.foe(),
    )
    fight.next("d10=8,5")
    fight.cast(quill, "sear", orc, by_gm=False)
    fight.hurt(quill, 1)
    assert (fight.turn, orc.hp) == ("Orc", 20)
    fight.next("d6=3,4 d10=1,1")
    assert (orc.hp, uses_left(quill.now)) == (13, {"sear": 1})


def test_a_touch_of_no_known_use_is_refused():
    with pytest.raises(Refusal, match="sustained"):
        hiveworld().hero(abilities="sear (touch sustaind): 2d6")


def test_hiveworld_has_no_built_in_spells():
    fight = hiveworld()
    with pytest.raises(Refusal, match="no spells or powers"):
        fight.cast(fight.hero(character_class="Touched"), "sleep", fight.foe())


def test_a_name_that_means_nothing_to_the_bot_may_be_laid_on_friend_or_foe():
    fight = adnd()
    bran, orc = fight.hero(abilities="hex: cursed 3 rounds"), fight.foe()
    assert targets(fight, bran.now, casts_named(fight.rules, bran.now, "hex")[0]) == [bran.now, orc.now]
    fight.next("d10=1,9")
    fight.cast(bran, "hex", orc, by_gm=False)
    assert orc.effects == ["cursed"]


def test_a_powers_attack_roll_follows_stances_as_a_blow_does():
    fight = hiveworld()
    bran, orc = fight.hero(abilities="zap (attack roll): 1 lightning"), fight.foe()
    fight.stance(bran, "full-defense")
    with pytest.raises(Refusal, match="cannot attack in full-defense"):
        fight.cast(bran, "zap", orc)
    fight.stance(bran, "full-attack")
    fight.next("d10=9,1")
    fight.cast(bran, "zap", orc, dice="d20=11")
    assert (fight.told(Attacked)[0].roll.total, orc.hp) == (15, 19)
    for one in (bran, orc):
        fight.stance(one, "full-defense")
        assert one.state.next_stance == "full-defense"


def test_a_spell_that_waits_for_its_count_has_yet_to_attack_anyone():
    fight = howley()
    vex, bran = fight.hero("Vex", character_class="mage", level=3), fight.foe(shield="buckler")
    fight.next("d10=9,1")
    fight.cast(vex, "acid arrow", bran)
    fight.stance(bran, "standard")
    assert fight.rules.stance(bran.now) == "standard"
