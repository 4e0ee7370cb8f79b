"""What holds in any fight, whatever the dice."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from tests.rules.arena import CombatantRef, hiveworld, howley

SEEDS = st.integers(0, 2**32)
MODIFIERS = st.integers(-20, 20)
BLOWS = st.fixed_dictionaries(
    {
        "facing": st.sampled_from(["front", "shield-side", "weapon-side", "rear"]),
        "roll": st.sampled_from([None, 1, 19, 20]),
        "bonus": MODIFIERS,
        "damage": st.none() | MODIFIERS,
        "damage_bonus": MODIFIERS,
    }
)


def pools(combatant):
    return [combatant.hp, combatant.ep, *(piece.points for piece in combatant.armor)]


@pytest.mark.parametrize("arena", [hiveworld, howley])
@settings(max_examples=40)
@given(data=st.data(), seed=SEEDS, blows=st.lists(BLOWS, min_size=1, max_size=4))
def test_no_attack_raises_hit_points_evasion_or_armor(arena, data, seed, blows):
    fight = arena()
    fight.script.fallback, rules = seeded_dice(seed), fight.rules

    def any_of(options):
        return data.draw(st.sampled_from([None, *options]))

    bran = fight.hero(strength=str(data.draw(st.integers(1, 25))), weapon=any_of(WEAPONS))
    orc = fight.foe(
        hp=300,
        ep=any_of([1, 9] * rules.has_evasion_points) or 0,
        armor=any_of(rules.armors()),
        shield=any_of(rules.armors(shields=True)),
    )
    left = any_of([0, 1, 9])
    for piece in orc.worn if left is not None else ():
        orc.wear_down(piece.place, left)
    for how in blows:
        before = pools(bran) + pools(orc)
        fight.attack(bran, orc, **how)
        assert all(0 <= now <= was for now, was in zip(pools(bran) + pools(orc), before, strict=True))


def crowd(arena, seed):
    fight = arena()
    fight.script.fallback = seeded_dice(seed)
    for number in range(4):
        fight.hero(f"Hero {number}", level=1 + 4 * number, speed=2 * number, weapon="club")
    fight.foe(weapon="short bow")
    fight.next()
    return fight


def meddle(fight, move, number, name):
    """Add someone, or do something to anyone but the current combatant."""
    others = [one for one in fight.roster if one != fight.current]
    if move == "add" or not others:
        fight.foe(name, speed=number)
        return
    other = CombatantRef(fight, others[number % len(others)].id)
    if move == "remove":
        fight.remove(other.now)
    elif move == "fell":
        fight.hurt(other, 21)
    elif move == "hold":
        fight.effect(other, "held", rounds=1, skip=True)
    else:
        with suppress(Refusal):  # the dead
            fight.heal(other, hp=20)


def steps(*moves):
    return st.lists(st.tuples(st.sampled_from(moves), st.integers(0, 12)), min_size=8, max_size=25)


ARENAS = st.sampled_from([hiveworld, howley])


@settings(max_examples=60)
@given(ARENAS, SEEDS, steps("next", "add", "remove", "fell"))
def test_adding_removing_or_felling_others_never_moves_the_turn(arena, seed, steps):
    fight = crowd(arena, seed)
    for nth, (move, number) in enumerate(steps):
        if move == "next":
            fight.next()
        before = fight.encounter.round, fight.encounter.slot
        if move != "next":
            meddle(fight, move, number, f"Foe {nth}")
        assert (fight.encounter.round, fight.encounter.slot) == before


@settings(max_examples=60)
@given(ARENAS, SEEDS, steps("next", "next", "next", "add", "remove", "fell", "hold", "heal"))
def test_nobody_able_is_skipped_and_no_slot_is_played_twice(arena, seed, steps):
    fight = crowd(arena, seed)
    played = set()
    for nth, (move, number) in enumerate(steps):
        if move != "next":
            meddle(fight, move, number, f"Foe {nth}")
            continue
        round_, now = fight.encounter.round, fight.encounter.slot
        assert (round_, now.key) not in played
        played.add((round_, now.key))
        owed = [
            slot for slot in fight.encounter.slots if slot.rank > now.rank and fight.combatants[slot.who].able
        ]
        fight.next()
        if not owed:
            round_ += 1
            owed = [slot for slot in fight.encounter.slots if fight.combatants[slot.who].able]
        assert (fight.encounter.round, fight.encounter.slot) == (
            round_,
            min(owed, key=lambda slot: slot.rank),
        )
