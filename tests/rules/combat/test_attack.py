"""The attack, as far as both rulesets share it."""

import pytest

from hauberk_rules.combat.group_attack import attack_together
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked, SideFell
from hauberk_rules.model.actions import Attack
from tests.rules.arena import hiveworld, howley


@pytest.mark.parametrize(
    ("d20", "bonus", "hits"),
    [(15, 0, True), (14, 0, False), (13, 2, True), (16, -2, False), (20, -30, True), (1, 30, False)],
)
def test_a_hit_needs_thac0_less_defense_unless_the_die_shows_20_or_1(d20, bonus, hits):
    fight = howley()
    bran, orc = fight.hero(), fight.foe()
    fight.attack(bran, orc, f"d20={d20}", bonus=bonus, damage=2)
    assert orc.hp == (18 if hits else 20)


def test_natural_means_the_die_and_never_the_total():
    fight = howley()
    bran, orc = fight.hero(weapon="club"), fight.foe(thac0=-20)  # EC -3, so 23 is needed
    fight.attack(bran, orc, "d20=18", bonus=2)
    fight.attack(bran, orc, "d20=3", bonus=-2)
    assert (orc.hp, bran.holding().fumbles) == (20, 0)


@pytest.mark.parametrize(
    ("weapon", "thrown", "to_hit", "damage"),
    [
        ("spear", False, +2, +4),
        ("spear", True, +5, +4),
        ("dart", False, +5, +4),
        ("long bow", False, +3, 0),
        ("spear +2", False, +4, +6),
        ("long bow -1", False, +2, -1),
    ],
)
def test_strength_dexterity_and_magic(weapon, thrown, to_hit, damage):
    fight = howley()
    bran, orc = fight.hero(strength="18/76", dexterity=19, weapon=weapon), fight.foe()
    fight.attack(bran, orc, "d20=15", damage=3, thrown=thrown)
    assert (fight.told(Attacked)[0].roll.total, orc.hp) == (15 + to_hit, 17 - damage)


@pytest.mark.parametrize(
    ("size", "die"),
    [("tiny", 8), ("small", 8), ("medium", 8), ("large", 12), ("huge", 12), ("gargantuan", 12)],
)
def test_the_second_damage_figure_is_for_targets_above_medium(size, die):
    fight = howley()
    bran, orc = fight.hero(weapon="long sword"), fight.foe(size=size)
    fight.attack(bran, orc, f"d20=15 d{die}=7")
    assert orc.hp == 13


@pytest.mark.parametrize(("armor", "hp"), [(None, 19), ("leather", 20)])
def test_a_hit_rolls_at_least_1_damage_before_armor(armor, hp):
    fight = howley()
    bran, orc = fight.hero(strength="3", weapon="club"), fight.foe(armor=armor)
    fight.attack(bran, orc, "d20=18 d6=1", damage_bonus=-3)
    assert orc.hp == hp


@pytest.mark.parametrize("arena", [hiveworld, howley])
@pytest.mark.parametrize(
    ("facing", "total"), [("front", 5), ("shield-side", 5), ("weapon-side", 5), ("rear", 7)]
)
def test_only_the_rear_is_easier_to_hit(arena, facing, total):
    fight = arena()
    fight.attack(fight.hero(), fight.foe(), "d20=5", facing=facing)
    assert fight.told(Attacked)[0].roll.total == total


def test_a_routine_is_one_attack_and_typed_dice_are_for_its_first_blow():
    fight = howley()
    bran, bear = fight.hero(), fight.foe(damage="1d3 1d3 1d6")
    fight.attack(bear, bran, "d20=2,15 d6=5", roll=15, damage=3)
    assert bran.hp == 12
    assert [blow.roll.typed for blow in fight.told(Attacked)] == [True, False, False]


def test_a_routine_stops_when_the_target_falls():
    fight = howley()
    bran, bear = fight.hero(hp=4), fight.foe(damage="1d3 1d3 1d6")
    fight.attack(bear, bran, "d20=15,15 d3=2,3")
    assert (bran.hp, bran.status) == (-1, "down")
    assert [fell.who.state.side for fell in fight.told(SideFell)] == ["party"]


def test_a_routine_on_the_fallen_stops_at_death():
    fight = howley()
    bran, bear = fight.hero(), fight.foe(damage="1d3 1d3 1d6")
    fight.hurt(bran, 25)
    fight.attack(bear, bran, "d20=15,15 d3=2,3")
    assert bran.status == "dead"


def test_the_weapon_in_hand_comes_before_claws_and_claws_before_a_fist():
    fight = howley()
    bran, orc = fight.hero(), fight.foe(weapon="long sword", damage="1d4")
    fight.attack(orc, bran, "d20=15 d8=1")
    fight.attack(orc, bran, "d20=15 d4=1", weapon="natural")
    orc.alter(orc.holding(), broken=True)
    fight.attack(orc, bran, "d20=15 d4=1")
    fight.attack(bran, orc, "d20=15 d2=2")
    assert (bran.hp, orc.hp) == (17, 18)


@pytest.mark.parametrize(
    ("how", "why"),
    [({"weapon": "pike"}, "no weapon"), ({"thrown": True}, "cannot throw"), ({"aim": "tail"}, "no location")],
)
def test_an_impossible_attack_is_refused_before_any_roll(how, why):
    fight = hiveworld()
    with pytest.raises(Refusal, match=why):
        fight.attack(fight.hero(weapon="mace"), fight.foe(), **how)


def test_the_fallen_do_not_attack_and_nobody_attacks_the_dead_or_themselves():
    fight = howley()
    bran, wren, orc = fight.hero(), fight.hero("Wren"), fight.foe()
    fight.hurt(wren, 20)
    fight.hurt(orc, 20)
    for attacker, target, why in [(wren, bran, "down"), (bran, orc, "dead"), (bran, bran, "own target")]:
        with pytest.raises(Refusal, match=why):
            fight.attack(attacker, target)


def test_a_hidden_monster_shows_itself_by_attacking():
    fight = howley()
    bran, orc = fight.hero(), fight.foe()
    fight.update(orc.with_state(hidden=True))
    fight.attack(orc, bran, "d20=2")
    assert not orc.state.hidden


def test_a_group_shares_out_its_targets_and_passes_over_the_fallen():
    fight = howley()
    heroes = [fight.hero("Bran", hp=1), fight.hero("Wren")]
    orcs = [fight.foe(name) for name in "ABCD"]
    fight.hurt(orcs[1], 20)
    attackers, targets = [orc.now for orc in orcs], [hero.now for hero in heroes]
    fight.play("d20=15,2,2 d2=1", attack_together, fight, attackers, targets, Attack())
    assert [blow.who.name for blow in fight.told(Attacked)] == ["A", "C", "D"]
    assert [blow.target.name for blow in fight.told(Attacked)] == ["Bran", "Wren", "Wren"]


def test_a_group_with_nobody_able_is_told_why():
    fight = howley()
    bran, orc = fight.hero(), fight.foe()
    fight.effect(orc, "asleep", skip=True)
    with pytest.raises(Refusal, match="while asleep"):
        attack_together(fight, [orc.now], [bran.now], Attack())


def test_a_group_leaves_out_whoever_has_an_obstacle_and_is_refused_if_all_have():
    fight = howley()
    bran, charmed, clubber = fight.hero(), fight.foe("A", weapon="spear"), fight.foe("B", weapon="mace")
    thrower = fight.foe("C", weapon="spear")
    fight.condition(charmed, "charmed")
    group, throw = [charmed.now, clubber.now, thrower.now], Attack(thrown=True)
    fight.play("d20=2", attack_together, fight, group, [bran.now], throw)
    assert [blow.who.name for blow in fight.told(Attacked)] == ["C"]
    with pytest.raises(Refusal, match="A is charmed"):
        attack_together(fight, group[:2], [bran.now], throw)
