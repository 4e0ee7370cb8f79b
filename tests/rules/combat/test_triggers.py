"""Lines that go off by themselves, and modifiers that know their foe."""

import pytest

from hauberk_rules.analysis.odds import attack_odds
from hauberk_rules.combat.actions import perform
from hauberk_rules.dice import seeded_dice
from hauberk_rules.events import Attacked
from hauberk_rules.model.actions import FACE_TO_FACE, PLAIN, Move
from tests.rules.arena import adnd


def duel(lines, damage="1", own="", **sheet):
    fight = adnd()
    bran = fight.hero(hp=90, abilities=own, **{"weapon": "long sword"} | sheet)
    return fight, bran, fight.foe("Hill Giant", hp=90, damage=damage, abilities=lines)


def rolled(fight):
    roll = fight.told(Attacked)[0].roll
    return roll.total - roll.natural


@pytest.mark.parametrize(
    ("line", "roll", "lost"),
    [
        ("on 20: 5", 19, 1),
        ("on 20: 5", 20, 6),
        ("on 18+: 5", 17, 1),
        ("on 18+: 5", 18, 6),
        ("on hit by 4: 5", 13, 1),
        ("on hit by 4: 5", 14, 6),
        ("on bite 20: 5", 20, 1),
        ("on charge: 5", 19, 1),
        ("on hit: 5 only elves", 19, 1),
        ("on hit: 5 if over 80 hp", 19, 6),
    ],
)
def test_a_rider_may_ask_more_than_a_hit(line, roll, lost):
    fight, bran, giant = duel(line)
    fight.attack(giant, bran, roll=roll)
    assert bran.hp == 90 - lost


def test_a_charge_may_double_the_dice_and_bring_a_rider():
    fight, bran, giant = duel("double damage on a charge; +1 damage; on charge: prone 1 round")
    fight.attack(giant, bran, roll=19, damage=4)
    assert (bran.hp, bran.effects) == (85, [])
    fight.attack(giant, bran, roll=19, damage=4, charge=True)
    assert (bran.hp, bran.effects) == (76, ["prone"])


def test_both_means_two_hits_in_one_attack_and_comes_once():
    fight, bran, giant = duel("on both hits: 10", "1 1 1")
    fight.attack(giant, bran, "d20=2,2,15")
    fight.attack(giant, bran, "d20=15,2,2")
    assert bran.hp == 88
    fight.attack(giant, bran, "d20=15,15,15")
    assert bran.hp == 75


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("on both hits: 10", 2 * 0.55 + 10 * 0.55**2),
        ("on 20: 10", 2 * (0.55 + 0.5)),
        ("on hit by 4: 10", 2 * (0.55 + 3.5)),
        ("aura: 1d4", 2 * 0.55 + 2.5),
        ("on hit: roll d4 (1: 8)", 2 * 0.55 * 3),
    ],
)
def test_the_odds_know_every_trigger(line, hp):
    fight, bran, giant = duel(line, "1 1")
    odds = attack_odds(fight.rules, giant.now, bran.now, PLAIN, FACE_TO_FACE, seeded_dice(1))
    assert (odds.hp, odds.samples) == (pytest.approx(hp), 0)


def test_the_odds_know_that_a_first_blow_may_be_the_last():
    fight, bran, giant = duel("", "1 1", own="when struck: dead")
    odds = attack_odds(fight.rules, giant.now, bran.now, PLAIN, FACE_TO_FACE, seeded_dice(1))
    assert odds.hp == pytest.approx(1 - 0.45**2)


def test_when_struck_answers_melee_alone_and_sets_off_no_other():
    fight, bran, giant = duel("when struck: damage dealt fire", own="when struck: 7", weapon="dagger")
    fight.attack(bran, giant, roll=19, damage=3)
    assert (bran.hp, giant.hp) == (87, 87)
    fight.attack(bran, giant, roll=19, damage=3, thrown=True)
    assert (bran.hp, giant.hp) == (87, 84)


def test_a_hide_may_ruin_the_weapon_that_strikes_it():
    fight, bran, giant = duel("when struck: ruin weapon")
    fight.attack(bran, giant, roll=19, damage=3)
    assert (giant.hp, bran.weapons[0].broken) == (87, True)


def test_when_attacked_comes_before_the_blow_and_may_forestall_it():
    fight, bran, giant = duel("when attacked: save spell or baffled (no attacks) 1 round")
    fight.attack(bran, giant, "d20=20", roll=19, damage=3)
    fight.attack(bran, giant, "d20=1", roll=19, damage=3)
    assert giant.hp == 87


def test_an_aura_befalls_each_enemy_once_whoever_engages():
    fight, bran, giant = duel("aura: 3")
    syl, vex = fight.hero("Syl", weapon="long bow"), fight.hero("Vex")
    fight.attack(giant, bran, roll=2)
    fight.attack(bran, giant, roll=2)
    fight.attack(syl, giant, roll=2)
    perform(fight, vex.now, Move("circle"), [giant.now], by_gm=True)
    assert (bran.hp, syl.hp, vex.hp) == (87, 20, 17)


def test_a_characters_aura_and_skin_spare_another_players():
    fight, bran, _ = duel("", own="aura: 3; when struck: 3")
    rival = fight.hero("Rival")
    rival.set(owner="another", state=rival.now.with_state(side="rivals").state)
    fight.attack(rival, bran, roll=19, damage=1)
    assert (bran.hp, rival.hp) == (89, 20)


@pytest.mark.parametrize(
    ("own", "lines", "bonus"),
    [
        ("+1 hit against orcs, giants", "", 1),
        ("+1 hit against hills", "", 0),
        ("+1 hit against undead", "undead", 1),
        ("+1 hit with swords", "", 1),
        ("+1 hit against giants with bows", "", 0),
        ("", "+4 defense against dwarves", -4),
        ("", "+4 defense against melee", -4),
        ("", "+4 defense against missiles, elves", 0),
    ],
)
def test_a_modifier_counts_only_for_its_foes_and_weapons(own, lines, bonus):
    fight, bran, giant = duel(lines, own=own, race="dwarf")
    fight.attack(bran, giant, roll=2)
    assert rolled(fight) == bonus


@pytest.mark.parametrize(
    ("race", "weapon", "thrown", "bonus"),
    [
        ("elf", "long bow", False, 1),
        ("elf", "short sword", False, 1),
        ("elf", "light crossbow", False, 0),
        ("elf", "broad sword", False, 0),
        ("halfling", "sling", False, 1),
        ("halfling", "dagger", True, 1),
        ("halfling", "dagger", False, 0),
    ],
)
def test_elves_and_halflings_have_their_weapons(race, weapon, thrown, bonus):
    fight, bran, giant = duel("", race=race, weapon=weapon)
    fight.attack(bran, giant, roll=2, thrown=thrown)
    assert rolled(fight) == bonus


@pytest.mark.parametrize(
    ("lines", "own", "weapon", "lost"),
    [
        ("ignores plain missiles", "", "long bow", 0),
        ("ignores plain missiles", "", "long bow +1", 7),
        ("ignores plain missiles", "", "mace", 6),
        ("halves silver weapons", "", "silver dagger", 3),
        ("needs +1", "strikes as +1", "mace", 6),
    ],
)
def test_a_defense_may_go_by_the_weapon(lines, own, weapon, lost):
    fight, bran, giant = duel(lines, own=own, weapon=weapon)
    fight.attack(bran, giant, roll=19, damage=6)
    assert giant.hp == 90 - lost
