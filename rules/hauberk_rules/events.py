"""What happened, with every die and all its working. Who may see how much is not decided here."""

from typing import Literal

from msgspec import Struct

from hauberk_rules.combatants.combatant import Combatant, Facing
from hauberk_rules.dice import Roll
from hauberk_rules.gear.items import Item, Piece, Weapon
from hauberk_rules.tables.saves import Element, Save
from hauberk_rules.turns.encounter import Slot

Modifiers = list[tuple[int, str]]  # how much, and what for


class D20(Struct, frozen=True):
    """A d20 rolled against a number."""

    natural: int
    modifiers: Modifiers
    needed: int
    typed: bool = False

    @property
    def total(self) -> int:
        return self.natural + sum(amount for amount, _ in self.modifiers)

    @property
    def made(self) -> bool:
        return self.total >= self.needed

    @property
    def hits(self) -> bool:
        """As an attack roll, on which a natural 20 always hits and a natural 1 never does."""
        return self.natural == 20 or (self.natural != 1 and self.made)


class Event(Struct, frozen=True):
    pass


class Attacked(Event, frozen=True):
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    thrown: bool
    facing: Facing
    roll: D20


class CriticalChecked(Event, frozen=True):
    critical: bool
    d100: int | None


class ParryRolled(Event, frozen=True):
    bearer: Combatant
    attacker: Combatant
    roll: D20


class ParryDenied(Event, frozen=True):
    why: str


class ArmorBypassed(Event, frozen=True):
    margin: int
    why: str


class Located(Event, frozen=True):
    location: str
    d10: int | None  # None when aimed


class DamageRolled(Event, frozen=True):
    total: int
    dice: Roll | int  # a bare number was typed in
    modifiers: Modifiers


class ArmorStruck(Event, frozen=True):
    wearer: Combatant
    before: Piece
    after: Piece
    stopped: int


class Wounded(Event, frozen=True):
    before: Combatant
    after: Combatant


class Fumbled(Event, frozen=True):
    weapon: Weapon
    breaks_at: int


class WeaponTested(Event, frozen=True):
    d6: int
    harm: Literal["broken", "hit", "damage", "none"]


class Saved(Event, frozen=True):
    who: Combatant
    against: Save
    roll: D20


class ItemSaved(Event, frozen=True):
    wearer: Combatant
    piece: Piece
    element: Element
    roll: D20


class Caught(Event, frozen=True):
    """Damage that needs no attack roll has reached someone."""

    who: Combatant


class Healed(Event, frozen=True):
    before: Combatant
    after: Combatant


class Bled(Event, frozen=True):
    before: Combatant
    after: Combatant


class SideFell(Event, frozen=True):
    side: str


class RoundBegan(Event, frozen=True):
    round: int


class InitiativeRolled(Event, frozen=True):
    who: Combatant
    d10: int | None  # None when typed in
    slots: list[Slot]


class StanceTaken(Event, frozen=True):
    who: Combatant
    stance: str
    at_once: bool


class TouchNamed(Event, frozen=True):
    who: Combatant
    use: str
    count: int


class EffectEnded(Event, frozen=True):
    who: Combatant
    name: str


class RepairRolled(Event, frozen=True):
    owner: Combatant
    smith: Combatant
    before: Item
    after: Item
    hours: int
    natural: int
    bonus: int
    typed: bool
