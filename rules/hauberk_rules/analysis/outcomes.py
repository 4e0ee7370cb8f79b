"""Playing something once for each way that it could go."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from hauberk_rules.analysis.rolls import roll_odds
from hauberk_rules.dice import Roll, parse, seeded_dice
from hauberk_rules.events import Event
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.scene import Scene

T = TypeVar("T")
Branches = list[tuple[T, float]]  # each result, and its chance


class Branching(Scene):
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
