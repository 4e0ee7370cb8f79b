"""Damage, and the ways in which it meets armor."""

from typing import Literal

from msgspec import Struct

from hauberk_rules.gear.armor import SHIELD
from hauberk_rules.tables.saves import Element

DamageType = Literal["slashing", "piercing", "bludgeoning", "fire", "cold", "lightning", "acid", "poison"]


class Damage(Struct, frozen=True):
    amount: int
    types: tuple[DamageType, ...] = ()


class Hit(Struct, frozen=True):
    """Where a blow has landed."""

    place: str
    from_rear: bool = False
    critical: bool = False
    bypassed: bool = False

    @property
    def parried(self) -> bool:
        return self.place == SHIELD


class Area(Struct, frozen=True):
    """A fireball or the like, once its target has rolled any save."""

    element: Element
    saved: bool = False


Impact = Hit | Area
