"""When a spell goes off, and what spoils it."""

import pytest

from hauberk_rules.characters.casters import slots_left
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Spoiled, Used
from tests.rules.arena import adnd, howley

FIREBALL = "d6=2,2,2,2,2 d20=1"


@pytest.fixture(params=[adnd, howley])
def arena(request):
    return request.param


def duel(arena, dice, character_class="mage", **house_rules):
    """Mirel's dagger adds 2 to her die, and the orc's club 4 to its own."""
    fight = arena(**house_rules)
    mirel = fight.hero("Mirel", character_class=character_class, level=5, weapon="dagger")
    orc = fight.foe(weapon="club")
    fight.next(dice)
    return fight, mirel, orc


def slots(fight, who):
    return next(iter(slots_left(fight.rules, who.now).values()))


def test_a_spell_whose_count_has_come_goes_off_at_once_and_the_turn_passes(arena):
    fight, mirel, orc = duel(arena, "d10=3,1")
    fight.cast(mirel, "magic missile", orc, dice="d4=1,2,3", by_gm=False)
    assert (orc.hp, slots(fight, mirel), fight.turn) == (11, [3, 2, 1], "Orc")


def test_a_slower_one_goes_off_by_itself(arena):
    fight, mirel, orc = duel(arena, "d10=3,1")
    fight.cast(mirel, "fireball", orc, by_gm=False)
    assert (fight.order, fight.turn, orc.hp) == ("5 Orc, 6 Mirel", "Orc", 20)
    fight.next(f"{FIREBALL} d10=1,1")
    assert (orc.hp, fight.encounter.round) == (10, 2)


def test_it_may_be_named_on_anothers_turn_but_only_once_and_not_after_ones_own(arena):
    fight, mirel, orc = duel(arena, "d10=9,1")
    fight.cast(mirel, "fireball", orc, by_gm=False)
    with pytest.raises(Refusal, match="already casting"):
        fight.cast(mirel, "sleep", orc, by_gm=False)
    fight, mirel, orc = duel(arena, "d10=1,9")
    fight.next()
    with pytest.raises(Refusal, match="already acted"):
        fight.cast(mirel, "sleep", orc, by_gm=False)
    fight.cast(mirel, "fireball", orc, dice=FIREBALL)  # for the GM it goes off at once
    assert (orc.hp, slots(fight, mirel)) == (10, [4, 2, 0])


def test_a_time_of_a_round_comes_after_even_second_attacks(arena):
    fight = arena()
    yew, _ = fight.hero("Yew", character_class="cleric"), fight.foe(weapon="long bow")
    fight.next("d10=1,10")
    fight.cast(yew, "bless", yew, by_gm=False)
    assert [slot.who for slot in fight.encounter.slots] == ["Orc", "Orc", "Yew"]


def test_a_spell_replaces_all_of_the_rounds_slots(arena):
    fight = arena()
    syl, orc = fight.hero("Syl", character_class="fighter/mage", level=5, weapon="long bow"), fight.foe()
    fight.next("d10=9,1")
    fight.cast(syl, "fireball", orc, by_gm=False)
    assert fight.order == "4 Orc, 12 Syl"


@pytest.mark.parametrize("mishap", ["wound", "held", "stunned", "silenced", "slowed"])
def test_a_mishap_while_waiting_spoils_it_and_spends_the_slot(arena, mishap):
    fight, mirel, orc = duel(arena, "d10=3,1")
    fight.cast(mirel, "fireball", orc, by_gm=False)
    fight.hurt(mirel, 1) if mishap == "wound" else fight.condition(mirel, mishap, 1)
    assert fight.told(Spoiled)
    fight.next("d10=1,1")
    assert (orc.hp, slots(fight, mirel)) == (20, [4, 2, 0])


def test_a_blow_that_armor_stops_spoils_nothing():
    fight, mirel, orc = duel(howley, "d10=3,1")
    mirel.equip(armor="elven chainmail")
    fight.cast(mirel, "fireball", orc, by_gm=False)
    fight.attack(orc, mirel, roll=13, damage=4)
    fight.next(f"{FIREBALL} d10=1,1")
    assert (mirel.points("body"), orc.hp) == (121, 10)


def test_the_wounded_cannot_begin_a_spell_until_the_next_round(arena):
    fight, mirel, orc = duel(arena, "d10=9,1")
    fight.hurt(mirel, 1)
    with pytest.raises(Refusal, match="wounded this round"):
        fight.cast(mirel, "sleep", orc, by_gm=False)
    fight.next_round("d10=1,9")
    fight.cast(mirel, "sleep", orc, dice="d4=1,1 d10=1,1", by_gm=False)
    assert orc.effects == ["asleep"]


def test_the_slowed_begin_no_spell_in_an_odd_round(arena):
    fight, mirel, orc = duel(arena, "d10=9,1")
    fight.condition(mirel, "slowed")
    with pytest.raises(Refusal, match="no turn"):
        fight.cast(mirel, "sleep", orc, by_gm=False)


@pytest.mark.parametrize("fate", ["dead", "removed"])
def test_a_spell_goes_off_harmlessly_if_its_target_is_gone(arena, fate):
    fight, mirel, orc = duel(arena, "d10=3,1")
    rat = fight.foe("Rat", dice="d10=10")
    fight.cast(mirel, "fireball", rat, by_gm=False)
    fight.hurt(rat, 20) if fate == "dead" else fight.remove(rat.now)
    fight.next("d10=1,1")
    assert (len(fight.told(Used)), orc.hp, fight.encounter.round) == (1, 20, 2)


def test_by_sides_a_spell_simply_takes_the_slot(arena):
    fight, mirel, orc = duel(arena, "d10=1,2", initiative="sides")
    fight.cast(mirel, "fireball", orc, dice=FIREBALL, by_gm=False)
    assert (orc.hp, fight.turn) == (10, "Mirel")
    with pytest.raises(Refusal, match="already acted"):
        fight.cast(mirel, "sleep", orc, by_gm=False)


def test_a_spell_that_the_bot_does_not_know_spends_its_slot(arena):
    fight, mirel, _ = duel(arena, "d10=1,9")
    fight.cast(mirel, "knock", level=2, by_gm=False)
    assert (fight.told(Used)[0].announced, slots(fight, mirel)) == (True, [4, 1, 1])


@pytest.mark.parametrize("does", ["save spell or dazzled (-2 hit) 3 rounds", "0 fire, save spell for half"])
@pytest.mark.parametrize(("d20", "spoiled"), [(1, True), (20, False)])
def test_a_failed_save_spoils_it_though_it_does_no_damage(arena, does, d20, spoiled):
    fight, mirel, orc = duel(arena, "d10=3,1")
    orc.set(abilities=(f"flash: {does}",))
    fight.cast(mirel, "fireball", orc, by_gm=False)
    fight.cast(orc, "flash", mirel, dice=f"d20={d20}")
    assert (bool(fight.told(Spoiled)), mirel.activity.casting, mirel.hp) == (spoiled, not spoiled, 20)


def test_its_caster_has_no_dexterity_bonus_while_it_waits(arena):
    fight, mirel, orc = duel(arena, "d10=3,1")
    mirel.set(dexterity=17)
    before = mirel.defense()
    fight.cast(mirel, "fireball", orc, by_gm=False)
    assert mirel.defense() == before + 3
    fight.next(f"{FIREBALL} d10=1,1")
    assert mirel.defense() == before
