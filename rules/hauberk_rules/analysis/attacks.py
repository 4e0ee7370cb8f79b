"""The odds of an attack, found by running the real one over every outcome of its dice."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from math import prod
from typing import Literal, TypeVar

from msgspec import Struct

from hauberk_rules.acts.attack import arms, routine, strike
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import ArmorBypassed, Attacked, CriticalChecked, Event, ParryRolled
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Attack, Blow, Ruleset, Scene

T = TypeVar("T")
Mark = Literal["hit", "parried", "bypass", "critical"]
State = tuple[Combatant, Combatant, frozenset[Mark]]  # attacker, target, and what has happened so far

MOST_OUTCOMES = 150_000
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
    blows = routine(rules, attacker, target, how)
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

    def possible(variants: dict[str, tuple[Combatant, Attack]]) -> dict[str, AttackOdds]:
        found = {}
        for name, (variant, attack) in list(variants.items())[:_MOST_COMPARED]:
            try:
                found[name] = attack_odds(rules, variant, target, attack, dice, MOST_OUTCOMES // 8)
            except Refusal:  # a broken weapon, or a stance that allows no attack
                continue
        return found

    stances = [stance for stance in rules.stances() if not rules.stance_bar(attacker, stance)]
    return Comparison(
        attack_odds(rules, attacker, target, how, dice),
        possible({stance: (attacker.with_bout(stance=stance), how) for stance in stances}),
        possible({name: (attacker, replace(how, weapon=name)) for name in arms(attacker)}),
    )


def every_outcome(play: Callable[[Dice], T]) -> Iterator[tuple[T, float]]:
    """Play once for each way that the dice could fall, turning them like an odometer."""
    faces: list[int] = []
    rolled: list[int] = []

    def dice(sides: int) -> int:
        if len(rolled) == len(faces):
            faces.append(1)
        rolled.append(sides)
        return faces[len(rolled) - 1]

    while True:
        rolled.clear()
        yield play(dice), 1 / prod(rolled)
        while faces and faces[-1] == rolled[len(faces) - 1]:
            faces.pop()
        if not faces:
            return
        faces[-1] += 1


def _count(rules: Ruleset, start: State, blows: list[Blow], most: int) -> dict[State, float] | None:
    # Outcomes that end alike are merged after each blow, which keeps a long routine countable.
    states = {start: 1.0}
    for blow in blows:
        merged: dict[State, float] = defaultdict(float)
        for state, chance in states.items():
            for after, share in every_outcome(partial(_play, rules, state, blow)):
                merged[after] += chance * share
                if (most := most - 1) < 0:
                    return None
        states = merged
    return states


def _sample(rules: Ruleset, start: State, blows: list[Blow], dice: Dice) -> dict[State, float]:
    ends: dict[State, float] = defaultdict(float)
    for _ in range(SAMPLES):
        state = start
        for blow in blows:
            state = _play(rules, state, blow, dice)
        ends[state] += 1 / SAMPLES
    return ends


def _play(rules: Ruleset, state: State, blow: Blow, dice: Dice) -> State:
    attacker, target, marks = state
    scene = Scene(rules, dice)
    attacker, target = strike(scene, attacker, target, blow)
    return attacker, target, marks.union(filter(None, map(_mark, scene.events)))


def _mark(event: Event) -> Mark | None:
    match event:
        case Attacked() if event.roll.hits:
            return "hit"
        case ParryRolled() if event.roll.hits:
            return "parried"
        case ArmorBypassed():
            return "bypass"
        case CriticalChecked(critical=True):
            return "critical"
    return None
