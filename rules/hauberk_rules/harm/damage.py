"""Damage, and the ways in which it meets armor."""

from msgspec import Struct

from hauberk_rules.dice import parse
from hauberk_rules.dice.bounds import bounds
from hauberk_rules.errors import Refusal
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

    element: Element | None  # None for what is aimed at one, as a magic missile is
    saved: bool = False

    @property
    def meets_armor(self) -> bool:
        return self.element not in (None, "gas")

    def halved(self, damage: int) -> int:
        return damage // 2 if self.saved else damage


Impact = Hit | Area


def not_negative(amount: str, instead: str) -> str:
    """Dice that may fall below 0 count as 0 when they do. What always does was meant for another command."""
    if bounds(parse(amount).tree)[1] < 0:
        raise Refusal(f"That amount is below 0. To do the opposite, use {instead}.")
    return amount


def damage_unit(type_: DamageType | None) -> str:
    return f"{type_} damage" if type_ else "damage"


def area_element(type_: DamageType | None) -> Element:
    """What armor saves against."""
    return _ELEMENTS.get(type_, "crushing")


def element_types(element: Element) -> tuple[DamageType, ...]:
    return (_TYPES[element],) if element in _TYPES else ()
