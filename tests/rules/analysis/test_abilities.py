"""Odds and forecasts know the abilities."""

import pytest

from hauberk_rules.analysis.forecast import Matchup, forecast
from hauberk_rules.analysis.odds import attack_odds
from hauberk_rules.dice import ScriptedDice, seeded_dice
from hauberk_rules.model.actions import FACE_TO_FACE, Attack
from tests.rules.arena import EVERY_RULESET, adnd

PARALYSIS = "on hit: save paralysis or held 1d6+2 rounds"


def odds(fight, attacker, target):
    return attack_odds(fight.rules, attacker.now, target.now, Attack(), FACE_TO_FACE, ScriptedDice())


def party_wins(fight, **how):
    return forecast(Matchup(fight.rules, fight.encounter, fight.roster), [seeded_dice(1)] * 40, **how).wins[
        "party"
    ]


@pytest.mark.parametrize("arena", EVERY_RULESET)
def test_a_ghouls_three_blows_are_counted_exactly(arena):
    fight = arena()
    bran = fight.hero(hp=30)
    found = odds(fight, fight.foe(damage="1d3 1d3 1d6", abilities=PARALYSIS), bran)
    held_by_one = (1 + bran.defense()) / 20 * 13 / 20
    assert (found.effects["held"], found.samples) == pytest.approx((1 - (1 - held_by_one) ** 3, 0))


def test_the_chance_to_be_slain_and_the_levels_to_be_lost():
    fight = adnd()
    bran = fight.hero(level=2)
    assert odds(fight, fight.foe(damage="1", abilities="on wound: save poison or dead"), bran).slain == (
        pytest.approx(0.55 * 0.65)
    )
    assert odds(fight, fight.foe("Wight", damage="1", abilities="on hit: drain 1"), bran).levels == (
        pytest.approx(0.55)
    )


@pytest.mark.parametrize("line", ["regenerates 9", "needs silver", "breath (area, 1 use): 60 fire"])
def test_an_ability_turns_a_sure_win_into_a_loss(line):
    wins = []
    for abilities in ("", line):
        fight = adnd()
        fight.hero(weapon="long sword", level=5, hp=40), fight.foe(damage="1d4", abilities=abilities)
        wins.append(party_wins(fight))
    assert wins == [40, 0]


def test_the_forecast_checks_morale():
    wins = []
    for morale in (None, 2):
        fight = adnd()
        fight.hero(weapon="long sword", level=5, hp=40)
        fight.hurt(fight.foe("Rat", hp=2), 1)  # the most hurt is taken first
        fight.foe("Ogre", hp=999, damage="1d3", morale=morale)
        wins.append(party_wins(fight))
    assert wins[0] == 0 < 35 < wins[1]


def test_casters_cast_and_healers_heal_unless_magic_is_left_out():
    mage, priest = adnd(), adnd()
    mage.hero(character_class="mage", level=9), mage.foe(hp=40, damage="1d6")
    priest.hero(character_class="cleric", level=9, weapon="mace", abilities="+9 damage", hp=30).set(hp=1)
    priest.foe(hp=40, damage="1d2")
    for fight in (mage, priest):
        assert party_wins(fight) > party_wins(fight, magic=False) + 10
