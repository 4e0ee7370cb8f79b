"""Whatever a player writes, with pvp off it leaves another player's character no worse."""

from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hauberk_rules.combat.actions import perform
from hauberk_rules.combat.pvp import is_harmless
from hauberk_rules.combat.spells import casts_named
from hauberk_rules.data.conditions import CONDITIONS, Mark
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.language.traits import figures_of
from hauberk_rules.language.write import write
from hauberk_rules.model import abilities as f
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Peace
from tests.rules.arena import EVERY_RULESET, adnd, hiveworld
from tests.rules.language.strategies import AMOUNTS, MODIFIERS, SAVINGS, SIMPLE, any_of, fits, some

GOOD_NAMES = ["hasted", "invisible", "unseen", "cursed", "keen", "smelly"]
SPELLINGS = st.sampled_from([str, "-".join, "'".join, lambda name: name.replace("e", "é")])
NAMES = st.builds(
    lambda spell, name: spell(name),
    SPELLINGS,
    st.sampled_from(GOOD_NAMES) | st.sampled_from(list(CONDITIONS)),
)
BONUSES = st.builds(f.Modifier, st.integers(0, 3), any_of(f.Figure))
TERMS = some(BONUSES, 0, 2) | some(BONUSES | MODIFIERS | any_of(Mark), 0, 2)
LAYS = st.builds(f.ApplyEffect, NAMES, TERMS, st.none() | AMOUNTS, st.booleans())
SIDES = st.sampled_from([(), (), ("friends",), ("foes",)])
SIMPLES = st.builds(replace, st.sampled_from([LAYS, LAYS, SIMPLE]).flatmap(lambda kind: kind), spares=SIDES)
STEPS = st.one_of(
    st.builds(f.SaveOr, SAVINGS, some(SIMPLES, 1, 2), some(SIMPLES, 0, 1)), st.just(f.TurnUndead())
)
LINES = (
    st.builds(
        f.Power,
        st.just("hex"),
        some(SIMPLES, 1, 2) | some(SIMPLES | STEPS, 1, 2),
        reach=st.sampled_from([None, "area", "everyone"]),
        aim=st.sampled_from([None, "attack roll"]),
        spell=st.booleans(),
    )
    .filter(fits)
    .map(write)
)


def totals(who):
    return [
        sum(figures_of(one).get(figure, 0) for one in who.state.effects)
        for figure in ("hit", "damage", "defense", "saves")
    ]


@settings(max_examples=400)
@given(LINES, st.sampled_from(EVERY_RULESET), st.sampled_from(["party", "rivals"]), st.booleans())
@example("hex (attack roll): heal 1", adnd, "party", True)
def test_no_line_leaves_another_players_character_worse(line, arena, side, fighting):
    fight = arena(turn_order="open")
    fight.script.fallback = seeded_dice(1)
    caster = fight.hero("Mal", level=5, abilities=line)
    victim = fight.hero(armor="copper" if arena is hiveworld else "chainmail", abilities="undead")
    victim.set(owner="another", hp=9, state=replace(victim.state, side=side))
    fight.effect(victim, "cursed", hit=-4, lasting=True)
    fight.effect(victim, "keen", 9, damage=2, by_player=True)
    fight.next()
    before = after = victim.now
    act = casts_named(fight.rules, caster.now, "hex")[0]
    with suppress(Refusal):
        scene = fight if fighting else Peace(fight.rules, fight.dice, fight.tell, fight.update)
        perform(scene, caster.now, act, [before])
        after = victim.now

    assert after.hp >= before.hp
    assert replace(after, hp=before.hp).with_state(effects=before.state.effects) == before
    assert before.state.effects[0] in after.state.effects
    assert all(now >= was for now, was in zip(totals(after), totals(before), strict=True))
    for new in set(after.state.effects) - set(before.state.effects):
        assert fold(new.name) in (*GOOD_NAMES, "blessed", "saved")
        assert not (new.each_round or set(new.marks) - {"double slots", "ends when it attacks"})
        assert new.marks or max(figures_of(new).values()) > 0
        assert fold(new.name) != "keen" or new.until is None or new.until >= before.state.effects[1].until


def test_a_new_kind_of_step_starts_out_refused():
    class Banish(f.Slay.__base__, frozen=True):
        pass

    fight = adnd()
    caster, friend = fight.character("Mal"), fight.character()
    assert is_harmless(f.Power("mend", (f.Heal(f.Amount("1")),)), caster, friend, spell=True)
    assert not is_harmless(f.Power("banish", (Banish(),)), caster, friend, spell=True)
    assert not Banish.helps
