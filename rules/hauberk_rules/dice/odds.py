"""The odds of an expression: counted exactly where that is quick, and otherwise sampled."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import accumulate
from operator import add

from msgspec import Struct

from hauberk_rules.dice import Dice, DiceError, parse, roll
from hauberk_rules.dice.tree import (
    DIVIDES_BY_ZERO,
    MOST_DICE,
    OPERATORS,
    Faces,
    Node,
    Operation,
    Pool,
    PoolRules,
    bounds,
)

Chances = dict[int, float]
Worth = Callable[[int], int]  # what a die of some value adds to the total
_NEGLIGIBLE = 1e-9  # the chance of an explosion longer than those followed
# Work is counted and not timed, so that a busy machine gives the same answer.
_MOST_WORK = 10_000_000  # pairs of totals
_KEEPING = 6  # pairs that a new total counts as, which bounds the memory too
_MOST_TOTALS = 250_000
_MOST_SAMPLES = 100_000
_MOST_DRAWS = 1_500_000  # of dice, for all the samples


class RollOdds(Struct, frozen=True):
    """How likely each total of a roll is."""

    chances: dict[int, float]  # by rising total
    mean: float
    least: int
    most: int
    unbounded: bool  # explosions can go past `least` or `most`
    samples: int  # 0 when exact

    def at_least(self, total: int) -> float:
        """Find the chance of this total or a higher one."""
        if total <= self.least:
            return 1.0
        return min(1.0, math.fsum(chance for each, chance in self.chances.items() if each >= total))


def roll_odds(text: str, dice: Dice) -> RollOdds:
    """Find the odds of an expression, using the dice only if it has to be sampled."""
    tree = parse(text).tree
    least, most = bounds(tree)
    no_least, no_most = _endless(tree)
    _check_divisors(tree, sampled=False)
    try:
        weights, samples = chances(tree), 0
    except ZeroDivisionError:
        raise DiceError(DIVIDES_BY_ZERO) from None
    except TooLarge:
        _check_divisors(tree, sampled=True)
        weights, samples = _sample(text, dice)
    whole = math.fsum(weights.values())
    return RollOdds(
        chances={int(total): weights[total] / whole for total in sorted(weights)},
        mean=round(math.fsum(total * weight for total, weight in weights.items()) / whole, 10),
        # Samples miss the extremes.
        least=least if samples and not no_least else int(min(weights)),
        most=most if samples and not no_most else int(max(weights)),
        unbounded=no_least or no_most,
        samples=samples,
    )


def _sample(text: str, dice: Dice) -> tuple[Chances, int]:
    """Tally real rolls, and say how many were made. The larger the roll, the fewer."""
    totals: list[int] = []
    draws = 0

    def draw(sides: int) -> int:
        nonlocal draws
        draws += 1
        return dice(sides)

    while draws < _MOST_DRAWS and len(totals) < _MOST_SAMPLES:
        totals.append(roll(text, draw).total)
        draws += len(text)  # as arithmetic is work too
    return dict(Counter(totals)), len(totals)


def _endless(node: Node) -> tuple[bool, bool]:
    """Tell whether the least and the most move when explosions are given more room."""
    near, far = bounds(node), bounds(node, 2 * MOST_DICE)
    return near[0] != far[0], near[1] != far[1]


def _check_divisors(node: Node, *, sampled: bool) -> None:
    """Refuse a divisor whose range holds 0, if its rarest totals will not be seen."""
    if isinstance(node, Operation):
        if (
            node.symbol == "/"
            and (sampled or any(_endless(node.right)))
            and math.prod(bounds(node.right)) <= 0
        ):
            raise DiceError(DIVIDES_BY_ZERO)
        _check_divisors(node.left, sampled=sampled)
        _check_divisors(node.right, sampled=sampled)


# Counting exactly


class TooLarge(Exception):
    """Counting would take too much time or memory."""


def chances(node: Node) -> Chances:
    """Find the chance of each total, or raise `TooLarge`."""
    return _ExactOdds().of(node)


class _ExactOdds:
    """Builds every table of chances with `combine`, which holds the work to its limits."""

    def __init__(self) -> None:
        self.work = 0

    def combine(
        self, left: Chances, right: Chances, by: Callable[[int, int], int] = add, into: Chances | None = None
    ) -> Chances:
        """Pair each total on the left with each on the right, adding to any chances found so far."""
        totals = {} if into is None else into
        for first, chance in left.items():
            known = len(totals)
            for second, other in right.items():
                total = by(first, second)
                totals[total] = totals.get(total, 0.0) + chance * other
            self.work += len(right) + _KEEPING * (1 + len(totals) - known)
            if self.work > _MOST_WORK or len(totals) > _MOST_TOTALS:
                raise TooLarge
        return totals

    def map(self, worth: Worth, die: Chances) -> Chances:
        return self.combine({0: 1.0}, die, lambda _, value: worth(value))

    def of(self, node: Node) -> Chances:
        if isinstance(node, int):
            return {node: 1.0}
        if isinstance(node, Pool):
            return self.pool(node, node.modifiers or PoolRules()) if node.count else {0: 1.0}
        return self.combine(self.of(node.left), self.of(node.right), OPERATORS[node.symbol])

    def pool(self, pool: Pool, modifiers: PoolRules) -> Chances:
        def worth(value: int) -> int:
            return modifiers.score(modifiers.clamp(value))

        die = self.die(pool, modifiers)
        if modifiers.explode:
            exploding, ending = _split(die, modifiers.explode)
            _check_rollable(pool.count, sum(ending.values()))
            penalty = int(modifiers.explosion == "!p")
            if not modifiers.adds_dice:
                die = self.chain(exploding, ending, penalty, int)
            elif modifiers.keeps:
                return self.kept_of_exploded(exploding, ending, penalty, pool.count, modifiers, worth)
            else:
                return reduce(self.combine, [self.chain(exploding, ending, penalty, worth)] * pool.count)
        if modifiers.keeps:
            return self.kept([(die, pool.count)], modifiers, worth)
        return reduce(self.combine, [self.map(worth, die)] * pool.count)

    def die(self, pool: Pool, modifiers: PoolRules) -> Chances:
        """Find what one die shows after any rerolls."""
        if len(pool.faces) > _MOST_TOTALS:
            raise TooLarge
        die = self.map(int, dict.fromkeys(pool.faces, 1 / len(pool.faces)))
        if not modifiers.reroll:
            return die
        again, stand = _split(die, modifiers.reroll)
        if modifiers.reroll_once:
            return self.combine({0: sum(again.values())}, die, into=stand) if again else die
        _check_rollable(pool.count, sum(stand.values()))
        return self.combine({0: len(die) / len(stand)}, stand)

    def chain(self, exploding: Chances, ending: Chances, penalty: int, worth: Worth) -> Chances:
        """Add up one die and all that explode from it."""
        totals, run = self.map(worth, ending), self.map(worth, exploding)
        exploding, ending = (
            self.map(lambda face: worth(face - penalty), faces) for faces in (exploding, ending)
        )
        while True:
            self.combine(ending, run, into=totals)
            if sum(run.values()) < _NEGLIGIBLE:
                return totals
            run = self.combine(exploding, run)

    def kept(self, dice: list[tuple[Chances, int]], modifiers: PoolRules, worth: Worth) -> Chances:
        """Add up what is kept of so many of each die, dealing out their values from the nearer end."""
        counts = tuple(count for _, count in dice)
        size = sum(counts)
        ranks = modifiers.kept(size)
        if not ranks:
            return {0: 1.0}
        downward = size - ranks.start < ranks.stop
        if downward:
            ranks = range(size - ranks.stop, size - ranks.start)
        deals = [
            (value, kind, share)
            for kind, (die, count) in enumerate(dice)
            if count
            for value, share in _shares(self.map(int, die), downward)
        ]
        totals: Chances = {}
        hands = {counts: {0: 1.0}}  # the totals so far, by how many of each die are still to be dealt
        for value, kind, share in sorted(deals, reverse=downward):
            before, hands = hands, defaultdict(dict)
            for left, so_far in before.items():
                dealt = size - sum(left)
                for showing, chance in _binomial(left[kind], share, enough=ranks.stop - dealt):
                    keeps = len(range(max(dealt, ranks.start), dealt + showing))
                    rest = (*left[:kind], left[kind] - showing, *left[kind + 1 :])
                    into = totals if dealt + showing == ranks.stop else hands[rest]
                    self.combine({keeps * worth(value): chance}, so_far, into=into)
        return totals

    def kept_of_exploded(
        self,
        exploding: Chances,
        ending: Chances,
        penalty: int,
        count: int,
        modifiers: PoolRules,
        worth: Worth,
    ) -> Chances:
        """Keep from a pool of unknown size. Each run of exploding dice stops at one ending die."""
        later_exploding, later_ending = (
            self.combine({-penalty: 1.0}, faces) for faces in (exploding, ending)
        )
        to_explode, unseen = sum(exploding.values()), 1.0
        totals: Chances = {}
        for explosions in range(MOST_DICE - count):
            for first, ways in _runs(count, explosions, penalty):
                dice = [
                    (exploding, first),
                    (later_exploding, explosions - first),
                    (ending, count - first),
                    (later_ending, first),
                ]
                chance = math.exp(
                    math.log(ways) + explosions * math.log(to_explode) + count * math.log1p(-to_explode)
                )
                self.combine({0: chance}, self.kept(dice, modifiers, worth), into=totals)
                unseen -= chance
            if unseen < _NEGLIGIBLE:
                return totals
        raise TooLarge


def _split(die: Chances, faces: Faces) -> tuple[Chances, Chances]:
    """Part the faces that are picked out from the rest."""
    picked = {face: chance for face, chance in die.items() if face in faces}
    return picked, {face: chance for face, chance in die.items() if face not in picked}


def _check_rollable(count: int, chance_to_stop: float) -> None:
    """Leave it to real rolls to show whether rolling again and again passes the limit on dice."""
    if count / chance_to_stop > MOST_DICE / 2:
        raise TooLarge


def _shares(die: Chances, downward: bool) -> Iterable[tuple[int, float]]:
    """Give each value its chance, supposing that the die shows none of those dealt before it."""
    values = sorted((value for value in die if die[value]), reverse=not downward)
    tails = accumulate(die[value] for value in values)
    return ((value, die[value] / tail) for value, tail in zip(values, tails, strict=True))


def _binomial(count: int, chance: float, enough: int) -> Iterator[tuple[int, float]]:
    """Yield how likely each number of dice is to meet a chance, counting more than `enough` as that many."""
    most, ways, rest = min(count, enough), 1.0, 1.0
    for number in range(most if chance < 1 else 0):
        likely = ways * chance**number * (1 - chance) ** (count - number)
        yield number, likely
        rest -= likely
        ways *= (count - number) / (number + 1)
    yield most, max(rest, 0.0)


def _runs(count: int, explosions: int, penalty: int) -> list[tuple[int, int]]:
    """List how many first dice may begin so many explosions, and in how many ways. Only penetration cares."""
    if not (penalty and explosions):
        return [(0, math.comb(count + explosions - 1, explosions))]
    firsts = range(1, min(count, explosions) + 1)
    return [(first, math.comb(count, first) * math.comb(explosions - 1, first - 1)) for first in firsts]
