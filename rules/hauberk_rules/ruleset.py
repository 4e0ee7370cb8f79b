"""What a ruleset must decide for itself. Stances, Touches, fumbles and wear are parts that it may lack."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.abilities.traits import to_hit
from hauberk_rules.acts.acts import Attack, Blow
from hauberk_rules.combatants.combatant import Combatant, Facing
from hauberk_rules.errors import Refusal
from hauberk_rules.events import D20, Modifiers
from hauberk_rules.gear.armor import BODY, SHIELD, ArmorKind
from hauberk_rules.gear.items import Weapon
from hauberk_rules.harm.damage import Area, Hit, Impact
from hauberk_rules.house.rules import House, Rule
from hauberk_rules.names import either
from hauberk_rules.scene import Scene
from hauberk_rules.tables import classes
from hauberk_rules.tables.classes import Group
from hauberk_rules.tables.monsters import HitDice
from hauberk_rules.tables.saves import Save, save_needed
from hauberk_rules.tables.weapons import WEAPONS, WeaponKind


class Timing(Struct, frozen=True, gc=False):
    """When one slot comes. The lowest rank goes first, and ties go to whoever joined first."""

    count: int
    rank: tuple[int, int]


class Design(Struct, frozen=True, kw_only=True):
    """A GM's figures for new armor. Each ruleset has its own, with the columns of its own table."""

    def kind(self, name: str) -> ArmorKind:
        raise NotImplementedError


class Ruleset(ABC):
    """A combat system, under one campaign's house rules."""

    name: ClassVar[str]
    title: ClassVar[str]
    defense_name: ClassVar[str]
    classes: ClassVar[Mapping[str, Group]]
    catalogue: ClassVar[tuple[ArmorKind, ...]]
    suit_design: ClassVar[type[Design]]
    shield_design: ClassVar[type[Design]]
    kept_stances: ClassVar[tuple[str, ...]] = ()  # from one fight to the next
    house_rules: ClassVar[tuple[Rule[Any], ...]]

    locations: ClassVar[tuple[str, ...]] = (BODY,)
    has_evasion_points: ClassVar[bool] = False
    has_class_powers: ClassVar[bool] = False  # spells, turning, races, specialists and extra attacks
    fumbles_to_break: ClassVar[Rule[int] | None] = None  # without it, there are no fumbles
    repair_rate: ClassVar[Rule[int] | None] = None  # without it, gear does not wear

    def __init__(self, house: House) -> None:
        self.house = house
        # Every blow asks for these, so each is worked out once for a calling and its levels.
        self._groups: dict[Hashable, list[tuple[Group, int]]] = {}
        self._thac0s: dict[Hashable, int] = {}

    # Gear

    @property
    def gear_wears(self) -> bool:
        return self.repair_rate is not None

    def armors(self, *, shields: bool = False) -> dict[str, ArmorKind]:
        kinds = (*self.catalogue, *self.house.armor.get(self.name, ()))
        return {kind.name: kind for kind in kinds if (kind.place == SHIELD) == shields}

    def weapons(self) -> dict[str, WeaponKind]:
        return WEAPONS | {kind.name: kind for kind in self.house.weapons}

    def design_armor(self, name: str, columns: Mapping[str, Any], *, shield: bool) -> ArmorKind:
        """Make a new kind of armor, refusing figures that mean nothing here."""
        design = self.shield_design if shield else self.suit_design
        if unused := columns.keys() - set(design.__struct_fields__):
            raise Refusal(
                f"{self.title}'s {'shields have' if shield else 'armor has'} "
                f"no use for {either(sorted(unused))}."
            )
        return design(**columns).kind(name)

    @abstractmethod
    def armor_for(self, ac: int) -> ArmorKind | None:
        """What a monster printed with this AC wears."""

    @abstractmethod
    def check_gear(self, combatant: Combatant) -> None:
        """Refuse what cannot be worn or wielded here."""

    # Figures

    def groups(self, combatant: Combatant) -> list[tuple[Group, int]]:
        """Each class's group and level. Monsters and followers count as warriors."""
        if (career := (combatant.calling, combatant.level, combatant.levels)) not in self._groups:
            self._groups[career] = [
                (self.classes.get(name) or classes.CLASSES.get(name, "warrior"), level)
                for name, level in (combatant.callings or {"": combatant.level}).items()
            ]
        return self._groups[career]

    def thac0(self, combatant: Combatant) -> int:
        if combatant.thac0 is not None:
            return combatant.thac0
        if combatant.calling == classes.WAR_DOG:
            return HitDice(combatant.level).thac0
        if (career := (combatant.calling, combatant.level, combatant.levels)) not in self._thac0s:
            self._thac0s[career] = min(self.class_thac0(*each) for each in self.groups(combatant))
        return self._thac0s[career]

    def save_needed(self, combatant: Combatant, against: Save) -> int:
        return min(save_needed(group, level, against) for group, level in self.groups(combatant))

    def class_thac0(self, group: Group, level: int) -> int:
        return classes.thac0(group, level)

    @abstractmethod
    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        """What is taken from an attacker's THAC0 to give the number needed."""

    # Stances

    def stances(self) -> dict[str, str]:
        """Each stance, and what it does."""
        return {}

    def stance_obstacle(self, combatant: Combatant, stance: str) -> str | None:
        """Why the combatant cannot take this stance, if it cannot."""
        return None

    def stance(self, combatant: Combatant) -> str:
        """The stance in force."""
        return combatant.bout.stance or "standard"

    def kept_stance(self, combatant: Combatant) -> str | None:
        """The stance in which they will start their next fight, if not the usual one."""
        return stance if (stance := self.stance(combatant)) in self.kept_stances else None

    # Attacks

    def attack_obstacle(self, attacker: Combatant, attack: Attack) -> str | None:
        """Why this attack cannot be made, if it cannot."""
        if attack.aim is not None and len(self.locations) == 1:
            return f"{self.title} has no hit locations. Leave out aim."
        if (attack.backstab or attack.charge or attack.range != "short") and not self.has_class_powers:
            return f"{self.title} has no rules for backstab, range or charge. Give a bonus instead."
        return None

    def second_weapon(self, attacker: Combatant) -> Weapon | None:
        """The weapon that adds a blow to the routine, if any does."""
        return None

    def roll_modifiers(self, attacker: Combatant, target: Combatant, blow: Blow) -> Modifiers:
        """What counts on any attack roll, a power's as much as a weapon's."""
        return self.attack_modifiers(attacker, blow) + to_hit(attacker) + self.target_modifiers(target)

    def attack_modifiers(self, attacker: Combatant, blow: Blow) -> Modifiers:
        """What this ruleset adds to the common modifiers."""
        return []

    def target_modifiers(self, target: Combatant) -> Modifiers:
        """What the target adds to any attack roll against it."""
        effects = target.bout.effects
        return [(-effect.defense, f"target {effect.name}") for effect in effects] if effects else []

    def is_telling(self, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> bool:
        """Whether a hit with this roll does more than any other: a critical, or one that bypasses armor."""
        return False

    def place(
        self, scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, telling: bool
    ) -> tuple[Combatant, Hit]:
        """Find where a hit lands, before its damage is rolled."""
        return target, Hit(BODY)

    def absorb(self, scene: Scene, target: Combatant, damage: int, impact: Impact) -> tuple[Combatant, int]:
        """Let armor meet the damage. Return its wearer, and what gets through."""
        return target, impact.halved(damage) if isinstance(impact, Area) else damage

    # Initiative

    def initiative_key(self, combatant: Combatant) -> str:
        """Those with the same key share a d10."""
        return combatant.id

    @abstractmethod
    def initiative(self, combatant: Combatant, d10: int) -> int: ...

    @abstractmethod
    def timings(self, combatant: Combatant, total: int, round_: int) -> list[Timing]: ...

    def declared_timing(self, total: int, *, last: bool) -> Timing:
        """When a slot comes that was traded for an intent."""
        return Timing(total, (limits.BLOWS * last, total))

    @property
    def times_spells(self) -> bool:
        """Whether a spell waits for its count, rather than taking a slot as an attack does."""
        return False

    def touches(self) -> dict[str, int]:
        """Each use of a Touch, and what it adds to the initiative die."""
        return {}

    def touch_obstacle(self, combatant: Combatant) -> str | None:
        return f"{self.title} has no Touches. Use /cast."
