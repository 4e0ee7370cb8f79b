"""The odds of a dice expression: counted exactly where that is quick, and otherwise sampled."""

import math
from collections import Counter

from msgspec import Struct

from hauberk_rules.dice import Dice, DiceError, limits, parse, roll
from hauberk_rules.dice.bounds import DIVIDES_BY_ZERO, bounds
from hauberk_rules.dice.chances import Chances, TooLarge, chances
from hauberk_rules.dice.tree import Node, Operation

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
    near, far = bounds(node), bounds(node, 2 * limits.DICE)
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
