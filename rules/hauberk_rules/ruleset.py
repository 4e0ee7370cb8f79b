"""What a ruleset must decide for itself, and the scene in which it does so."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, TypedDict

from msgspec import Struct

from hauberk_rules.combatants.combatant import Combatant, Facing, Status
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import D20, Event, Modifiers
from hauberk_rules.gear.items import SHIELD, ArmorKind, Piece, Weapon
from hauberk_rules.house.rules import House, Rule
from hauberk_rules.tables import classes
from hauberk_rules.tables.classes import Group
from hauberk_rules.tables.saves import Element, Material
from hauberk_rules.tables.weapons import WEAPONS, Use, WeaponKind


class Attack(Struct, frozen=True, kw_only=True):
    """How an attack is made. The typed roll and damage are for its first blow."""

    weapon: str | None = None
    bonus: int = 0
    damage_bonus: int = 0
    facing: Facing = "front"
    aim: str | None = None
    thrown: bool = False
    roll: int | None = None
    damage: int | None = None


class Blow(Struct, frozen=True):
    """One attack roll of a routine."""

    attack: Attack
    weapon: Weapon
    use: Use
    offhand: bool
    found: Status  # how the target was at the start, so that the routine stops when it falls


class Timing(Struct, frozen=True):
    """When one slot comes. The lowest rank goes first, and ties go to whoever joined first."""

    count: int
    rank: tuple[int, int]


class Design(TypedDict, total=False):
    """A GM's figures for new armor."""

    location: str
    wear: str
    ec: int
    material: Material
    parries: str
    missiles: bool


class Ruleset(ABC):
    """A combat system, under one server's house rules."""

    name: ClassVar[str]
    title: ClassVar[str]
    defense_name: ClassVar[str]
    classes: ClassVar[Mapping[str, Group]]
    locations: ClassVar[tuple[str, ...]]
    catalogue: ClassVar[tuple[ArmorKind, ...]]
    has_evasion_points: ClassVar[bool]
    fumbles_to_break: ClassVar[Rule[int]]
    repair_rate: ClassVar[Rule[int]]
    house_rules: ClassVar[tuple[Rule[Any], ...]]

    def __init__(self, house: House) -> None:
        self.house = house

    # Gear

    def armors(self, *, shields: bool = False) -> dict[str, ArmorKind]:
        kinds = (*self.catalogue, *self.house.armor.get(self.name, ()))
        return {kind.name: kind for kind in kinds if (kind.place == SHIELD) == shields}

    def weapons(self) -> dict[str, WeaponKind]:
        return WEAPONS | {kind.name: kind for kind in self.house.weapons}

    @abstractmethod
    def protection(self, piece: Piece) -> int:
        """What the piece would absorb now."""

    @abstractmethod
    def describe(self, kind: ArmorKind) -> str:
        """Its line of the armor table."""

    @abstractmethod
    def design_armor(self, name: str, points: int, protection: int, design: Design) -> ArmorKind:
        """Make a new kind of armor, refusing figures that mean nothing here."""

    @abstractmethod
    def armor_for(self, ac: int) -> ArmorKind | None:
        """What a monster printed with this AC wears."""

    @abstractmethod
    def check_gear(self, combatant: Combatant) -> None:
        """Refuse what cannot be worn or wielded here."""

    # Figures

    def group(self, combatant: Combatant) -> Group:
        return self.classes[combatant.calling] if combatant.calling else "warrior"

    def thac0(self, combatant: Combatant) -> int:
        if combatant.thac0 is not None:
            return combatant.thac0
        return self.class_thac0(self.group(combatant), combatant.level)

    def class_thac0(self, group: Group, level: int) -> int:
        return classes.thac0(group, level)

    @abstractmethod
    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        """What is taken from an attacker's THAC0 to give the number needed."""

    # Stances

    @abstractmethod
    def stances(self) -> dict[str, str]:
        """Each stance, and what it does."""

    def stance_bar(self, combatant: Combatant, stance: str) -> str | None:
        """Why the combatant cannot take this stance, if it cannot."""
        return None

    def stance(self, combatant: Combatant) -> str:
        """The stance in force."""
        return combatant.bout.stance or "standard"

    # Attacks

    def attack_bar(self, attacker: Combatant, attack: Attack) -> str | None:
        """Why this attack cannot be made, if it cannot."""
        return None if attack.aim is None else f"{self.title} has no hit locations. Leave out aim."

    def second_weapon(self, attacker: Combatant) -> Weapon | None:
        """The weapon that adds a blow to the routine, if any does."""
        return None

    @abstractmethod
    def attack_modifiers(self, attacker: Combatant, target: Combatant, blow: Blow) -> Modifiers:
        """What this ruleset adds to the common modifiers."""

    @abstractmethod
    def land(
        self, scene: "Scene", attacker: Combatant, target: Combatant, blow: Blow, roll: D20
    ) -> Combatant:
        """Resolve a hit, and return the target as it leaves them."""

    @abstractmethod
    def blast(
        self, scene: "Scene", target: Combatant, damage: int, element: Element, saved: bool
    ) -> Combatant:
        """Resolve an area effect on one target, whose own save has been rolled."""

    # Initiative

    def initiative_key(self, combatant: Combatant) -> str:
        """Those with the same key share a d10."""
        return combatant.id

    @abstractmethod
    def initiative(self, combatant: Combatant, d10: int) -> int: ...

    @abstractmethod
    def timings(self, combatant: Combatant, total: int, round_: int) -> list[Timing]: ...

    def may_touch(self, combatant: Combatant) -> bool:
        return False

    def touch_uses(self) -> dict[str, int]:
        return {}

    def touch(self, combatant: Combatant, use: str, d10: int) -> tuple[str, Timing]:
        """The use that was meant, and when it comes."""
        raise Refusal(f"{self.title} has no Touches. Cast on your turn, and the GM applies the effect.")


class Scene:
    """A ruleset at work: the dice that it rolls, and the events that come of them."""

    def __init__(self, rules: Ruleset, dice: Dice, events: list[Event] | None = None) -> None:
        self.rules = rules
        self.dice = dice
        self.events = [] if events is None else events
        self.tell = self.events.append
