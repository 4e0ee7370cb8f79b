"""What happened, to whom, with every die and all its working. Who may know how much is not decided here."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from hauberk_rules.data.saves import Element, SaveName
from hauberk_rules.dice import Roll
from hauberk_rules.model.combatant import Combatant, Effect, Facing
from hauberk_rules.model.encounter import Intent, Slot
from hauberk_rules.model.items import Item, Piece, Weapon

# The rules tell of true records. A listener may put in their place only what someone knows of them.
Who = TypeVar("Who", covariant=True)
Armor = TypeVar("Armor", covariant=True)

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


class AboutOne(Struct, Generic[Who], frozen=True, gc=False):
    """An event with one subject. Where it changes them, they are as it leaves them."""

    who: Who


# Blows


class Attacked(AboutOne[Who], frozen=True):
    target: Who
    weapon: Weapon
    thrown: bool
    facing: Facing
    roll: D20


class Fumbled(AboutOne[Who], frozen=True):
    target: Who
    weapon: Weapon
    breaks_at: int


class WeaponTested(AboutOne[Who], frozen=True):
    target: Who
    d6: int
    harm: Literal["broken", "hit", "damage", "none"]


class CriticalChecked(AboutOne[Who], frozen=True):
    critical: bool
    d100: int | None


class ParryRolled(AboutOne[Who], frozen=True):
    attacker: Who
    roll: D20


class ParryDenied(AboutOne[Who], frozen=True):
    why: str


class ArmorBypassed(AboutOne[Who], frozen=True):
    margin: int
    why: str


class Located(AboutOne[Who], frozen=True):
    location: str
    d10: int | None  # None when aimed


class DamageRolled(AboutOne[Who], frozen=True):
    attacker: Who
    total: int
    dice: Roll | int | None  # a bare number was typed in; None for one who may not know the working
    modifiers: Modifiers


# Harm and healing


class AmountRolled(Struct, Generic[Who], frozen=True):
    """One roll, for all whom it befalls."""

    subjects: Sequence[Who]
    title: str
    roll: Roll
    unit: str
    regained: bool = False  # and so as secret as their points are


class Saved(AboutOne[Who], frozen=True):
    against: SaveName
    roll: D20


class ItemSaved(AboutOne[Who], Generic[Who, Armor], frozen=True):
    piece: Armor
    element: Element
    roll: D20


class ArmorStruck(AboutOne[Who], Generic[Who, Armor], frozen=True):
    before: Armor
    after: Armor
    stopped: int


class ArmorEaten(AboutOne[Who], Generic[Who, Armor], frozen=True):
    before: Armor
    after: Armor
    d100: int | None  # magic armor's chance to escape


class NoEffect(AboutOne[Who], frozen=True):
    why: str


class Resisted(AboutOne[Who], frozen=True):
    d100: int
    percent: int


class DamageChanged(AboutOne[Who], frozen=True):
    amount: int
    type: str
    doubled: bool  # else halved


class KeptOut(AboutOne[Who], frozen=True):
    """A blow has cost no hit points, and so a rider that needs a wound does nothing."""

    by: str  # the armor that held, if it was armor
    poison: bool


class Drained(AboutOne[Who], frozen=True):
    before: Who


class Befell(AboutOne[Who], frozen=True):
    """Whatever has no event of its own. Either part may be empty."""

    what: str  # as anyone sees it
    figures: str = ""  # as secret as their points are


class Slain(AboutOne[Who], frozen=True):
    """Killed outright."""


class Regenerated(AboutOne[Who], frozen=True):
    before: Who


class EffectBegan(AboutOne[Who], frozen=True):
    effect: Effect
    rounds: int | None


class Wounded(AboutOne[Who], frozen=True):
    before: Who


class Tended(AboutOne[Who], frozen=True):
    """They have turned to binding wounds."""


class Healed(AboutOne[Who], frozen=True):
    before: Who


class Bled(AboutOne[Who], frozen=True):
    before: Who


class SideFell(AboutOne[Who], frozen=True):
    """The last of a side has fallen."""


class EffectEnded(AboutOne[Who], frozen=True):
    name: str


class RepairRolled(AboutOne[Who], frozen=True):
    smith: Combatant
    before: Item
    after: Item
    hours: int
    natural: int
    bonus: int
    typed: bool


# The ground


class Moved(AboutOne[Who], frozen=True):
    how: Literal["close-in", "fall-back", "circle"]
    feet: int
    target: Who | None


class FoundNoRoom(AboutOne[Who], frozen=True):
    """They could get at nobody, and their turn has gone by."""


class Drew(AboutOne[Who], frozen=True):
    weapon: Weapon


# Magic and morale


class Used(AboutOne[Who], frozen=True):
    """A power has been used, or a spell has gone off."""

    name: str
    spell: bool
    left: str  # to the GM
    announced: bool = False  # the bot plays none of it


class SetOff(AboutOne[Who], frozen=True):
    """Steps of theirs follow, though no blow or power has brought them."""

    by: str  # a trigger, or the name of an effect


class Summoned(AboutOne[Who], frozen=True):
    """They have called up so many of one kind."""

    kind: str
    count: int
    rounds: int | None


class Lingered(AboutOne[Who], frozen=True):
    """An area of theirs stays, for so many rounds after this one. With None, it is gone."""

    name: str
    rounds: int | None


class Spoiled(AboutOne[Who], frozen=True):
    """A spell has been lost before its count."""


class TurningRolled(AboutOne[Who], frozen=True):
    d20: int


class MoraleChecked(AboutOne[Who], frozen=True):
    """One roll, for this one and all of its kind."""

    roll: Roll
    rating: int | None  # None for one who may not know it
    held: bool
    several: bool


class Fled(AboutOne[Who], frozen=True):
    pass


# Turns


class RoundBegan(Struct, frozen=True):
    round: int


class InitiativeRolled(AboutOne[Who], frozen=True):
    d10: int | None  # None when typed in
    slots: list[Slot]


class StanceTaken(AboutOne[Who], frozen=True):
    stance: str
    at_once: bool


class Declared(AboutOne[Who], frozen=True):
    intent: Intent
    count: int


class LeftAuto(AboutOne[Who], frozen=True):
    """A character has fallen to half, and is its player's to play again."""


class Shown(AboutOne[Who], frozen=True):
    """A hidden monster has come into view."""


class HiddenInArea(AboutOne[Who], frozen=True):
    """A hidden monster stands where a power is laid. What becomes of it is for the GM to say."""

    power: str


class Renamed(AboutOne[Who], frozen=True):
    """A monster has given up its name to a newcomer."""


EventOf = (
    Attacked[Who] | Fumbled[Who] | WeaponTested[Who] | CriticalChecked[Who] | ParryRolled[Who]
    | ParryDenied[Who] | ArmorBypassed[Who] | Located[Who] | DamageRolled[Who] | AmountRolled[Who]
    | Saved[Who] | ItemSaved[Who, Armor] | ArmorStruck[Who, Armor] | Wounded[Who] | Healed[Who] | Bled[Who]
    | SideFell[Who] | EffectEnded[Who] | RepairRolled[Who] | RoundBegan | InitiativeRolled[Who]
    | StanceTaken[Who] | Declared[Who] | Shown[Who] | HiddenInArea[Who]
    | Renamed[Who] | ArmorEaten[Who, Armor] | NoEffect[Who]
    | Resisted[Who] | DamageChanged[Who] | KeptOut[Who] | Drained[Who] | Slain[Who] | Regenerated[Who]
    | EffectBegan[Who] | Used[Who] | Spoiled[Who] | TurningRolled[Who] | MoraleChecked[Who] | Fled[Who]
    | Moved[Who] | FoundNoRoom[Who] | Drew[Who] | LeftAuto[Who] | Tended[Who]
    | Befell[Who] | Lingered[Who] | Summoned[Who] | SetOff[Who]
)  # fmt: skip
Event = EventOf[Combatant, Piece]
