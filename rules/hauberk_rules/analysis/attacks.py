"""The odds of an attack, found by running the real one over every outcome of its dice."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct

from hauberk_rules.acts.acts import Attack, Blow
from hauberk_rules.acts.attack import arms, attack_obstacle, ready_blows, routine, strike
from hauberk_rules.acts.checks import target_obstacle
from hauberk_rules.analysis.tally import Highlight, State, Tally, take_highlights
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Event
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.scene import Scene

SAMPLES = 10_000
_MOST_COMPARED = 6


class AttackOdds(Struct, frozen=True):
    """A chance is that of at least one blow of the routine doing so."""

    chances: dict[Highlight, float]
    effects: dict[str, float]  # that the target is left with, by name
    fell: float
    slain: float
    levels: float  # expected to be drained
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
    rules: Ruleset,
    attacker: Combatant,
    target: Combatant,
    how: Attack,
    dice: Dice,
    tally: Tally | None = None,
) -> AttackOdds:
    """Count exactly, unless there are too many outcomes. The dice are only for sampling."""
    blows = planned(rules, attacker, target, how)
    start: State = (attacker, target, frozenset())
    exact = (tally or Tally(rules)).ends(start, blows)
    ends = exact or _sample(rules, start, blows, dice)

    def expected(measure: Callable[[Combatant], float]) -> float:
        return sum(measure(after) * chance for after, chance in fates.items())

    chances: dict[Highlight, float] = defaultdict(float)
    fates: dict[Combatant, float] = defaultdict(float)
    for (_, after, highlights), chance in ends.items():
        fates[after] += chance
        for highlight in highlights:
            chances[highlight] += chance
    armor = target.recollect().armor
    gained = {name for after in fates for name in _effects(after)} - _effects(target)
    return AttackOdds(
        dict(chances),
        effects={name: expected(partial(_has_effect, name)) for name in sorted(gained)},
        slain=expected(lambda after: after.dead),
        levels=expected(lambda after: target.level - after.level),
        fell=expected(lambda after: after.status != target.status),
        hp=expected(lambda after: target.hp - after.hp),
        ep=expected(lambda after: target.ep - after.ep),
        armor=expected(lambda after: armor - after.recollect().armor),
        blows=len(blows),
        samples=0 if exact else _samples(blows),
    )


def compare(rules: Ruleset, attacker: Combatant, target: Combatant, how: Attack, dice: Dice) -> Comparison:
    """The odds as asked, then in each stance and with each weapon that the attacker could use."""
    tally = Tally(rules)
    asked = attack_odds(rules, attacker, target, how, dice, tally)

    def essence(attacker: Combatant, how: Attack) -> object:
        return rules.stance(attacker), ready_blows(rules, attacker, how)

    def possible(variants: dict[str, tuple[Combatant, Attack]]) -> dict[str, AttackOdds]:
        found = {}
        for name, (variant, attack) in list(variants.items())[:_MOST_COMPARED]:
            with suppress(Refusal):  # a broken weapon, or a stance that allows no attack
                same = essence(variant, attack) == essence(attacker, how)
                found[name] = asked if same else attack_odds(rules, variant, target, attack, dice, tally)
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


def _sample(rules: Ruleset, start: State, blows: list[Blow], dice: Dice) -> dict[State, float]:
    events: list[Event] = []
    scene, samples = Scene(rules, dice, events.append), _samples(blows)
    ends: dict[State, float] = defaultdict(float)
    for _ in range(samples):
        attacker, target, _ = start
        for blow in blows:
            attacker, target = strike(scene, attacker, target, blow)
        ends[attacker, target, take_highlights(events)] += 1 / samples
    return ends


def _samples(blows: list[Blow]) -> int:
    return min(SAMPLES, 2 * SAMPLES // len(blows))


def _has_effect(name: str, who: Combatant) -> bool:
    return name in _effects(who)


def _effects(who: Combatant) -> set[str]:
    return {effect.name for effect in who.bout.effects}
