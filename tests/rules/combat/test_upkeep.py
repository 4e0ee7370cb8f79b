"""As a round ends: damage over time, regeneration, bleeding, and effects running out."""

import pytest

from hauberk_rules.combat.health import rest, set_hp
from hauberk_rules.combat.roster import once_out
from hauberk_rules.dice import seeded_dice
from hauberk_rules.events import Bled, EffectEnded, Regenerated, Wounded
from hauberk_rules.limits import Budget
from tests.rules.arena import EVERY_RULESET, adnd

TROLL = "regenerates 3 unless fire, acid"


@pytest.fixture(params=EVERY_RULESET)
def fight(request):
    """Round 1, in which only initiative is left to chance."""
    fight = request.param()
    fight.bran = fight.hero()
    fight.script.fallback = lambda sides: seeded_dice(1)(10) if sides == 10 else pytest.fail(f"a d{sides}")
    fight.next()
    return fight


def rounds(fight, count, of):
    """Their hit points as each of so many rounds ends."""
    return [fight.next_round("") or of.hp for _ in range(count)]


def test_regeneration_starts_at_once_and_stops_at_the_maximum(fight):
    fight.hurt(troll := fight.foe(abilities=TROLL), 7)
    assert rounds(fight, 4, troll) == [16, 19, 20, 20]


def test_what_fire_takes_stays_lost(fight):
    fight.hurt(troll := fight.foe(abilities=TROLL), 8, "fire")
    fight.hurt(troll, 4, "slashing")
    assert rounds(fight, 3, troll) == [11, 12, 12]


def test_a_felled_troll_does_not_bleed_and_gets_up(fight):
    fight.hurt(troll := fight.foe(abilities=TROLL), 35)
    assert troll.status == "down"
    assert rounds(fight, 6, troll) == [-12, -9, -6, -3, 0, 3]
    assert troll.status == "up"


@pytest.mark.parametrize(("steel", "acid", "status"), [(25, 1, "dead"), (15, 5, "dead"), (15, 4, "up")])
def test_acid_kills_a_troll_that_it_fells_or_finds_down(fight, steel, acid, status):
    fight.hurt(troll := fight.foe(abilities=TROLL), steel)
    fight.hurt(troll, acid, "acid")
    assert troll.status == status


def test_with_no_bane_it_dies_like_any_other(fight):
    fight.hurt(ogre := fight.foe(abilities="regenerates 3"), 20)
    assert (rounds(fight, 1, ogre), ogre.status) == ([0], "dead")


def test_damage_for_three_rounds_is_done_exactly_three_times(fight):
    ooze = fight.foe(abilities="spit: 2 acid each round for 3 rounds")
    fight.cast(ooze, "spit", fight.bran)
    fight.hurt(ooze, 20)
    assert rounds(fight, 4, fight.bran) == [18, 16, 14, 14]


def test_damage_with_no_end_stops_when_its_source_falls(fight):
    stirge = fight.foe(abilities="cling: 2 each round")
    fight.cast(stirge, "cling", fight.bran)
    assert rounds(fight, 2, fight.bran) == [18, 16]
    fight.hurt(stirge, 20)
    assert (rounds(fight, 1, fight.bran), fight.bran.effects) == ([16], [])


def test_the_order_in_which_a_round_ends(fight):
    tess = fight.hero("Tess", abilities="regenerates 1")
    fight.cast(fight.foe(abilities="spit: 2 each round for 1 round"), "spit", tess)
    fight.hurt(tess, 21)
    assert rounds(fight, 1, tess) == [-2]
    assert [type(event) for event in fight.told(Wounded | Regenerated | Bled | EffectEnded)] == [
        Wounded, Regenerated, EffectEnded,
    ]  # fmt: skip


def test_idle_rounds_of_damage_pass_a_few_at_a_time():
    fight = adnd()
    fight.script.fallback = seeded_dice(1)
    crowd = [
        fight.foe(f"Orc {n}", hp=999, abilities="gas (area): stunned 99 rounds and 1 each round")
        for n in range(100)
    ]
    fight.cast(crowd[0], "gas", *crowd)
    fight.tell = lambda event: fight.budget.spend(events=1)

    def command():
        fight.budget = Budget()
        fight.next()

    command()
    assert (fight.encounter.round < 100, fight.turn, fight.budget.paused) == (True, None, True)
    command()
    assert (fight.encounter.round, crowd[1].hp, bool(fight.turn)) == (100, 900, True)


def test_an_effect_runs_out_on_the_dead_and_so_cannot_stall_a_later_fight(fight):
    tess = fight.hero("Tess")
    fight.effect(tess, "frozen", 1, skip=True, lasting=True)
    fight.hurt(tess, 40)
    rounds(fight, 2, tess)
    fight.update(set_hp(fight.rules.house, tess.now, 5))
    assert tess.able


def test_regeneration_stops_a_characters_bleeding_but_mends_no_burn(fight):
    tess, wren = (fight.hero(name, abilities="regenerates 1 unless fire") for name in ("Tess", "Wren"))
    fight.hurt(tess, 22)
    fight.hurt(wren, 22, "fire")
    assert (rounds(fight, 3, tess), wren.hp) == ([-1, 0, 1], -2)


@pytest.mark.parametrize(("days", "hp"), [(0, 16), (1, 17)])
def test_regeneration_works_through_any_rest_but_not_on_burns(fight, days, hp):
    tess = fight.hero("Tess", abilities="regenerates 1 unless fire")
    fight.hurt(tess, 4, "fire")
    fight.hurt(tess, 18)
    assert rest(fight, once_out(fight, tess.now), days).hp == hp
