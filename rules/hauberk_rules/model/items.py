"""Armor, shields and weapons. Each carries its own figures, so no change to a catalogue can reach it."""

from typing import Literal

from msgspec import Struct

from hauberk_rules.data.armor import BODY, ArmorKind
from hauberk_rules.data.weapons import WeaponKind
from hauberk_rules.model import replace

Hand = Literal["main", "off"]


class Piece(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """One piece of armor, or a shield."""

    kind: ArmorKind
    place: str
    points: int
    max: int
    plus: int = 0
    worn: bool = True

    @property
    def model(self) -> str:
        return _with_plus(self.kind.name, self.plus)

    @property
    def name(self) -> str:
        return self.model if self.kind.place or self.place == BODY else f"{self.model} {self.place}"

    @property
    def usable(self) -> bool:
        return self.points > 0

    @property
    def protection(self) -> int:
        return self.kind.protection(self.points)

    def less(self, points: int) -> "Piece":
        return replace(self, points=max(self.points - points, 0))


class Weapon(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    kind: WeaponKind
    plus: int = 0
    number: int = 1  # tells a second club from the first
    hand: Hand | None = None  # None in the pack
    fumbles: int = 0
    hit: int = 0  # lasting penalties
    damage: int = 0
    broken: bool = False
    silver: bool = False

    @property
    def model(self) -> str:
        return _with_plus("silver " * self.silver + self.kind.name, self.plus)

    @property
    def name(self) -> str:
        return self.model if self.number == 1 else f"{self.model} {self.number}"

    @property
    def natural(self) -> bool:
        return self.kind.size is None

    @property
    def usable(self) -> bool:
        return not self.broken


Item = Piece | Weapon


def _with_plus(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name
