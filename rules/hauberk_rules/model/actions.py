"""The actions that a combatant can take, and the blows and damage that come of them."""

from typing import Literal

from msgspec import Struct

from hauberk_rules.data.armor import SHIELD
from hauberk_rules.data.items import ItemKind
from hauberk_rules.data.saves import Element
from hauberk_rules.data.spells import Spell
from hauberk_rules.data.weapons import DamageType, Use
from hauberk_rules.model.abilities import Power, Rider
from hauberk_rules.model.combatant import Facing, Status
from hauberk_rules.model.items import Weapon

Range = Literal["short", "medium", "long"]


class Attack(Struct, frozen=True, kw_only=True):
    """A whole routine. The typed roll and damage are for its first blow. What is None follows the ground."""

    weapon: str | None = None
    bonus: int = 0
    damage_bonus: int = 0
    facing: Facing | None = None
    aim: str | None = None
    thrown: bool = False
    backstab: bool | None = None
    range: Range | None = None
    charge: bool | None = None
    roll: int | None = None
    damage: int | None = None
    draws: bool = False  # the weapon named, which then stays in hand
    together: bool = False  # with others, and so following the ground even for the GM


PLAIN = Attack()


How = Literal["close-in", "fall-back", "circle", "flee"]


class Move(Struct, frozen=True):
    how: How
    feet: int | None = None  # to fall back


CLOSE_IN = Move("close-in")


class Burn(Struct, frozen=True):
    """Put a torch to one who is down."""


class Heal(Struct, frozen=True):
    amount: str  # a number or dice
    pool: Literal["hp", "ep"] = "hp"


BIND = Heal("0")


class Cast(Struct, frozen=True):
    """Use a power or an item, or cast a spell."""

    power: Power
    level: int  # the caster's
    spell: Spell | None = None
    item: ItemKind | None = None
    granted: bool = False  # by a `casts` line, and so needing no slot


class Touch(Struct, frozen=True):
    """Trade the round's slots for one, whose effect the GM applies."""

    use: str


class TakeStance(Struct, frozen=True):
    stance: str


class Equip(Struct, frozen=True, kw_only=True):
    """Wear or wield what is named. With nothing named, it stands for any handling of gear."""

    armor: str | None = None
    location: str | None = None
    shield: str | None = None
    weapon: str | None = None
    offhand: str | None = None


class CheckMorale(Struct, frozen=True):
    """For one's side, once it has fallen to half its number."""


class SetAuto(Struct, frozen=True):
    """Have one's turns play themselves, going for the target if there is one; or take them back."""

    on: bool


class EndTurn(Struct, frozen=True):
    pass


Act = Attack | Move | Burn | Heal | Cast | Touch | TakeStance | Equip | CheckMorale | SetAuto | EndTurn


class Situation(Struct, frozen=True, gc=False):
    """How an attacker stands to a target."""

    facing: Facing = "front"
    range: Range = "short"
    charge: bool = False
    backstab: bool = False
    at: int | None = None  # the place that a blow is struck from
    engages: bool = False


FACE_TO_FACE = Situation()


class Blow(Struct, frozen=True, gc=False):
    """One attack roll of a routine."""

    attack: Attack
    situation: Situation
    weapon: Weapon
    use: Use
    offhand: bool
    found: Status  # how the target was at the start, so that the routine stops when it falls
    opens: bool = False  # the first, where either party has a line that goes by whole attacks
    sets_off: tuple[Rider, ...] = ()  # by its roll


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
