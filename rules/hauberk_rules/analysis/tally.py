"""Counting every way in which a routine can go."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, Literal, TypeVar

from hauberk_rules.acts.acts import Blow
from hauberk_rules.acts.attack import land, place, swing
from hauberk_rules.analysis.outcomes import Branching
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import ArmorBypassed, Attacked, CriticalChecked, Event, ParryRolled
from hauberk_rules.ruleset import Ruleset

T = TypeVar("T")
Highlight = Literal["hit", "parried", "bypass", "critical"]
Highlights = frozenset[Highlight]
State = tuple[Combatant, Combatant, Highlights]  # attacker, target, and what has happened so far

MOST_OUTCOMES = 80_000
_MERGES_A_PLAY = 20
_NONE: Highlights = frozenset()
_HIGHLIGHTS: dict[type[Event], tuple[Highlight, Callable[[Any], bool]]] = {
    Attacked: ("hit", lambda event: event.roll.success),
    ParryRolled: ("parried", lambda event: event.roll.success),
    ArmorBypassed: ("bypass", lambda event: True),
    CriticalChecked: ("critical", lambda event: event.critical),
}


class Tally:
    """Counts the ways in which routines can go. What it learns of a hit serves every stance."""

    def __init__(self, rules: Ruleset, most: int = MOST_OUTCOMES) -> None:
        self._events: list[Event] = []
        self._scene, self._left = Branching(rules, self._events.append), float(most)
        self._landings: dict[Hashable, dict[tuple[Combatant, Highlights], float]] = {}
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
        before, target, highlights = state
        for ((attacker, landing), swung), chance in self._ways(swing, before, target, blow).items():
            if landing is None:
                yield (attacker, target, highlights), chance
                continue
            # A stance bears on a hit only through the parry, which is rolled against the attacker's defense.
            key = attacker.with_bout(stance=None), self._scene.rules.defense(attacker), target, landing
            if key not in self._landings:
                self._landings[key] = self._land(attacker, target, *landing)
            self._spend(len(self._landings[key]) / _MERGES_A_PLAY)
            so_far = highlights | swung
            for (after, landed), share in self._landings[key].items():
                yield (attacker, after, so_far | landed), chance * share

    def _land(
        self, attacker: Combatant, target: Combatant, blow: Blow, telling: bool
    ) -> dict[tuple[Combatant, Highlights], float]:
        ends: dict[tuple[Combatant, Highlights], float] = defaultdict(float)
        for ((struck, hit), placed), chance in self._ways(place, attacker, target, blow, telling).items():
            for (after, highlights), share in self._ways(land, attacker, struck, blow, hit).items():
                # Equal records are slow to compare, unless they are one and the same.
                ends[self._known.setdefault(after, after), placed | highlights] += chance * share
        return ends

    def _ways(self, stage: Callable[..., T], *arguments: object) -> dict[tuple[T, Highlights], float]:
        ways: dict[tuple[T, Highlights], float] = defaultdict(float)
        for result, chance in self._scene.every_outcome(partial(stage, self._scene, *arguments)):
            ways[result, take_highlights(self._events)] += chance
            self._spend(1)
        return ways

    def _spend(self, plays: float) -> None:
        self._left -= plays
        if self._left < 0:
            raise _TooMany


class _TooMany(Exception):
    pass


def take_highlights(events: list[Event]) -> Highlights:
    """Those of the events so far, which are then forgotten."""
    highlights = _NONE
    for event in events:
        if (sign := _HIGHLIGHTS.get(type(event))) and sign[1](event):
            highlights |= {sign[0]}
    events.clear()
    return highlights
