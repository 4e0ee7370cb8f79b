"""What ends an effect before its time, and what is left of a spell after the fight."""

import pytest
from msgspec.structs import replace

from hauberk_rules.combat.actions import perform
from hauberk_rules.combat.effects import outliving
from hauberk_rules.combat.health import rest
from hauberk_rules.combat.roster import once_out
from hauberk_rules.dice import seeded_dice
from hauberk_rules.events import Attacked
from hauberk_rules.model.actions import Burn, Move
from tests.rules.arena import EVERY_RULESET, adnd


@pytest.fixture(params=EVERY_RULESET)
def fight(request):
    fight = request.param()
    fight.script.fallback = seeded_dice(1)
    return fight


@pytest.mark.parametrize("names", [("hasted", "slowed"), ("slowed", "hasted")])
def test_haste_and_slow_leave_neither(fight, names):
    bran = fight.hero()
    for name in ("prone", *names):
        fight.condition(bran, name, 5)
    assert bran.effects == ["prone"]


def test_the_slowed_are_2_later(fight):
    bran = fight.hero()
    before = fight.rules.initiative(bran.now, 5)
    fight.condition(bran, "slowed")
    assert fight.rules.initiative(bran.now, 5) - before == (-2 if fight.rules.name == "hiveworld" else 2)


@pytest.mark.parametrize("roll", [2, 19])
def test_an_attack_ends_invisibility_hit_or_miss_but_not_the_improved_kind(fight, roll):
    bran, orc = fight.hero(), fight.foe()
    for who, name in ((bran, "invisible"), (bran, "unseen"), (orc, "invisible")):
        fight.condition(who, name)
    fight.attack(bran, orc, roll=roll)
    assert (bran.effects, orc.effects) == (["unseen"], ["invisible"])


def test_any_effect_may_end_so_and_it_serves_the_whole_attack(fight):
    cat = fight.foe("Cat", damage="1 1", abilities="crouch (self): poised (+3 hit, ends when it attacks)")
    fight.cast(cat, "crouch", cat)
    fight.attack(cat, fight.hero())
    assert [(3, "poised") in blow.roll.modifiers for blow in fight.told(Attacked)] == [True, True]
    assert cat.effects == []


@pytest.mark.parametrize(
    ("does", "left"),
    [
        ("1d4 fire", []),
        ("save spell or held", []),
        ("heal 1", ["invisible"]),
        ("marked 3 rounds", ["invisible"]),
    ],
)
def test_only_a_harmful_power_ends_invisibility(fight, does, left):
    bran = fight.hero(abilities=f"hex: {does}")
    fight.condition(bran, "invisible")
    fight.cast(bran, "hex", fight.foe())
    assert bran.effects == left


def test_so_do_a_torch_and_a_blow_at_one_who_flees(fight):
    bran, orc = fight.hero(), fight.foe(hp=90)
    troll = fight.foe("Troll", abilities="regenerates 3 unless fire")
    fight.hurt(troll, 25)
    fight.condition(bran, "invisible")
    perform(fight, bran.now, Burn(), [troll.now], by_gm=True)
    assert bran.effects == []
    fight.attack(bran, orc)
    fight.condition(bran, "invisible")
    perform(fight, orc.now, Move("flee"), by_gm=True)
    assert bran.effects == []


def test_a_charm_ends_with_harm_from_the_charmers_side_and_no_other(fight):
    bran, orc, rival = fight.hero(abilities="zap: 2"), fight.foe(), fight.foe("Rival")
    fight.condition(orc, "charmed")
    fight.hit(rival, orc, 2)
    fight.hurt(orc, 1)
    fight.attack(bran, orc, roll=2)
    assert orc.effects == ["charmed"]
    fight.hit(bran, orc, 2)
    assert orc.effects == []
    fight.condition(orc, "charmed")
    fight.cast(bran, "zap", orc)
    assert orc.effects == []


def test_a_charm_that_comes_with_a_wound_holds_until_the_next(fight):
    bran, orc = fight.hero(abilities="kiss: charmed and 2 and 1 each round"), fight.foe()
    fight.next()
    fight.cast(bran, "kiss", orc)
    assert orc.effects == ["charmed", "suffering"]
    fight.next_round("")
    assert orc.effects == ["suffering"]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("ward (spell): warded (+1 saves) 11 rounds", [1]),
        ("ward (spell): warded (+1 saves) 10 rounds", []),
        ("ward (spell): warded (+1 saves)", [None]),
        ("ward: warded (+1 saves) 30 rounds", []),
        ("ward: warded (+1 saves) 3 rounds lasting", [3]),
        ("ward (spell): 1 each round for 30 rounds", []),
    ],
)
def test_ten_rounds_pass_for_spells_as_a_fight_ends(fight, line, left):
    bran = fight.hero(abilities=line)
    fight.cast(bran, "ward", bran)
    assert [effect.until for effect in once_out(fight, bran.now).state.effects] == left


def test_the_rounds_that_were_fought_count_too_and_the_dead_keep_no_spell():
    fight = adnd()
    mirel = fight.hero(character_class="mage", level=10)
    fight.cast(mirel, "protection from evil", mirel)
    assert [effect.until for effect in outliving(mirel.now, 4)] == [7]
    assert outliving(replace(mirel.now, dead=True), 4) == ()


@pytest.mark.parametrize("days", [0, 1])
def test_any_rest_ends_a_spell_that_is_not_lasting(fight, days):
    bran = fight.hero(abilities="hex (spell): warded (+1 saves) and cursed (-1 hit) lasting")
    fight.cast(bran, "hex", bran)
    assert [one.name for one in rest(fight, once_out(fight, bran.now), days).state.effects] == ["cursed"]
