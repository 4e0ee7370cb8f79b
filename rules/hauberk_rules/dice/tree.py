"""What an expression means once read, how low and high it can go, and what can be wrong with it.

A tree has no cycles, so the garbage collector need not track it.
"""

import operator
from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

from hauberk_rules.errors import Refusal

MOST_CHARACTERS = 500
MOST_BRACKETS = 32
MOST_DICE = 1_000  # rerolls and explosions included
MOST_SIDES = 1_000_000
LARGEST_NUMBER = 10**9
LARGEST_TOTAL = 10**15  # still exact as a float, and so in JSON
_CONTEXT = 16  # characters on each side of a mistake, to fit one line of a phone
DIVIDES_BY_ZERO = "That divides by zero. Make sure that what follows each / cannot come to 0."


class DiceError(Refusal):
    """A roll that cannot be read or made."""


class Mistake(Exception):
    """Advice about one place in an expression. The parser turns it into a `DiceError`."""

    def __init__(self, at: int, advice: str) -> None:
        self.at = at
        self.advice = advice

    def within(self, text: str) -> DiceError:
        """Point at the place inline, since a caret on a second line needs a fixed-width font."""
        before, after = text[: self.at], text[self.at :]
        if len(before) > _CONTEXT:
            before = f"…{before[-_CONTEXT:]}"
        if len(after) > _CONTEXT:
            after = f"{after[:_CONTEXT]}…"
        return DiceError(f"In “{before}▸{after}”: {self.advice}")


COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
    **COMPARISONS,
}
FUDGE = range(-1, 2)
_FAR = 2**62  # beyond any die


class Faces(Struct, frozen=True):
    """The faces that some conditions pick out. A test costs the same however many were joined."""

    up_to: int = -_FAR
    exactly: frozenset[int] = frozenset()
    at_least: int = _FAR

    def __contains__(self, face: int) -> bool:
        return face <= self.up_to or face >= self.at_least or face in self.exactly

    def __or__(self, other: "Faces") -> "Faces":
        return Faces(
            max(self.up_to, other.up_to), self.exactly | other.exactly, min(self.at_least, other.at_least)
        )

    def outside(self, faces: range) -> range:
        """Trim from both ends of a die's faces those that are picked out."""
        first, last = max(faces[0], self.up_to + 1), min(faces[-1], self.at_least - 1)
        while first in self.exactly:
            first += 1
        while last in self.exactly:
            last -= 1
        return range(first, last + 1)


class PoolRules(Struct, frozen=True):
    """What is done to a pool of dice, in this order."""

    reroll: Faces | None = None
    reroll_once: bool = False
    explode: Faces | None = None
    explosion: Literal["!", "!!", "!p"] = "!"
    least: int = -_FAR
    most: int = _FAR
    keeps: tuple[slice, ...] = ()  # each cuts what is left of the dice, lowest first
    success: Faces | None = None
    failure: Faces | None = None

    @property
    def changes_dice(self) -> bool:
        """Tell whether a die can end as anything but its first face."""
        return bool(self.reroll or self.explode) or self.least > -_FAR or self.most < _FAR

    @property
    def adds_dice(self) -> bool:
        """Tell whether explosions make the pool larger."""
        return self.explode is not None and self.explosion != "!!"

    def clamp(self, value: int) -> int:
        """Hold one die between its least and most."""
        return self.least if value < self.least else self.most if value > self.most else value

    def kept(self, count: int) -> range:
        """Find the ranks that are kept of so many dice."""
        ranks = range(count)
        for keep in self.keeps:
            ranks = ranks[keep]
        return ranks

    def score(self, value: int) -> int:
        """Find what one kept die adds to the total."""
        if self.success is None:
            return value
        return (value in self.success) - (self.failure is not None and value in self.failure)


class Pool(Struct, frozen=True, gc=False):
    """Dice of one kind, such as `4d6kh3`."""

    count: int
    faces: range
    modifiers: PoolRules | None = None


class Operation(Struct, frozen=True, gc=False):
    """Two operands and one of the `OPERATORS`. A negation is a subtraction from 0."""

    symbol: str
    left: "Node"
    right: "Node"


Node: TypeAlias = int | Pool | Operation


class Expression(Struct, frozen=True, gc=False):
    """A roll that has been read and not yet made."""

    tree: Node
    pieces: tuple[str, ...]  # the notation, cut after each pool, where its dice will be shown
    label: str
    readings: tuple[str, ...]  # how the forms on which other bots disagree were read
    dice: int  # before rerolls and explosions
    open_ended: bool  # whether there can be any of those

    @property
    def notation(self) -> str:
        """Write the expression in its plain form, without the trailing label."""
        return "".join(self.pieces)

    @property
    def is_check(self) -> bool:
        """Tell whether the whole roll is a comparison."""
        return isinstance(self.tree, Operation) and self.tree.symbol in COMPARISONS


def bounds(node: Node, extra_dice: int = MOST_DICE) -> tuple[int, int]:
    """Find two numbers that every total lies between, if explosions add at most so many dice to a pool."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        return _of_pool(node, extra_dice)
    return _of_operation(node, extra_dice)


def _of_operation(node: Operation, extra_dice: int) -> tuple[int, int]:
    lefts, rights = bounds(node.left, extra_dice), bounds(node.right, extra_dice)
    if node.symbol == "+":
        return lefts[0] + rights[0], lefts[1] + rights[1]
    if node.symbol in COMPARISONS:
        low, high = lefts[0] - rights[1], lefts[1] - rights[0]
        pairs = [(difference, 0) for difference in (low, 0, high) if low <= difference <= high]
    elif node.symbol == "/":
        low, high = rights
        pairs = [(a, b) for a in lefts for b in (low, -1, 1, high) if b and low <= b <= high]
        if not pairs:
            raise DiceError(DIVIDES_BY_ZERO)
    else:
        pairs = [(a, b) for a in lefts for b in rights]
    totals = sorted([OPERATORS[node.symbol](a, b) for a, b in pairs])
    return int(totals[0]), int(totals[-1])


def _of_pool(pool: Pool, extra_dice: int) -> tuple[int, int]:
    faces, modifiers = pool.faces, pool.modifiers
    if modifiers is None or not pool.count:
        return pool.count * faces[0], pool.count * faces[-1]
    if modifiers.reroll and not modifiers.reroll_once:
        faces = modifiers.reroll.outside(faces)
    low, high, counts = faces[0], faces[-1], [pool.count]
    if modifiers.adds_dice:
        counts.append(pool.count + extra_dice)
        low -= modifiers.explosion == "!p"
    elif modifiers.explode:
        low, high = min(low, low * (1 + extra_dice)), max(high, high * (1 + extra_dice))
    low, high = modifiers.clamp(low), modifiers.clamp(high)
    if modifiers.success:
        low, high = -1 if modifiers.failure else 0, 1
    totals = [len(modifiers.kept(count)) * value for count in counts for value in (low, high)]
    return min(totals), max(totals)
