"""Damage, and the ways in which it meets armor."""

from msgspec import Struct

from hauberk_rules.gear.armor import SHIELD
from hauberk_rules.tables.saves import Element
from hauberk_rules.tables.weapons import DamageType

_ELEMENTS: dict[DamageType | None, Element] = {
    "fire": "magical-fire", "cold": "cold", "lightning": "lightning", "acid": "acid", "poison": "gas",
}  # fmt: skip
_TYPES: dict[Element, DamageType] = {
    "magical-fire": "fire", "fire": "fire", "cold": "cold", "lightning": "lightning",
    "electricity": "lightning", "acid": "acid", "crushing": "bludgeoning",
}  # fmt: skip


class Damage(Struct, frozen=True, gc=False):
    amount: int
    types: tuple[DamageType, ...] = ()  # of several, the one that does most


class Hit(Struct, frozen=True, gc=False):
    """Where a blow has landed."""

    place: str
    from_rear: bool = False
    critical: bool = False
    bypassed: bool = False

    @property
    def parried(self) -> bool:
        return self.place == SHIELD


class Area(Struct, frozen=True, gc=False):
    """A fireball or the like, once its target has rolled any save."""

    element: Element
    saved: bool = False


Impact = Hit | Area


def area_element(type_: DamageType | None) -> Element:
    """What armor saves against."""
    return _ELEMENTS.get(type_, "crushing")


def element_types(element: Element) -> tuple[DamageType, ...]:
    return (_TYPES[element],) if element in _TYPES else ()
