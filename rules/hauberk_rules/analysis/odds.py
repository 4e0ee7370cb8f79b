"""The odds of an attack, found by running the real one over every outcome of its dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial
from typing import Any, Literal, TypeVar

from msgspec import Struct

from hauberk_rules.characters.levels import total_levels
from hauberk_rules.combat.attack import (
    attack_obstacle,
    land,
    place,
    ready_blows,
    routine,
    strike,
    swing,
)
from hauberk_rules.combat.riders import meet
from hauberk_rules.dice import Dice, Roll, parse, seeded_dice
from hauberk_rules.dice.odds import roll_odds
from hauberk_rules.events import ArmorBypassed, Attacked, CriticalChecked, Event, ParryRolled
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Attack, Blow, Situation
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset, Scene

T = TypeVar("T")
Branches = list[tuple[T, float]]  # each result, and its chance


Highlight = Literal["hit", "parried", "bypass", "critical"]
Highlights = frozenset[Highlight]
State = tuple[Combatant, Combatant, Highlights]  # attacker, target, and what has happened so far
_Landing = tuple[Combatant | None, Combatant, Highlights]  # the same, with None for an unchanged attacker

MOST_OUTCOMES = 80_000
SAMPLES = 10_000
_MOST_COMPARED = 6
_MERGES_A_PLAY = 20
_NONE: Highlights = frozenset()
_HIGHLIGHTS: dict[type[Event], tuple[Highlight, Callable[[Any], bool]]] = {
    Attacked: ("hit", lambda event: event.roll.success),
    ParryRolled: ("parried", lambda event: event.roll.success),
    ArmorBypassed: ("bypass", lambda event: True),
    CriticalChecked: ("critical", lambda event: event.critical),
}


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
    situation: Situation,
    dice: Dice,
    tally: "Tally | None" = None,
) -> AttackOdds:
    """Count exactly, unless there are too many outcomes. The dice are only for sampling."""
    blows = routine(rules, attacker, target, how, situation)
    start: State = (attacker, target, _NONE)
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
    armor = target.as_seen().armor
    gained = {name for after in fates for name in _effects(after)} - _effects(target)
    return AttackOdds(
        dict(chances),
        effects={name: expected(partial(_has_effect, name)) for name in sorted(gained)},
        slain=expected(lambda after: after.dead),
        levels=expected(lambda after: total_levels(target) - total_levels(after)),
        fell=expected(lambda after: after.status != target.status),
        hp=expected(lambda after: target.hp - after.hp),
        ep=expected(lambda after: target.ep - after.ep),
        armor=expected(lambda after: armor - after.as_seen().armor),
        blows=len(blows),
        samples=0 if exact else _samples(blows),
    )


def compare(
    rules: Ruleset,
    attacker: Combatant,
    target: Combatant,
    how: Attack,
    situation: Situation,
    by_weapon: dict[str, Situation],
    dice: Dice,
) -> Comparison:
    """The odds as asked, then in each stance, and with each of some weapons in its own situation."""
    tally = Tally(rules)
    asked = attack_odds(rules, attacker, target, how, situation, dice, tally)

    def essence(attacker: Combatant, how: Attack) -> object:
        return rules.stance(attacker), ready_blows(rules, attacker, how)

    def possible(variants: dict[str, tuple[Combatant, Attack, Situation]]) -> dict[str, AttackOdds]:
        found = {}
        for name, (variant, attack, own) in list(variants.items())[:_MOST_COMPARED]:
            if not attack_obstacle(rules, variant, attack):
                same = essence(variant, attack) == essence(attacker, how)
                found[name] = asked if same else attack_odds(rules, variant, target, attack, own, dice, tally)
        return found

    stances = [stance for stance in rules.stances() if not rules.stance_obstacle(attacker, stance)]
    return Comparison(
        asked,
        possible({stance: (attacker.with_state(stance=stance), how, situation) for stance in stances}),
        possible({name: (attacker, replace(how, weapon=name), own) for name, own in by_weapon.items()}),
    )


def _sample(rules: Ruleset, start: State, blows: list[Blow], dice: Dice) -> dict[State, float]:
    events: list[Event] = []
    scene, samples = Scene(rules, dice, events.append), _samples(blows)
    ends: dict[State, float] = defaultdict(float)
    for _ in range(samples):
        attacker, target, _ = start
        for blow in blows:
            attacker, target = strike(scene, attacker, target, blow)
        ends[attacker, target, _take_highlights(events)] += 1 / samples
    return ends


def _samples(blows: list[Blow]) -> int:
    return min(SAMPLES, 2 * SAMPLES // len(blows))


def _has_effect(name: str, who: Combatant) -> bool:
    return name in _effects(who)


def _effects(who: Combatant) -> set[str]:
    return {effect.name for effect in who.state.effects}


# Counting every outcome


class Tally:
    """Counts the ways in which routines can go. What it learns of a hit serves every stance."""

    def __init__(self, rules: Ruleset, most: int = MOST_OUTCOMES) -> None:
        self._events: list[Event] = []
        self._scene, self._left = _Branching(rules, self._events.append), float(most)
        self._landings: dict[Hashable, dict[_Landing, float]] = {}
        self._known: dict[Combatant, Combatant] = {}

    def ends(self, start: State, blows: list[Blow]) -> dict[State, float] | None:
        """None if there are too many. Those that end alike are merged after each blow."""
        states = {start: 1.0}
        try:
            for blow in blows:
                merged: dict[State, float] = defaultdict(float)
                for state, chance in states.items():
                    for after, share in self._after(state, blow):
                        merged[after] += chance * share
                states = merged
        except _TooMany:
            return None
        return states

    def _after(self, state: State, blow: Blow) -> Iterator[tuple[State, float]]:
        if not blow.opens:
            yield from self._struck(state, blow)
            return
        for ((attacker, target), _), chance in self._ways(meet, *state[:2], blow).items():
            for after, share in self._struck((attacker, target, state[2]), blow):
                yield after, chance * share

    def _struck(self, state: State, blow: Blow) -> Iterator[tuple[State, float]]:
        before, target, highlights = state
        for ((attacker, landing), swung), chance in self._ways(swing, before, target, blow).items():
            if landing is None:
                yield (attacker, target, highlights), chance
                continue
            # A stance bears on a hit only through the parry, which is rolled against the attacker's defense.
            key = attacker.with_state(stance=None), self._scene.rules.defense(attacker), target, landing
            if key not in self._landings:
                self._landings[key] = self._land(attacker, target, *landing)
            self._spend(len(self._landings[key]) / _MERGES_A_PLAY)
            so_far = highlights | swung
            for (changed, after, landed), share in self._landings[key].items():
                striker = changed.with_state(stance=attacker.state.stance) if changed else attacker
                yield (striker, after, so_far | landed), chance * share

    def _land(
        self, attacker: Combatant, target: Combatant, blow: Blow, special_hit: bool
    ) -> dict[_Landing, float]:
        ends: dict[_Landing, float] = defaultdict(float)
        for ((struck, hit), placed), chance in self._ways(place, attacker, target, blow, special_hit).items():
            landings = self._ways(land, attacker, struck, blow, hit)
            for ((striker, after), highlights), share in landings.items():
                changed = None if striker is attacker else striker
                # Equal records are slow to compare, unless they are one and the same.
                ends[changed, self._known.setdefault(after, after), placed | highlights] += chance * share
        return ends

    def _ways(self, stage: Callable[..., T], *arguments: object) -> dict[tuple[T, Highlights], float]:
        ways: dict[tuple[T, Highlights], float] = defaultdict(float)
        for result, chance in self._scene.every_outcome(partial(stage, self._scene, *arguments)):
            ways[result, _take_highlights(self._events)] += chance
            self._spend(1)
        return ways

    def _spend(self, plays: float) -> None:
        self._left -= plays
        if self._left < 0:
            raise _TooMany


class _TooMany(Exception):
    pass


def _take_highlights(events: list[Event]) -> Highlights:
    """Those of the events so far, which are then forgotten."""
    highlights = _NONE
    for event in events:
        if (sign := _HIGHLIGHTS.get(type(event))) and sign[1](event):
            highlights |= {sign[0]}
    events.clear()
    return highlights


class _Branching(Scene):
    """A scene whose dice turn like an odometer, through the outcomes that matter."""

    def __init__(self, rules: Ruleset, tell: Callable[[Event], None]) -> None:
        super().__init__(rules, lambda sides: self.face(sides, int), tell)
        self._forks: list[Branches[Any]] = []  # at each roll so far, the branches left; the last is taken
        self._depth, self._chance = 0, 1.0

    def every_outcome(self, play: Callable[[], T]) -> Iterator[tuple[T, float]]:
        forks = self._forks = []
        while True:
            self._depth, self._chance = 0, 1.0
            yield play(), self._chance
            while forks and len(forks[-1]) == 1:
                forks.pop()
            if not forks:
                return
            forks[-1].pop()

    def face(self, sides: int, outcome: Callable[[int], Hashable]) -> int:
        return self._take(_faces, sides, outcome)

    def roll(self, notation: str) -> Roll:
        return self._take(_totals, notation)

    def duration(self, notation: str) -> int:
        return 1

    def _take(self, branches: Callable[..., Branches[T]], *arguments: object) -> T:
        if self._depth == len(self._forks):
            self._forks.append(list(branches(*arguments)))
        taken: tuple[T, float] = self._forks[self._depth][-1]
        self._depth += 1
        self._chance *= taken[1]
        return taken[0]


def _faces(sides: int, outcome: Callable[[int], Hashable]) -> Branches[int]:
    alike = defaultdict(list)
    for face in range(1, sides + 1):
        alike[outcome(face)].append(face)
    return [(faces[0], len(faces) / sides) for faces in alike.values()]


@lru_cache(maxsize=64)
def _totals(notation: str) -> Branches[Roll]:
    chances = roll_odds(notation, seeded_dice(0)).chances
    return [(Roll(total, parse(notation), []), chance) for total, chance in chances.items()]
