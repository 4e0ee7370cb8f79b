"""Parrying with a shield, and fighting with two weapons."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked, ParryRolled
from tests.rules.arena import howley


def duel(weapon="long sword", **sheet):
    fight = howley()
    return fight, fight.hero(**{"shield": "medium shield"} | sheet), fight.foe(weapon=weapon)


def parries(fight, attacker, bearer, blows=6, **how):
    """How many of so many hits the bearer tries to parry."""
    fight.script.fallback, tried = lambda sides: 2, 0
    for _ in range(blows):
        fight.attack(attacker, bearer, roll=19, damage=1, **how)
        tried += len(fight.told(ParryRolled))
    return tried


@pytest.mark.parametrize(
    ("shield", "points", "front", "side", "missiles"),
    [
        ("buckler", 35, 1, 0, 0),
        ("small shield", 45, 2, 0, 0),
        ("medium shield", 55, 6, 1, 0),
        ("body shield", 65, 6, 3, 6),
    ],
)
def test_the_shield_table_against_six_blows(shield, points, front, side, missiles):
    fight, bran, orc = duel(shield=shield, hp=99)
    assert (bran.points("shield"), bran.protection("shield")) == (points, 0)
    tried = [parries(fight, orc, bran, facing=way) for way in ("front", "shield-side", "weapon-side", "rear")]
    assert tried == [front, side, 0, 0]
    for weapon, thrown in [("short bow", False), ("spear", True)]:
        fight, bran, orc = duel(weapon, shield=shield)
        if thrown:
            orc.alter(orc.holding(), count=6)
        assert parries(fight, orc, bran, thrown=thrown) == missiles


@pytest.mark.parametrize(("d20", "hp", "shield", "body"), [(17, 20, 48, 25), (16, 14, 55, 24)])
def test_a_parry_puts_all_the_damage_on_the_shield(d20, hp, shield, body):
    fight, bran, orc = duel(armor="leather")
    fight.attack(orc, bran, f"d20=13,{d20} d8=7")
    assert (bran.hp, bran.points("shield"), bran.points("body")) == (hp, shield, body)
    assert fight.rolled == [20, 20, 8]


def test_a_parry_is_an_attack_roll_against_the_attackers_frontal_ec():
    fight = howley()
    bran = fight.hero(level=5, strength="18/51", shield="medium shield +1", weapon="club +3")
    wren = fight.hero("Wren", armor="chainmail", dexterity=17)
    fight.attack(wren, bran, "d20=19,9 d2=1")
    parry = fight.told(ParryRolled)[0].roll
    assert (parry.total, parry.needed) == (9 - 2 + 2 + 1, 16 - 6)


@pytest.mark.parametrize(("thac0", "d20", "level", "hp"), [(-30, 20, 1, 20), (20, 1, 30, 17)])
def test_a_natural_20_always_parries_and_a_natural_1_never(thac0, d20, level, hp):
    fight = howley()
    bran = fight.hero(shield="buckler", level=level)
    fight.attack(fight.foe(thac0=thac0), bran, f"d20=20,{d20}", damage=3)
    assert bran.hp == hp


@pytest.mark.parametrize(("dexterity", "penalty"), [(3, -5), (10, -2), (16, -1), (17, 0), (21, 0)])
def test_parrying_costs_2_on_attacks_and_parries_less_the_reaction_adjustment(dexterity, penalty):
    fight, bran, orc = duel(dexterity=dexterity)
    fight.attack(bran, orc, "d20=10")
    assert fight.told(Attacked)[0].roll.total == 10 + penalty
    fight.attack(orc, bran, "d20=20,10 d8=1")
    assert fight.told(ParryRolled)[0].roll.total == 10 + penalty


def test_a_shield_bearer_may_stop_parrying():
    fight, bran, orc = duel()
    fight.stance(bran, "standard")
    fight.attack(bran, orc, "d20=10")
    assert fight.told(Attacked)[0].roll.total == 10
    assert (parries(fight, orc, bran), bran.defense()) == (0, 6)


def test_a_miss_spends_no_parry_and_each_round_brings_new_ones():
    fight, bran, orc = duel(shield="buckler")
    for _ in range(2):
        fight.next_round("d10=1,1")
        fight.attack(orc, bran, "d20=2")
        assert parries(fight, orc, bran) == 1


def test_a_blow_that_would_bypass_can_be_parried():
    fight, bran, orc = duel("dagger", armor="full plate")
    fight.attack(orc, bran, "d20=19,17 d4=4")
    assert (bran.hp, bran.points("shield")) == (20, 51)


def test_a_shields_last_point_stops_a_whole_blow_and_then_it_parries_no_more():
    fight, bran, orc = duel()
    bran.wear_down("shield", 1)
    fight.attack(orc, bran, "d20=19,17 d8=8")
    assert (bran.hp, bran.points("shield")) == (20, 0)
    assert parries(fight, orc, bran) == 0


def test_one_who_is_down_does_not_parry():
    fight, bran, orc = duel()
    fight.hurt(bran, 20)
    assert parries(fight, orc, bran) == 0


def two_weapons(**sheet):
    fight = howley()
    bran, orc = fight.hero(weapon="long sword", offhand="dagger", **sheet), fight.foe()
    fight.stance(bran, "two-weapons")
    return fight, bran, orc


@pytest.mark.parametrize(
    ("sheet", "main", "off"),
    [
        ({}, -2, -4),
        ({"dexterity": 4}, -4, -6),
        ({"dexterity": 16}, -1, -3),
        ({"dexterity": 19}, 0, -1),
        ({"dexterity": 24}, 0, 0),
        ({"character_class": "ranger"}, 0, 0),
        ({"character_class": "ranger", "armor": "studded leather"}, 0, 0),
        ({"character_class": "ranger", "armor": "ringmail"}, -2, -4),
        ({"character_class": "ranger", "armor": "hide"}, -2, -4),
    ],
)
def test_the_penalties_for_two_weapons(sheet, main, off):
    fight, bran, orc = two_weapons(**sheet)
    fight.attack(bran, orc, "d20=10,10")
    assert [blow.roll.total - 10 for blow in fight.told(Attacked)] == [main, off]


def test_two_weapons_worsen_ec_only_while_both_are_used():
    fight, bran, _ = two_weapons()
    assert bran.defense() == 6
    fight.stance(bran, "standard")
    assert bran.defense() == 5


def test_the_off_hand_adds_one_attack_a_round():
    fight, bran, orc = two_weapons(level=13)
    for _ in range(2):
        fight.next_round("d10=1,9")
        fight.attack(bran, orc, "d20=10,10 d8=3 d4=2")
        fight.attack(bran, orc, "d20=10 d8=3")
    assert orc.hp == 4


def test_the_off_hand_does_not_follow_a_throw():
    fight, bran, orc = two_weapons()
    bran.equip(weapon="spear")
    fight.attack(bran, orc, "d20=5", thrown=True)
    assert fight.rolled == [20]


def test_the_off_hand_keeps_its_penalty_when_the_main_weapon_has_just_broken():
    fight = howley(fumbles_to_break=1)
    bran = fight.hero(weapon="long sword", offhand="dagger")
    fight.stance(bran, "two-weapons")
    fight.attack(bran, fight.foe(), "d20=1,10 d6=1")
    assert fight.told(Attacked)[1].roll.total == 6


def test_taking_up_a_shield_ends_fighting_with_two_weapons():
    fight, bran, orc = two_weapons()
    bran.equip(shield="buckler")
    fight.attack(bran, orc, "d20=10")
    assert (fight.rules.stance(bran.now), bran.defense()) == ("parry", 6)


@pytest.mark.parametrize(
    ("gear", "stance", "why"),
    [
        ({}, "parry", "needs a shield"),
        ({"weapon": "club"}, "two-weapons", "each hand"),
        ({"weapon": "club", "offhand": "dagger", "shield": "buckler"}, "two-weapons", "holding a shield"),
        ({"offhand": "sling"}, "two-weapons", "needs a melee weapon"),
    ],
)
def test_a_stance_needs_its_gear(gear, stance, why):
    fight = howley()
    with pytest.raises(Refusal, match=why):
        fight.stance(fight.hero(**gear), stance)


def test_a_ruined_shield_costs_nothing_to_hit():
    fight = howley()
    bran, orc = fight.hero(shield="buckler"), fight.foe()
    bran.wear_down("shield", 0)
    fight.attack(bran, orc, "d20=2")
    assert fight.told(Attacked)[0].roll.modifiers == []
