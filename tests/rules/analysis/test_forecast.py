"""Playing a fight out."""

from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hauberk_rules.analysis.forecast import FEWEST, MARGIN, Forecast, forecast
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from tests.rules.arena import hiveworld, howley

either_ruleset = pytest.mark.parametrize("arena", [hiveworld, howley])


def foresee(fight, fights):
    return forecast(fight.rules, fight.encounter, fight.roster, [seeded_dice(1)] * fights)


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
    assert (seen.wins, seen.died["Bran"]) == ({"party": 0, "foes": 50}, 50)


@either_ruleset
def test_wounds_count(arena):
    fight, bran, _ = mirror(arena)
    fight.hurt(bran, 7)
    assert foresee(fight, 100).wins["party"] < 30


def test_the_repair_bill_includes_the_wear_so_far():
    fight = hiveworld()
    bran, orc = fight.hero(armor="leather"), fight.foe(hp=1)
    bran.wear_down("head", 12)
    fight.effect(orc, "held", skip=True)
    assert foresee(fight, 10).repair_hours["Bran"] == 10 * 7


def test_a_slot_already_attacked_in_is_not_played_again():
    fight = howley()
    bran, orc = fight.hero(hp=1), fight.foe(hp=1)
    fight.next("d10=1,9")
    fight.attack(bran, orc, "d20=2")
    always_hitting = forecast(fight.rules, fight.encounter, fight.roster, [lambda sides: sides])
    assert (always_hitting.wins["foes"], always_hitting.rounds) == (1, {1: 1})


def test_a_slot_kept_for_a_touch_is_no_attack():
    fight = hiveworld()
    wren, _ = fight.hero("Wren", character_class="Touched", hp=1), fight.foe(hp=1)
    fight.next("d10=9,1")
    fight.touch(wren, "instant")
    assert forecast(fight.rules, fight.encounter, fight.roster, [lambda sides: sides]).wins["foes"] == 1


def test_one_in_full_defense_comes_out_to_fight():
    fight, bran, _ = mirror(hiveworld)
    fight.stance(bran, "full-defense")
    assert foresee(fight, 40).wins["party"] > 10


@pytest.mark.parametrize(("wins", "enough"), [(400, FEWEST), (360, 891), (200, 2_397)])
def test_a_lopsided_fight_takes_few_fights_and_a_close_one_many(wins, enough):
    assert Forecast(FEWEST, {"party": wins, "foes": FEWEST - wins}).enough == enough


@given(st.integers(FEWEST, 5_000), st.floats(0, 1))
def test_there_have_been_enough_fights_just_when_the_margin_is_reached(fights, share):
    seen = Forecast(fights, {"party": round(fights * share)})
    assert (seen.enough <= fights) == (seen.margin(seen.wins["party"]) <= MARGIN)


def test_batches_add_up_to_the_forecast_of_all_their_fights():
    fight, dice = mirror(howley)[0], seeded_dice(1)
    batches = (forecast(fight.rules, fight.encounter, fight.roster, [dice] * fights) for fights in (1, 12, 7))
    assert sum(batches, Forecast()) == foresee(fight, 20)


def test_a_fight_in_which_nobody_can_be_hurt_is_undecided_after_100_rounds():
    fight = hiveworld(stances="standard none/+0")
    fight.hero()
    fight.foe()
    seen = foresee(fight, 3)
    assert (seen.wins, seen.rounds) == ({"party": 0, "foes": 0}, {100: 3})


def test_a_fight_in_which_all_are_held_is_undecided():
    fight, *both = mirror(howley)
    for one in both:
        fight.effect(one, "held", skip=True)
    assert foresee(fight, 3).wins == {"party": 0, "foes": 0}


def test_it_takes_two_sides():
    fight, _, orc = mirror(howley)
    fight.hurt(orc, 8)
    with pytest.raises(Refusal, match="two sides"):
        foresee(fight, 1)


def test_the_margin_of_error_and_the_likely_rounds():
    seen = Forecast(1_000, {}, {5: 100, 2: 500, 3: 400})
    assert (seen.margin(500), seen.margin(0)) == pytest.approx((0.031, 0.003), abs=0.0005)
    assert [seen.rounds_by(share) for share in (0.5, 0.9, 0.95)] == [2, 3, 5]


def test_every_friend_is_bound_before_bleeding_to_death():
    fight = howley()
    fight.hero("Tess")
    for name in "ABCDEF":
        fight.hurt(fight.hero(name), 20)
    fight.effect(fight.foe(hp=500), "held", skip=True)
    assert set(foresee(fight, 2).died.values()) == {0}
