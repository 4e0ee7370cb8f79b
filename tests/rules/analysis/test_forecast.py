"""Playing a fight out."""

from copy import deepcopy

import pytest

from hauberk_rules.analysis.difficulty import Outcome
from hauberk_rules.analysis.forecast import Forecast, Matchup, forecast
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from tests.rules.arena import adnd, hiveworld, howley

either_ruleset = pytest.mark.parametrize("arena", [hiveworld, howley])


def foresee(fight, fights):
    return forecast(Matchup(fight.rules, fight.encounter, fight.roster), [seeded_dice(1)] * fights)


def mirror(arena):
    """Equals, but for what happens to each at 0 hit points."""
    fight = arena()
    gear = {"hp": 8, "weapon": "long sword", "armor": "leather"}
    return fight, fight.hero(level=6, **gear), fight.foe(thac0=15, **gear)


@either_ruleset
def test_a_forecast_changes_nothing_and_the_same_dice_give_the_same_one(arena):
    fight, bran, orc = mirror(arena)
    fight.next("d10=3,7")
    fight.attack(bran, orc, "d20=2")
    before = deepcopy((fight.encounter, fight.combatants))
    assert foresee(fight, 20) == foresee(fight, 20)
    assert (fight.encounter, fight.combatants) == before


@either_ruleset
def test_a_mirror_match_is_near_even(arena):
    seen = foresee(mirror(arena)[0], 400)
    assert seen.wins == pytest.approx({"party": 200, "foes": 200}, abs=35)
    assert sum(seen.wins.values()) == sum(seen.rounds.values()) == 400
    assert seen.fell["Bran"] == seen.wins["foes"]


@either_ruleset
def test_a_hopeless_fight_is_lost(arena):
    fight = arena()
    fight.hero(hp=3)
    fight.foe("Dragon", hp=200, hd="16", damage="20")
    seen = foresee(fight, 50)
    assert (seen.wins, seen.lost["Bran"]) == ({"party": 0, "foes": 50}, 50)


@either_ruleset
def test_wounds_count(arena):
    fight, bran, _ = mirror(arena)
    fight.hurt(bran, 7)
    assert foresee(fight, 100).wins["party"] < 30


def test_the_repair_bill_includes_the_wear_so_far():
    fight = hiveworld()
    bran, orc = fight.hero(armor="leather"), fight.foe(hp=1)
    bran.wear_down("head", 12)
    fight.effect(orc, "frozen", skip=True)
    assert foresee(fight, 10).repair_hours["Bran"] == 10 * 7


def test_a_slot_already_attacked_in_is_not_played_again():
    fight = howley()
    bran, orc = fight.hero(hp=1), fight.foe(hp=1)
    fight.next("d10=1,9")
    fight.attack(bran, orc, "d20=2")
    always_hitting = forecast(Matchup(fight.rules, fight.encounter, fight.roster), [lambda sides: sides])
    assert (always_hitting.wins["foes"], always_hitting.rounds) == (1, {1: 1})


def test_a_slot_kept_for_a_touch_is_no_attack():
    fight = hiveworld()
    wren, _ = fight.hero("Wren", character_class="Touched", hp=1), fight.foe(hp=1)
    fight.next("d10=9,1")
    fight.touch(wren, "instant")
    assert (
        forecast(Matchup(fight.rules, fight.encounter, fight.roster), [lambda sides: sides]).wins["foes"] == 1
    )


def test_one_in_full_defense_comes_out_to_fight():
    fight, bran, _ = mirror(hiveworld)
    fight.stance(bran, "full-defense")
    assert foresee(fight, 40).wins["party"] > 10


def test_batches_add_up_to_the_forecast_of_all_their_fights():
    fight, dice = mirror(howley)[0], seeded_dice(1)
    batches = (
        forecast(Matchup(fight.rules, fight.encounter, fight.roster), [dice] * fights)
        for fights in (1, 12, 7)
    )
    assert sum(batches, Forecast()) == foresee(fight, 20)


def test_a_fight_in_which_nobody_can_be_hurt_is_undecided_after_100_rounds():
    fight = hiveworld(stances="standard none/+0")
    fight.hero()
    fight.foe()
    seen = foresee(fight, 3)
    assert (seen.wins, seen.rounds) == ({"party": 0, "foes": 0}, {100: 3})


def test_a_fight_in_which_all_lose_their_turns_is_undecided():
    fight, *both = mirror(howley)
    for one in both:
        fight.effect(one, "frozen", skip=True)
    assert foresee(fight, 3).wins == {"party": 0, "foes": 0}


def test_it_takes_two_sides():
    fight, _, orc = mirror(howley)
    fight.hurt(orc, 8)
    with pytest.raises(Refusal, match="two sides"):
        foresee(fight, 1)


def test_the_margin_of_error_and_the_likely_rounds():
    seen = Forecast(1_000, {"party": 500}, {5: 100, 2: 500, 3: 400})
    assert (seen.margin, Forecast(1_000, {"party": 0}).margin) == pytest.approx((0.031, 0.003), abs=0.0005)
    assert [seen.rounds_by(share) for share in (0.5, 0.9, 0.95)] == [2, 3, 5]


def test_every_friend_is_bound_before_bleeding_to_death():
    fight = howley()
    fight.hero("Tess")
    for name in "ABCDEF":
        fight.hurt(fight.hero(name), 20)
    fight.effect(fight.foe(hp=500), "frozen", skip=True)
    assert set(foresee(fight, 2).lost.values()) == {0}


def test_those_who_are_down_are_lost_only_if_the_party_loses():
    outcomes = []
    for foe in ({"hp": 999, "damage": "1"}, {"hp": 1, "damage": "1"}):
        fight = adnd()
        fight.hero(hp=6, weapon="long sword", level=20), fight.hero("Tess", hp=1).set(hp=0), fight.foe(**foe)
        seen = foresee(fight, 5)
        outcomes.append((seen.outcomes, seen.lost))
    assert outcomes == [
        ({Outcome.SOMEONE_LOST: 5}, {"Bran": 5, "Tess": 5}),
        ({Outcome.UNSCATHED: 5}, {"Bran": 0, "Tess": 0}),
    ]


def test_one_who_is_turned_to_stone_is_lost_though_the_party_wins():
    fight = adnd()
    fight.hero(hp=99, level=9), fight.hero("Tess", hp=99, level=9)
    fight.foe(hp=30, damage="1", abilities="gaze (1 use): petrified")
    seen = foresee(fight, 5)
    assert (seen.wins["party"], seen.outcomes) == (5, {Outcome.SOMEONE_LOST: 5})


def test_one_who_falls_and_is_cured_has_fallen():
    fight = adnd()
    fight.hero(hp=1, abilities="mend (1 use): heal 9"), fight.hero("Odo", hp=1, abilities="mend: heal 9")
    fight.foe(hp=1, damage="1", abilities="+30 hit")
    fight.next("d10=9,9,1")
    seen = foresee(fight, 30)
    assert seen.outcomes.get(Outcome.SOMEONE_FELL, 0) > 15 and Outcome.UNSCATHED not in seen.outcomes


def test_foes_who_are_all_helpless_are_beaten_as_in_play():
    fight = adnd()
    fight.hero(hp=500, abilities="lull (1 use): asleep 2 rounds"), fight.foe(hp=9_999, damage="1")
    seen = foresee(fight, 5)
    assert (seen.wins["party"], seen.rounds) == (5, {1: 5})
