"""What a combatant carries. Each item has its own figures, so no change to a catalogue can reach it.

Every kind in `Item` answers the same questions, so that finding, stowing, giving and mending need not
ask which kind they have. mypy names whatever a new kind has yet to answer.
"""

from collections.abc import Iterable
from itertools import count
from math import ceil
from typing import ClassVar, Literal, Self, get_args

from msgspec import Struct

from hauberk_rules.data.armor import BODY, ArmorKind
from hauberk_rules.data.weapons import WeaponKind
from hauberk_rules.model import replace
from hauberk_rules.names import fold

Hand = Literal["main", "off"]

_HOURS_PER_PENALTY = 2
_HOURS_IF_BROKEN = 8


class _Stored(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True, tag_field="item"):
    pass


class Piece(_Stored, frozen=True, tag="armor"):
    """One piece of armor, or a shield."""

    kind: ArmorKind
    place: str
    points: int
    max: int
    plus: int = 0
    worn: bool = True

    suits_any_ruleset: ClassVar[bool] = False

    @property
    def model(self) -> str:
        """The name that all those like it share."""
        return _with_plus(self.kind.name, self.plus)

    @property
    def name(self) -> str:
        return self.model if self.kind.place or self.place == BODY else f"{self.model} {self.place}"

    @property
    def natural(self) -> bool:
        return self.kind.natural

    @property
    def usable(self) -> bool:
        return self.points > 0

    @property
    def in_use(self) -> bool:
        return self.worn

    def stowed(self) -> Self:
        return replace(self, worn=False)

    def among(self, _others: Iterable["Item"]) -> Self:
        """As it is known beside those others."""
        return self

    @property
    def soundness(self) -> float:
        """From 0, worn out, to 1."""
        return self.points / self.max

    def repaired(self, rate: int, hours: int | None) -> tuple[Self, int]:
        """What a repair of at most so many hours makes of it, and the hours taken: 0 if it gains nothing."""
        restored = self.max - 1 - self.points
        if hours is not None:
            restored = min(restored, hours * rate)
        if restored <= 0:
            return self, 0
        return replace(self, points=self.points + restored, max=self.max - 1), ceil(restored / rate)

    @property
    def scratched(self) -> bool:
        """Too little worn to be worth the point that each repair costs for good."""
        return self.soundness > 0.5 and self.protection >= self.kind.protection(self.max - 1)

    @property
    def protection(self) -> int:
        return self.kind.protection(self.points)

    def less(self, points: int) -> Self:
        return replace(self, points=max(self.points - points, 0))


class Weapon(_Stored, frozen=True, tag="weapon"):
    kind: WeaponKind
    plus: int = 0
    number: int = 1  # tells a second club from the first
    hand: Hand | None = None  # None in the pack
    fumbles: int = 0
    hit: int = 0  # lasting penalties
    damage: int = 0
    broken: bool = False
    silver: bool = False

    suits_any_ruleset: ClassVar[bool] = True
    scratched: ClassVar[bool] = False  # mending costs it nothing

    @property
    def model(self) -> str:
        return _with_plus(f"silver {self.kind.name}" if self.silver else self.kind.name, self.plus)

    @property
    def name(self) -> str:
        return self.model if self.number == 1 else f"{self.model} {self.number}"

    @property
    def natural(self) -> bool:
        return self.kind.size is None

    @property
    def usable(self) -> bool:
        return not self.broken

    @property
    def in_use(self) -> bool:
        return self.hand is not None

    def stowed(self) -> Self:
        return replace(self, hand=None)

    def among(self, others: Iterable["Item"]) -> Self:
        taken = {fold(other.name) for other in others if type(other) is Weapon}
        numbered = (replace(self, number=number) for number in count(1))
        return next(weapon for weapon in numbered if fold(weapon.name) not in taken)

    @property
    def soundness(self) -> float:
        """One that is only blunted ranks with armor that is half gone."""
        return 0 if self.broken else 0.5 if self.hit or self.damage else 1

    def repaired(self, _rate: int, _hours: int | None) -> tuple[Self, int]:
        """It is one job, however long that takes."""
        needed = _HOURS_PER_PENALTY * -(self.hit + self.damage) + (_HOURS_IF_BROKEN if self.broken else 0)
        return replace(self, hit=0, damage=0, broken=False), needed


Item = Weapon | Piece


def in_order(items: Iterable[Item]) -> tuple[Item, ...]:
    """By kind, as `Item` lists them, so that equal inventories are equal however they were come by."""
    kinds = get_args(Item)
    return tuple(sorted(items, key=lambda item: kinds.index(type(item))))


def _with_plus(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name
