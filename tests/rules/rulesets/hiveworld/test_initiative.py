"""The count, second attacks and Touches."""

import pytest

from hauberk_rules.errors import Refusal
from tests.rules.arena import hiveworld, howley


def counts(d10, **sheet):
    fight = hiveworld()
    fight.hero(**sheet)
    fight.next(f"d10={d10}")
    return [slot.count for slot in fight.encounter.slots]


@pytest.mark.parametrize(
    ("total", "slots"),
    [(-2, [-2]), (10, [10]), (11, [11, 1]), (15, [15, 5]), (18, [15, 8]), (21, [15, 11]), (27, [15, 15])],
)
def test_above_10_there_is_a_second_attack_and_no_slot_is_above_15(total, slots):
    assert counts(5, speed=total - 5) == slots


@pytest.mark.parametrize(
    ("size", "count"),
    [("tiny", 7), ("small", 6), ("medium", 5), ("large", 4), ("huge", 3), ("gargantuan", 2)],
)
def test_the_small_are_quick(size, count):
    assert counts(5, size=size) == [count]


def test_level_weapon_and_dexterity_change_nothing():
    assert counts(5, level=20, weapon="long bow", dexterity=18) == [5]


def test_on_a_tied_count_the_higher_total_goes_first():
    fight = hiveworld()
    for name, speed in [("A", 0), ("B", 6), ("C", 8)]:
        fight.hero(name, speed=speed)
    fight.next("d10=8,10,10")
    assert fight.order == "15 C, 15 B, 8 C, 8 A, 6 B"


def with_wren(dice, speed=0, **house):
    fight = hiveworld(**house)
    wren, orc, _ = fight.hero("Wren", character_class="Touched", speed=speed), fight.foe(), fight.foe("Rat")
    fight.next(dice)
    return fight, wren, orc


@pytest.mark.parametrize(
    ("house", "use", "count"),
    [
        ({}, "instant", 12),
        ({}, "attack", 7),
        ({}, "sustained", 2),
        ({"touch_uses": "healing -2"}, "healing", 5),
        ({"touch_uses": "healing -2"}, "instant", 12),
        ({"touch_uses": "instant +9"}, "instant", 15),
    ],
)
def test_a_touch_is_one_slot_at_the_bare_d10_plus_its_use(house, use, count):
    fight, wren, _ = with_wren("d10=7,9,3", speed=6, **house)
    fight.touch(wren, use)
    assert [slot.count for slot in fight.encounter.slots if slot.who == "Wren"] == [count]


def test_a_touch_whose_count_has_passed_comes_next():
    fight, wren, _ = with_wren("d10=5,9,7")
    fight.touch(wren, "instant")
    assert (fight.turn, fight.order) == ("Orc", "9 Orc, 10 Wren, 7 Rat")


@pytest.mark.parametrize(("use", "turn"), [("sustained", "Orc"), ("attack", "Wren"), ("instant", "Wren")])
def test_on_ones_own_turn_a_touch_that_is_still_to_come_passes_it_on(use, turn):
    fight, wren, _ = with_wren("d10=9,7,3")
    fight.touch(wren, use)
    assert fight.turn == turn


def test_a_touch_allows_no_weapon_attack_that_round():
    fight, wren, orc = with_wren("d10=9,7,3")
    fight.touch(wren, "attack")
    with pytest.raises(Refusal, match="no weapon attack"):
        fight.attack(wren, orc)
    fight.next_round("d10=9,7,3")
    fight.attack(wren, orc, "d20=15 d10=5 d2=2")
    assert orc.hp == 18


def test_it_is_too_late_for_a_touch_after_an_attack():
    fight, wren, orc = with_wren("d10=9,7,3")
    fight.attack(wren, orc, "d20=2")
    with pytest.raises(Refusal, match="already acted"):
        fight.touch(wren, "sustained")


def test_it_is_too_late_for_a_touch_once_a_slot_has_passed():
    fight, wren, _ = with_wren("d10=9,7,3", speed=3)
    fight.next()
    with pytest.raises(Refusal, match="already acted"):
        fight.touch(wren, "sustained")


def test_in_open_order_it_is_too_late_for_a_touch_once_a_slot_is_given_up():
    fight, wren, _ = with_wren("d10=2,7,3", turn_order="open")
    fight.end_slots([fight.slot_for(wren.now)])
    with pytest.raises(Refusal, match="already acted"):
        fight.touch(wren, "instant")


def test_a_touch_after_a_typed_total_uses_the_die_which_that_implies():
    fight, wren, _ = with_wren("d10=1,9,3", speed=2)
    fight.set_initiative(wren.now, 8)
    fight.touch(wren, "attack")
    assert fight.order == "9 Orc, 6 Wren, 3 Rat"


def test_a_total_typed_after_a_touch_moves_it_and_gives_no_attack():
    fight, wren, _ = with_wren("d10=5,9,3")
    fight.touch(wren, "attack")
    fight.set_initiative(wren.now, 14)
    assert (fight.order, fight.encounter.slot.intent.name) == ("14 Wren, 9 Orc, 3 Rat", "a Touch (attack)")


@pytest.mark.parametrize(
    ("arena", "character_class", "why"),
    [
        (hiveworld, "Bull", "not one of the Touched"),
        (hiveworld, "Touched", "round has begun"),
        (howley, "mage", "no Touches"),
    ],
)
def test_a_touch_needs_one_of_the_touched_and_a_round(arena, character_class, why):
    fight = arena()
    with pytest.raises(Refusal, match=why):
        fight.touch(fight.hero(character_class=character_class), "instant")
