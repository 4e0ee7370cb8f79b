"""The odds of an attack, found by running the real one over every outcome of its dice."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from msgspec import Struct

from hauberk_rules.acts.acts import Attack, Blow
from hauberk_rules.acts.attack import arms, attack_obstacle, ready_blows, routine, strike
from hauberk_rules.acts.checks import target_obstacle
from hauberk_rules.analysis.outcomes import Branching
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import ArmorBypassed, Attacked, CriticalChecked, Event, ParryRolled
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.scene import Scene

Mark = Literal["hit", "parried", "bypass", "critical"]
State = tuple[Combatant, Combatant, frozenset[Mark]]  # attacker, target, and what has happened so far

MOST_OUTCOMES = 60_000
SAMPLES = 10_000
_MOST_COMPARED = 6


class AttackOdds(Struct, frozen=True):
    """A chance is that of at least one blow of the routine doing so."""

    chances: dict[Mark, float]
    fell: float
    hp: float  # expected losses
    ep: float
    armor: float
    blows: int
    samples: int  # 0 when exact


class Comparison(Struct, frozen=True):
    odds: AttackOdds
    stances: dict[str, AttackOdds]
    weapons: dict[str, AttackOdds]


def attack_odds(
    rules: Ruleset, attacker: Combatant, target: Combatant, how: Attack, dice: Dice, most: int = MOST_OUTCOMES
) -> AttackOdds:
    """Count exactly if that takes at most so many outcomes. The dice are only for sampling."""
    blows = planned(rules, attacker, target, how)
    start: State = (attacker, target, frozenset())
    exact = _count(rules, start, blows, most)
    ends = exact or _sample(rules, start, blows, dice)

    def expected(measure: Callable[[Combatant], float]) -> float:
        return sum(measure(after) * chance for (_, after, _), chance in ends.items())

    chances: dict[Mark, float] = defaultdict(float)
    for (_, _, marks), chance in ends.items():
        for mark in marks:
            chances[mark] += chance
    armor = target.recollect().armor
    return AttackOdds(
        dict(chances),
        fell=expected(lambda after: after.status != target.status),
        hp=expected(lambda after: target.hp - after.hp),
        ep=expected(lambda after: target.ep - after.ep),
        armor=expected(lambda after: armor - after.recollect().armor),
        blows=len(blows),
        samples=0 if exact else SAMPLES,
    )


def compare(rules: Ruleset, attacker: Combatant, target: Combatant, how: Attack, dice: Dice) -> Comparison:
    """The odds as asked, then in each stance and with each weapon that the attacker could use."""
    asked = attack_odds(rules, attacker, target, how, dice)

    def essence(attacker: Combatant, how: Attack) -> object:
        return rules.stance(attacker), ready_blows(rules, attacker, how)

    def possible(variants: dict[str, tuple[Combatant, Attack]]) -> dict[str, AttackOdds]:
        found = {}
        for name, (variant, attack) in list(variants.items())[:_MOST_COMPARED]:
            with suppress(Refusal):  # a broken weapon, or a stance that allows no attack
                same = essence(variant, attack) == essence(attacker, how)
                found[name] = asked if same else attack_odds(rules, variant, target, attack, dice)
        return found

    stances = [stance for stance in rules.stances() if not rules.stance_obstacle(attacker, stance)]
    return Comparison(
        asked,
        possible({stance: (attacker.with_bout(stance=stance), how) for stance in stances}),
        possible({name: (attacker, replace(how, weapon=name)) for name in arms(attacker)}),
    )


def planned(rules: Ruleset, attacker: Combatant, target: Combatant, how: Attack) -> list[Blow]:
    """The blows of an attack that the GM could order now, or a refusal."""
    why = attack_obstacle(rules, attacker, how) or target_obstacle(rules, attacker, how, target, by_gm=True)
    if why:
        raise Refusal(why)
    return routine(rules, attacker, target, how)


def _count(rules: Ruleset, start: State, blows: list[Blow], most: int) -> dict[State, float] | None:
    events: list[Event] = []
    scene = Branching(rules, events.append)
    # Outcomes that end alike are merged after each blow, which keeps a long routine countable.
    states = {start: 1.0}
    for blow in blows:
        merged: dict[State, float] = defaultdict(float)
        for state, chance in states.items():
            for after, share in scene.every_outcome(partial(_play, scene, events, state, blow)):
                merged[after] += chance * share
                if (most := most - 1) < 0:
                    return None
        states = merged
    return states


def _sample(rules: Ruleset, start: State, blows: list[Blow], dice: Dice) -> dict[State, float]:
    events: list[Event] = []
    scene = Scene(rules, dice, events.append)
    ends: dict[State, float] = defaultdict(float)
    for _ in range(SAMPLES):
        state = start
        for blow in blows:
            state = _play(scene, events, state, blow)
        ends[state] += 1 / SAMPLES
    return ends


def _play(scene: Scene, events: list[Event], state: State, blow: Blow) -> State:
    attacker, target, marks = state
    events.clear()
    attacker, target = strike(scene, attacker, target, blow)
    return attacker, target, marks.union(filter(None, map(_mark, events)))


def _mark(event: Event) -> Mark | None:
    match event:
        case Attacked() if event.roll.success:
            return "hit"
        case ParryRolled() if event.roll.success:
            return "parried"
        case ArmorBypassed():
            return "bypass"
        case CriticalChecked(critical=True):
            return "critical"
    return None
