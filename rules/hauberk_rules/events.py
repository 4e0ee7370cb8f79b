"""What happened, to whom, with every die and all its working. Who may know how much is not decided here."""

from operator import itemgetter
from typing import Literal

from msgspec import Struct

from hauberk_rules.data.saves import Element, SaveName
from hauberk_rules.dice import Roll
from hauberk_rules.model.combatant import Combatant, Effect, Facing
from hauberk_rules.model.encounter import Intent, Slot
from hauberk_rules.model.items import Item, Piece, Weapon

Modifiers = list[tuple[int, str]]  # how much, and what for

# The labels of modifiers that come from lines, which are a monster's secret.
ABILITY, TARGETS_ABILITY = "ability", "target's ability"

_SIZE = itemgetter(0)


def nonzero(*modifiers: tuple[int, str]) -> Modifiers:
    return [*filter(_SIZE, modifiers)]


def with_modifiers(total: int, modifiers: Modifiers) -> int:
    for size, _ in modifiers:
        total += size
    return total


class D20(Struct, frozen=True, gc=False):
    """A d20 rolled against a number."""

    natural: int
    modifiers: Modifiers
    total: int
    needed: int | None  # None for one who may not know it
    success: bool
    typed: bool = False


class AboutOne(Struct, frozen=True, gc=False):
    """An event with one subject. Where it changes them, they are as it leaves them."""

    who: Combatant


# Blows


class Attacked(AboutOne, frozen=True):
    target: Combatant
    weapon: Weapon
    thrown: bool
    facing: Facing
    roll: D20


class Fumbled(AboutOne, frozen=True):
    target: Combatant
    weapon: Weapon
    breaks_at: int


class WeaponTested(AboutOne, frozen=True):
    target: Combatant
    d6: int
    harm: Literal["broken", "hit", "damage", "none"]


class CriticalChecked(AboutOne, frozen=True):
    critical: bool
    d100: int | None


class ParryRolled(AboutOne, frozen=True):
    attacker: Combatant
    roll: D20


class ParryDenied(AboutOne, frozen=True):
    why: str


class ArmorBypassed(AboutOne, frozen=True):
    margin: int
    why: str


class Located(AboutOne, frozen=True):
    location: str
    d10: int | None  # None when aimed


class DamageRolled(AboutOne, frozen=True):
    attacker: Combatant
    total: int
    dice: Roll | int | None  # a bare number was typed in; None for one who may not know the working
    modifiers: Modifiers


# Harm and healing


class AmountRolled(Struct, frozen=True):
    """One roll, for all whom it befalls."""

    subjects: list[Combatant]
    title: str
    roll: Roll
    unit: str
    regained: bool = False  # and so as secret as their points are


class Saved(AboutOne, frozen=True):
    against: SaveName
    roll: D20


class ItemSaved(AboutOne, frozen=True):
    piece: Piece
    element: Element
    roll: D20


class ArmorStruck(AboutOne, frozen=True):
    before: Piece
    after: Piece
    stopped: int


class ArmorEaten(AboutOne, frozen=True):
    before: Piece
    after: Piece
    d100: int | None  # magic armor's chance to escape


class NoEffect(AboutOne, frozen=True):
    why: str


class Resisted(AboutOne, frozen=True):
    d100: int
    percent: int


class DamageChanged(AboutOne, frozen=True):
    amount: int
    type: str
    doubled: bool  # else halved


class KeptOut(AboutOne, frozen=True):
    """A blow has cost no hit points, and so a rider that needs a wound does nothing."""

    by: str  # the armor that held, if it was armor
    poison: bool


class Drained(AboutOne, frozen=True):
    before: Combatant


class Slain(AboutOne, frozen=True):
    """Killed outright."""


class Regenerated(AboutOne, frozen=True):
    before: Combatant


class EffectBegan(AboutOne, frozen=True):
    effect: Effect
    rounds: int | None


class Wounded(AboutOne, frozen=True):
    before: Combatant


class Tended(AboutOne, frozen=True):
    """They have turned to binding wounds."""


class Healed(AboutOne, frozen=True):
    before: Combatant


class Bled(AboutOne, frozen=True):
    before: Combatant


class SideFell(AboutOne, frozen=True):
    """The last of a side has fallen."""


class EffectEnded(AboutOne, frozen=True):
    name: str


class RepairRolled(AboutOne, frozen=True):
    smith: Combatant
    before: Item
    after: Item
    hours: int
    natural: int
    bonus: int
    typed: bool


# Magic and morale


class Used(AboutOne, frozen=True):
    """A power has been used, or a spell has gone off."""

    name: str
    spell: bool
    left: str  # to the GM


class Spoiled(AboutOne, frozen=True):
    """A spell has been lost before its count."""


class TurningRolled(AboutOne, frozen=True):
    d20: int


class MoraleChecked(AboutOne, frozen=True):
    """One roll, for this one and all of its kind."""

    roll: Roll
    rating: int | None  # None for one who may not know it
    held: bool
    several: bool


class Fled(AboutOne, frozen=True):
    pass


# Turns


class RoundBegan(Struct, frozen=True):
    round: int


class InitiativeRolled(AboutOne, frozen=True):
    d10: int | None  # None when typed in
    slots: list[Slot]


class StanceTaken(AboutOne, frozen=True):
    stance: str
    at_once: bool


class Declared(AboutOne, frozen=True):
    intent: Intent
    count: int


class LeftAuto(AboutOne, frozen=True):
    """A character has fallen to half, and is its player's to play again."""


class Shown(AboutOne, frozen=True):
    """A hidden monster has come into view."""


class Renamed(AboutOne, frozen=True):
    """A monster has given up its name to a newcomer."""


Event = (
    Attacked | Fumbled | WeaponTested | CriticalChecked | ParryRolled | ParryDenied | ArmorBypassed | Located
    | DamageRolled | AmountRolled | Saved | ItemSaved | ArmorStruck | Wounded | Healed | Bled | SideFell
    | EffectEnded | RepairRolled | RoundBegan | InitiativeRolled | StanceTaken | Declared | Shown | Renamed
    | ArmorEaten | NoEffect | Resisted | DamageChanged | KeptOut | Drained | Slain | Regenerated | EffectBegan
    | Used | Spoiled | TurningRolled | MoraleChecked | Fled | LeftAuto | Tended
)  # fmt: skip
