"""The named conditions, and how long an effect lasts."""

import pytest

from hauberk_rules.combat.actions import perform
from hauberk_rules.combat.effects import add_effect
from hauberk_rules.combat.health import rest
from hauberk_rules.combat.morale import check_morale
from hauberk_rules.combat.roster import once_out
from hauberk_rules.combat.spells import uses_left
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked, Fumbled
from hauberk_rules.language.traits import traits
from hauberk_rules.model.actions import Heal, Move
from hauberk_rules.model.combatant import Effect
from tests.rules.arena import EVERY_RULESET, adnd, hiveworld, howley

everywhere = pytest.mark.parametrize("arena", EVERY_RULESET)


def bonus(fight, attacker, target):
    fight.attack(attacker, target, roll=2, bonus=-10)
    return fight.told(Attacked)[0].roll.total + 8


@everywhere
@pytest.mark.parametrize(
    ("name", "against", "own"),
    [
        ("stunned", 4, None), ("surprised", 1, None), ("prone", 4, 0), ("blinded", 4, -4), ("unseen", -4, 0),
        ("invisible", -4, 0), ("afraid", 0, None), ("entangled", 0, None), ("slowed", 4, -4),
        ("silenced", 0, 0), ("tipsy", 0, 0),
    ],
)  # fmt: skip
def test_what_each_does_to_attack_rolls(arena, name, against, own):
    fight = arena()
    bran, orc = fight.hero(), fight.foe()
    fight.condition(bran, name)
    assert bonus(fight, orc, bran) == against
    if own is None:
        with pytest.raises(Refusal, match=f"cannot attack while {name}"):
            bonus(fight, bran, orc)
    else:
        assert bonus(fight, bran, orc) == own


@pytest.mark.parametrize("arena", [howley, adnd])
@pytest.mark.parametrize("name", ["asleep", "held", "paralyzed", "stunned", "surprised"])
def test_those_who_lose_their_turns_lose_their_dexterity_bonus(arena, name):
    fight = arena()
    nimble = fight.hero(dexterity=17)
    before = nimble.defense()
    fight.condition(nimble, name)
    assert (nimble.defense(), nimble.able) == (before + 3, False)


@everywhere
@pytest.mark.parametrize("name", ["asleep", "held", "paralyzed"])
def test_a_melee_blow_cannot_miss_the_helpless_and_a_missile_can(arena, name):
    fight = arena()
    fight.condition(bran := fight.hero(), name)
    fight.hit(fight.foe("Archer", weapon="long bow"), bran, 3, roll=2)
    fight.hit(fight.foe(weapon="club"), bran, 3, roll=1)
    assert (bran.hp, fight.told(Fumbled)) == (17, [])


def test_the_stunned_do_not_parry():
    fight = howley()
    fight.condition(bran := fight.hero(shield="medium shield"), "stunned")
    fight.hit(fight.foe(weapon="club"), bran, 3)
    assert bran.hp == 17


def test_losing_hit_or_evasion_points_wakes_a_sleeper_and_a_blow_that_armor_stops_does_not():
    fight = hiveworld()
    orc = fight.foe(weapon="club", abilities="sap: drain 1")
    sleepers = fight.hero(ep=5), fight.hero("Tess", armor="copper"), fight.hero("Yew", level=3)
    for sleeper in sleepers:
        fight.condition(sleeper, "asleep")
    fight.hit(orc, sleepers[0], 1)
    fight.hit(orc, sleepers[1], 1)
    fight.cast(orc, "sap", sleepers[2])
    assert [one.effects for one in sleepers] == [[], ["asleep"], []]


@everywhere
def test_the_charmed_spare_the_charmers_side_alone(arena):
    fight = arena()
    bran, tess, nixie = fight.hero(), fight.hero("Tess"), fight.foe(abilities="sing: charmed")
    fight.cast(nixie, "sing", bran)
    with pytest.raises(Refusal, match="will not harm"):
        fight.hit(bran, fight.foe("Pike"), 1)
    fight.hit(bran, tess, 1)
    assert tess.hp == 19


def test_a_figure_that_is_typed_replaces_the_conditions_own():
    fight = adnd()
    bran, orc = fight.hero(), fight.foe(abilities="trip: prone (-2 defense, -1 hit)")
    fight.cast(orc, "trip", bran)
    assert (bonus(fight, orc, bran), bonus(fight, bran, orc)) == (2, -1)


@pytest.mark.parametrize(
    ("arena", "order"),
    [
        (hiveworld, "5 Orc, 4 Bran, 4 Bran"),
        (howley, "3 Bran, 3 Bran, 8 Orc"),
        (adnd, "3 Bran, 3 Bran, 8 Orc"),
    ],
)
def test_the_hasted_are_2_quicker_and_have_each_slot_twice(arena, order):
    fight = arena()
    fight.condition(fight.hero(), "hasted")
    fight.foe()
    fight.next("d10=2,5")
    assert fight.order == order


@everywhere
def test_the_slowed_act_in_even_rounds(arena):
    fight = arena()
    fight.condition(fight.hero(), "slowed")
    fight.foe()
    fight.next("d10=2,5")
    assert "Bran" not in fight.order
    fight.next_round("d10=2,5")
    assert "Bran" in fight.order


@pytest.mark.parametrize(("dice", "round_"), [("d10=9,1", 2), ("d10=1,9", 3)])
def test_a_stun_of_one_round_always_costs_one_turn(dice, round_):
    fight = adnd(reroll_initiative="off")
    bran, orc = fight.hero(), fight.foe(abilities="roar: stunned 1 round")
    fight.next(dice)
    if fight.turn == "Bran":
        fight.next()
    fight.cast(orc, "roar", bran)
    while fight.turn != "Bran":
        fight.next()
    assert fight.encounter.round == round_


def test_with_everyone_asleep_the_rounds_pass_until_one_wakes():
    fight = adnd(reroll_initiative="off")
    fight.condition(fight.hero(), "asleep", 99)
    fight.condition(fight.foe(), "held")
    fight.next("d10=1,1")
    assert (fight.encounter.round, fight.turn) == (100, "Bran")


@everywhere
def test_only_a_lasting_effect_outlives_the_fight(arena):
    fight = arena()
    bran, hag = fight.hero(), fight.foe(abilities="hex: blinded and cursed (-1 saves) lasting")
    fight.cast(hag, "hex", bran)
    fight.remove(bran.now)
    assert bran.effects == ["cursed"]


def test_nobody_changes_stance_in_their_sleep():
    fight = hiveworld()
    fight.condition(bran := fight.hero(), "asleep")
    with pytest.raises(Refusal, match="no state"):
        fight.stance(bran, "full-defense")


def carrying(fight, who, *lines):
    fight.update(add_effect(fight, who.now, Effect("warded", lines=lines), 2))


@everywhere
def test_an_effect_carries_any_passive_line_until_it_ends(arena):
    fight = arena()
    fight.script.fallback = seeded_dice(1)
    bran, _ = fight.hero(hp=30), fight.foe()
    carrying(fight, bran, "half from fire", "regenerates 1")
    fight.hurt(bran, 10, "fire")
    assert bran.hp == 25
    while bran.effects:
        fight.next()
    fight.hurt(bran, 10, "fire")
    assert bran.hp == 25 + 2 - 10


def test_an_effect_carries_a_rider_and_a_need_for_silver():
    fight = adnd()
    bran, orc = fight.hero(), fight.foe()
    carrying(fight, orc, "on hit: blinded", "needs silver")
    fight.hit(orc, bran, 1)
    before = orc.hp
    fight.hit(bran, orc, 1)
    assert (bran.effects, orc.hp) == (["blinded"], before)


def test_each_modifier_is_labelled_with_where_it_comes_from():
    fight = adnd()
    bran = fight.hero(race="dwarf", wisdom=16, abilities="+1 hit; +2 hit; +1 saves")
    carrying(fight, bran, "-1 hit", "+2 defense", "+3 saves")
    has = traits(bran.now)
    assert (has.hit, has.to_be_hit) == ([(3, "ability"), (-1, "warded")], [(-2, "target warded")])
    assert [label for _, label in has.saves] == ["dwarf", "ability", "warded", "Wis"]


@everywhere
def test_one_who_is_down_cannot_be_missed_in_melee_and_has_no_dexterity_bonus(arena):
    fight = arena()
    fight.script.fallback = seeded_dice(1)
    nimble, plain, orc = fight.hero(dexterity=18), fight.hero("Tess"), fight.foe()
    nimble.set(hp=-1)
    fight.attack(orc, nimble, roll=2, damage=2, bonus=-10)
    assert (nimble.hp, nimble.defense()) == (-3, plain.defense())


@everywhere
def test_a_statue_is_not_poisoned_cured_or_regrown_and_does_not_bleed(arena):
    fight = arena()
    fight.script.fallback = seeded_dice(1)
    bran, tess = fight.hero(abilities="regenerates 1"), fight.hero("Tess", abilities="mend (1 uses): heal 5")
    fight.hurt(bran, 21)
    fight.condition(bran, "petrified")
    fight.hurt(bran, 3, "poison")
    fight.cast(tess, "mend", bran)
    fight.next()
    perform(fight, tess.now, Heal("5"), [bran.now])
    fight.next_round("")
    assert (bran.hp, uses_left(tess.now)) == (-1, {"mend": 0})
    assert rest(fight, once_out(fight, bran.now), 3).hp == -1


@pytest.mark.parametrize(
    ("line", "own", "hp"),
    [
        ("mend: heal 5", False, 10),
        ("mend (spell): heal 5", True, 10),
        ("mend: heal 5", True, 15),
        ("mend: heal 5 except living", False, 15),
    ],
)
def test_the_undead_are_mended_only_by_what_is_meant_for_them(line, own, hp):
    fight = adnd()
    wight = fight.foe("Wight", abilities=f"undead; {line}")
    fight.hurt(wight, 10)
    fight.cast(wight if own else fight.foe(abilities=line), "mend", wight)
    assert wight.hp == hp


@everywhere
@pytest.mark.parametrize("name", ["entangled", "stunned", "held", None])
def test_those_who_cannot_move_do_not_flee(arena, name):
    fight = arena()
    fight.hero()
    orc = fight.foe(morale=2, abilities="" if name else "move 0")
    if name:
        fight.condition(orc, name)
    fight.play("", check_morale, fight, [orc.now])
    with pytest.raises(Refusal, match="no state to move"):
        perform(fight, orc.now, Move("flee"), by_gm=True)
    assert orc.status == "up"
