"""Whatever their lines say, a fight can be played: nothing that was open is refused half-way."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hauberk_rules.combat.actions import obstacle, perform, targets
from hauberk_rules.combat.spells import most_targets, repertoire
from hauberk_rules.dice import seeded_dice
from hauberk_rules.language.write import write
from hauberk_rules.model.actions import Attack
from tests.rules.arena import adnd, hiveworld, howley
from tests.rules.language.strategies import ABILITIES

LINES = st.lists(ABILITIES, max_size=4, unique_by=lambda one: getattr(one, "name", one))


@pytest.mark.parametrize(
    ("arena", "character_class"), [(hiveworld, "Touched"), (howley, "cleric"), (adnd, "mage")]
)
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32), sheets=st.lists(LINES, min_size=4, max_size=4))
def test_any_open_act_can_be_played_and_the_turn_passed_on(arena, character_class, seed, sheets):
    fight, chance = arena(), Random(seed)
    fight.script.fallback = seeded_dice(seed)
    lines = ["; ".join(map(write, sheet)) for sheet in sheets]
    for n in (0, 1):
        fight.hero(
            f"Hero {n}", character_class=character_class, level=9, hp=60, armor="leather", abilities=lines[n]
        )
        fight.foe(f"Foe {n}", hd="5", ac=5, hp=60, damage="1d4 1d6", abilities=lines[n + 2])
    for _ in range(30):
        who = chance.choice([fight.current or fight.roster[0], chance.choice(fight.roster)])
        act = chance.choice([Attack(), *repertoire(fight.rules, who)])
        if not obstacle(fight, who, act) and (meant := targets(fight, who, act)):
            perform(fight, who, act, meant[: 1 if act == Attack() else most_targets(act.power, act.level)])
        elif fight.can_go_on():
            fight.end_turn()
        for one in fight.roster:
            assert one.hp <= one.max_hp >= 1
            assert one.hp <= 0 or not one.dead
    assert fight.encounter.round
