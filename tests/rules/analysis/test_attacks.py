"""The odds of an attack, against hand calculation and against real attacks."""

from collections import Counter
from math import sqrt
from statistics import fmean, pstdev

import pytest

from hauberk_rules.analysis.odds import SAMPLES, Tally, attack_odds, compare
from hauberk_rules.combat.attack import arms
from hauberk_rules.dice import ScriptedDice, seeded_dice
from hauberk_rules.events import ArmorBypassed, Attacked, CriticalChecked, ParryRolled
from hauberk_rules.model.actions import FACE_TO_FACE, Attack
from tests.rules.arena import hiveworld, howley

TRIALS = 2_000


def exact_odds(fight, attacker, target):
    return attack_odds(fight.rules, attacker.now, target.now, Attack(), FACE_TO_FACE, ScriptedDice())


@pytest.mark.parametrize(("armor", "hit", "damage"), [(None, 0.3, 0.75), ("full plate", 0.7, 1.0)])
def test_a_dagger_does_more_to_full_plate_than_to_bare_skin(armor, hit, damage):
    fight = howley()
    odds = exact_odds(fight, fight.foe(weapon="dagger"), fight.hero(armor=armor))
    assert (odds.chances["hit"], odds.hp, odds.samples) == pytest.approx((hit, damage, 0))


def test_a_club_against_hide_worked_by_hand():
    fight = hiveworld()
    odds = exact_odds(fight, fight.foe(weapon="club"), fight.hero(hp=6, armor="hide"))
    assert odds.chances == pytest.approx({"hit": 0.3, "critical": 0.05})
    assert odds.hp == pytest.approx(0.25 * 2.5 + 0.05 * 3.5)
    assert odds.armor == pytest.approx(0.25 * 5 / 6 + 0.05 * 10)
    assert odds.fell == pytest.approx(0.05 / 6)


def claws_against_evasion():
    fight = hiveworld(critical_on=18)
    bran = fight.hero(hp=3, ep=2, armor="leather", location="torso", shield="hide")
    return fight, fight.foe(hd="7", damage="1d2 1d4"), bran


def criticals_by_percent():
    fight = hiveworld(critical_percent=30)
    return fight, fight.foe(hd="3", damage="2"), fight.hero(hp=2, ep=1, armor="hide")


def claws_against_a_buckler():
    fight = howley()
    bran = fight.hero(hp=4, level=5, armor="ringmail", shield="buckler")
    return fight, fight.foe(hd="5", damage="1d2 1d2 1d4"), bran


def two_weapons_against_a_shield():
    fight = howley(fumbles_to_break=1)
    bran = fight.hero(level=9, weapon="dagger", offhand="knife")
    fight.stance(bran, "two-weapons")
    return fight, bran, fight.foe(hp=4, hd="5", armor="leather", shield="small shield")


def real_attack(fight, attacker, target):
    before = dict(fight.combatants)
    fight.attack(attacker, target)
    was, now, fight.combatants = before[target.id], target.now, before
    return Counter(
        hit=any(event.roll.success for event in fight.told(Attacked)),
        parried=any(event.roll.success for event in fight.told(ParryRolled)),
        bypass=any(fight.told(ArmorBypassed)),
        critical=any(event.critical for event in fight.told(CriticalChecked)),
        fell=now.status != "up",
        hp=was.hp - now.hp,
        ep=was.ep - now.ep,
        armor=sum(old.points - new.points for old, new in zip(was.armor, now.armor, strict=True)),
    )


@pytest.mark.parametrize(
    "match",
    [claws_against_evasion, criticals_by_percent, claws_against_a_buckler, two_weapons_against_a_shield],
)
def test_exact_odds_match_real_attacks(match):
    fight, attacker, target = match()
    odds = exact_odds(fight, attacker, target)
    foretold = odds.chances | {"fell": odds.fell, "hp": odds.hp, "ep": odds.ep, "armor": odds.armor}
    fight.script.fallback = seeded_dice(1)
    trials = [real_attack(fight, attacker, target) for _ in range(TRIALS)]
    for measure in trials[0]:
        seen = [int(trial[measure]) for trial in trials]
        four_errors = 4 * pstdev(seen) / sqrt(TRIALS)
        assert foretold.get(measure, 0) == pytest.approx(fmean(seen), abs=four_errors), measure


def test_what_is_too_much_to_count_is_sampled_and_says_so():
    fight = howley()
    orc, bran = fight.foe(weapon="dagger"), fight.hero(armor="full plate")
    odds = attack_odds(
        fight.rules, orc.now, bran.now, Attack(), FACE_TO_FACE, seeded_dice(1), Tally(fight.rules, 5)
    )
    assert odds.samples == SAMPLES
    assert (odds.hp, odds.chances["bypass"]) == pytest.approx((1.0, 0.4), rel=0.05)


def test_a_comparison_has_each_stance_and_weapon_that_can_attack():
    fight = hiveworld()
    bran, orc = fight.hero(weapon="club"), fight.foe()
    bran.alter(bran.holding(), broken=True)
    bran.equip(weapon="knife")
    by_weapon = dict.fromkeys(arms(bran.now), FACE_TO_FACE)
    found = compare(fight.rules, bran.now, orc.now, Attack(), FACE_TO_FACE, by_weapon, ScriptedDice())
    assert {name: odds.chances["hit"] for name, odds in found.stances.items()} == pytest.approx(
        {"full-attack": 0.5, "partial-attack": 0.4, "standard": 0.3, "partial-defense": 0.2}
    )
    assert {name: odds.hp for name, odds in found.weapons.items()} == pytest.approx(
        {"knife": 0.6, "fist": 0.45}
    )
