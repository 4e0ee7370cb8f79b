"""Turn order, and what passes with a round."""

import pytest

from hauberk_rules.combat.effects import end_effects
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked
from tests.rules.arena import hiveworld


def three(**house):
    """Round 1 has begun: A acts at 9, B at 6 and C at 3."""
    fight = hiveworld(**house)
    a, b, c = fight.hero("A"), fight.hero("B"), fight.foe("C")
    fight.next("d10=9,6,3")
    return fight, a, b, c


def rest_of_round(fight):
    """Whose turn it is, and then whose comes, to the end of the round."""
    fight.script.fallback, round_, turns = lambda sides: 1, fight.encounter.round, ""
    while fight.encounter.round == round_:
        turns += fight.turn
        fight.next()
    return turns


def test_initiative_is_rolled_each_round_in_the_order_of_joining():
    fight, *_ = three()
    assert (fight.order, fight.turn) == ("9 A, 6 B, 3 C", "A")
    fight.next_round("d10=1,2,8")
    assert (fight.encounter.round, fight.order, fight.turn) == (2, "8 C, 2 B, 1 A", "C")


def test_without_rerolls_the_first_dice_stand():
    fight, *_ = three(reroll_initiative="off")
    fight.next_round("")
    assert (fight.encounter.round, fight.order) == (2, "9 A, 6 B, 3 C")


def test_a_tie_goes_to_whoever_joined_first():
    fight = hiveworld()
    first = fight.hero("First")
    fight.foe("Z")
    fight.hero("M")
    fight.remove(first.now)
    fight.hero("A")
    fight.next("d10=5,5,5")
    assert fight.order == "5 Z, 5 M, 5 A"


def test_the_fallen_are_skipped_and_roll_no_initiative():
    fight, _, b, _ = three()
    fight.hurt(b, 20)
    fight.next()
    assert (fight.turn, fight.order) == ("C", "9 A, 6 B, 3 C")
    fight.next("d10=2,4")
    assert fight.order == "4 C, 2 A"


def test_one_who_is_healed_before_their_slot_still_has_it():
    fight, _, b, _ = three()
    fight.hurt(b, 20)
    fight.heal(b, hp=1)
    assert rest_of_round(fight) == "ABC"


def test_felling_the_current_combatant_leaves_the_turn_where_it_is():
    fight, a, *_ = three()
    fight.hurt(a, 20)
    assert rest_of_round(fight) == "ABC"


@pytest.mark.parametrize(("removed", "turns"), [("A", "BC"), ("B", "C"), ("C", "B")])
def test_only_removing_the_current_combatant_passes_the_turn(removed, turns):
    fight, *_ = three()
    fight.next()
    fight.remove(fight.combatants[removed])
    assert rest_of_round(fight) == turns


def test_removing_the_last_to_act_begins_the_next_round():
    fight, *_, c = three()
    fight.next()
    fight.next()
    fight.play("d10=2,7", fight.remove, c.now)
    assert (fight.encounter.round, fight.turn) == (2, "B")


@pytest.mark.parametrize(
    ("d10", "speed", "turns"), [(8, 0, "BC"), (6, 0, "BDC"), (3, 0, "BCD"), (9, 5, "BDC"), (10, 10, "BC")]
)
def test_a_latecomer_acts_only_in_slots_after_the_current_one(d10, speed, turns):
    fight, *_ = three()
    fight.next()
    fight.foe("D", f"d10={d10}", speed=speed)
    assert rest_of_round(fight) == turns


def test_with_nobody_able_the_turn_does_not_pass():
    fight, a, b, c = three()
    fight.hurt(a, 20)
    fight.hurt(c, 20)
    fight.effect(b, "held", skip=True)
    with pytest.raises(Refusal, match="Nobody"):
        fight.next()


def test_an_emptied_fight_goes_on_when_someone_joins():
    fight, *all_three = three()
    for one in all_three:
        fight.remove(one.now)
    assert fight.turn is None
    fight.foe("D", "d10=4")
    fight.next("d10=5")
    assert (fight.encounter.round, fight.turn) == (2, "D")


def test_an_encounter_holds_200():
    fight = hiveworld()
    fight.join(*(fight.character(f"Hero {number}") for number in range(200)))
    with pytest.raises(Refusal, match="200"):
        fight.foe()


# Typed initiative


def test_a_total_typed_before_round_1_is_for_that_round_only():
    fight = hiveworld()
    a, _ = fight.hero("A", speed=3), fight.foe("B")
    fight.set_initiative(a.now, 12)
    fight.next("d10=5")
    assert fight.order == "12 A, 5 B, 2 A"
    fight.next_round("d10=1,5")
    assert fight.order == "5 B, 4 A"


def test_a_total_typed_before_anyone_acts_starts_the_round_from_the_top():
    fight, *_, c = three()
    fight.set_initiative(c.now, 10)
    assert rest_of_round(fight) == "CAB"


@pytest.mark.parametrize(
    ("who", "total", "turns"), [("A", 1, "BCD"), ("B", 2, "CBD"), ("C", 0, "BDC"), ("D", 10, "BDC")]
)
def test_a_total_typed_later_neither_repeats_nor_loses_a_turn(who, total, turns):
    fight, *_ = three()
    fight.foe("D", "d10=1")
    fight.next()
    fight.set_initiative(fight.combatants[who], total)
    assert rest_of_round(fight) == turns


def test_an_attack_has_begun_the_round():
    fight, a, _, c = three()
    fight.attack(a, c, "d20=2")
    fight.set_initiative(c.now, 10)
    assert rest_of_round(fight) == "ACB"


def test_a_total_typed_when_it_is_nobodys_turn_gives_none_to_the_held():
    fight = hiveworld()
    a, b, c = fight.hero("A"), fight.hero("B"), fight.foe("C")
    fight.hurt(b, 20)
    fight.next("d10=9,3")
    fight.attack(a, c, "d20=15 d10=5", damage=20)
    fight.remove(a.now)
    fight.heal(b, hp=1)
    fight.effect(b, "held", skip=True)
    fight.set_initiative(b.now, 1)
    assert fight.turn is None


def test_the_fallen_take_no_typed_total():
    fight, _, b, _ = three()
    fight.hurt(b, 20)
    with pytest.raises(Refusal, match="no initiative"):
        fight.set_initiative(b.now, 10)


# Strict and open order


def test_in_strict_order_only_the_current_slot_is_open_and_attacks_out_of_turn_spend_none():
    fight, a, b, c = three()
    assert (fight.slot_for(a.now).count, fight.slot_for(b.now)) == (9, None)
    fight.attack(a, c, "d20=2")
    fight.attack(b, c, "d20=2")
    assert (a.activity.spent, b.activity.spent) == ((0,), ())
    assert rest_of_round(fight) == "ABC"


def test_in_open_order_a_slot_is_spent_at_any_time_and_once():
    fight, _, b, c = three(turn_order="open")
    assert fight.slot_for(b.now).count == 6
    fight.attack(b, c, "d20=2")
    assert fight.slot_for(b.now) is None
    assert rest_of_round(fight) == "AC"
    assert fight.slot_for(b.now) is not None


def test_in_open_order_two_slots_are_two_attacks():
    fight, *_, c = three(turn_order="open")
    fight.set_initiative(c.now, 12)
    counts = []
    for _ in range(2):
        counts.append(fight.slot_for(c.now).count)
        fight.play("", fight.end_slots, [fight.slot_for(c.now)])
    assert (counts, fight.slot_for(c.now)) == ([12, 2], None)


def test_in_open_order_a_slot_that_was_passed_over_can_still_be_spent():
    fight, a, *_ = three(turn_order="open")
    fight.next()
    assert fight.slot_for(a.now).count == 9


@pytest.mark.parametrize(("who", "turns"), [("A", "BC"), ("B", "AC")])
def test_a_slot_that_is_given_up_is_gone(who, turns):
    fight, *_ = three(turn_order="open")
    fight.end_slots([fight.slot_for(fight.combatants[who])])
    assert fight.slot_for(fight.combatants[who]) is None
    assert rest_of_round(fight) == turns


def test_open_order_gives_a_latecomer_no_slot_that_has_passed():
    fight, *_ = three(turn_order="open")
    assert fight.slot_for(fight.foe("D", "d10=10").now) is None


# Stances and effects


def test_a_stance_waits_for_the_next_round_once_one_has_attacked_or_been_attacked():
    fight, a, b, c = three()
    fight.attack(a, c, "d20=2")
    for one in (a, b, c):
        fight.stance(one, "full-attack")
    assert [fight.rules.stance(one) for one in fight.roster] == ["standard", "full-attack", "standard"]
    for _ in range(2):
        fight.next_round("d10=9,6,3")
        assert {fight.rules.stance(one) for one in fight.roster} == {"full-attack"}


def test_keeping_ones_stance_calls_off_a_change():
    fight, a, _, c = three()
    fight.attack(a, c, "d20=2")
    fight.stance(a, "full-attack")
    fight.stance(a, "standard")
    fight.next_round("d10=9,6,3")
    assert fight.rules.stance(a.now) == "standard"


def test_attacks_before_round_1_delay_no_stance():
    fight = hiveworld()
    bran, orc = fight.hero(), fight.foe()
    fight.attack(bran, orc, "d20=2")
    fight.stance(orc, "full-defense")
    assert fight.rules.stance(orc.now) == "full-defense"


def test_effects_modify_attacks_by_and_against_their_bearer():
    fight, a, _, c = three()
    fight.effect(a, "Blessed", hit=9)
    fight.effect(a, "blessed", hit=3, damage=2, defense=7)
    fight.effect(c, "blurred", hit=7, damage=7, defense=1)
    fight.attack(a, c, "d20=13 d10=5 d2=1")
    assert (fight.told(Attacked)[0].roll.total, c.hp) == (15, 17)


@pytest.mark.parametrize("laid_in", [0, 1, 2])
def test_an_effect_of_2_rounds_lasts_through_this_one_and_the_next(laid_in):
    fight = hiveworld()
    bran = fight.hero()
    fight.script.fallback = lambda sides: 5
    lasted = []
    for round_ in range(6):
        if round_ == laid_in:
            fight.effect(bran, "blessed", rounds=2)
        lasted += [round_] if bran.state.effects else []
        fight.next()
    assert lasted == {0: [0, 1, 2], 1: [1, 2], 2: [2, 3]}[laid_in]


def test_an_effect_that_skips_lasts_until_cleared():
    fight, _, b, _ = three()
    fight.effect(b, "asleep", skip=True)
    assert [rest_of_round(fight), rest_of_round(fight)] == ["AC", "AC"]
    fight.update(end_effects(fight, b.now, list(b.state.effects)))
    assert rest_of_round(fight) == "ABC"


def test_a_round_in_which_all_are_surprised_goes_by():
    fight = hiveworld()
    for one in (fight.hero(), fight.foe()):
        fight.effect(one, "surprised", rounds=1, skip=True)
    fight.next("d10=9,3,2,8")
    assert (fight.encounter.round, fight.turn) == (2, "Orc")


def test_stances_and_effects_end_with_the_fight():
    fight, a, *_ = three()
    fight.stance(a, "full-attack")
    fight.effect(a, "blessed")
    fight.remove(a.now)
    assert (fight.rules.stance(a.now), a.state.effects) == ("standard", ())
