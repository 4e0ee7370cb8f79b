"""What an expression means, once read. A tree has no cycles, so the garbage collector need not track it."""

import operator
from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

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
