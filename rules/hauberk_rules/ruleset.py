"""What a ruleset must decide for itself, and the scene in which it rolls dice and tells events.

Stances, Touches, fumbles and wear are parts that it may lack.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data import classes
from hauberk_rules.data.armor import BODY, SHIELD, UNARMORED, ArmorKind
from hauberk_rules.data.classes import Group
from hauberk_rules.data.monsters import HitDice
from hauberk_rules.data.saves import Save, save_needed
from hauberk_rules.data.weapons import WEAPONS, WeaponKind
from hauberk_rules.dice import Dice, Roll, roll
from hauberk_rules.errors import Refusal
from hauberk_rules.events import D20, Event, Modifiers, with_modifiers
from hauberk_rules.house import House, Rule
from hauberk_rules.language.traits import traits
from hauberk_rules.model.actions import Area, Attack, Blow, Hit, Impact
from hauberk_rules.model.combatant import Combatant, Effect, Facing
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import either


class Scene:
    """Each way of rolling says how much of the dice matters, so that odds need not try every face."""

    is_fight: ClassVar[bool] = False

    def __init__(self, rules: "Ruleset", dice: Dice, tell: Callable[[Event], None]) -> None:
        self.rules, self.dice, self.tell = rules, dice, tell

    def after_deaths(self) -> None:
        """Only in a fight is anyone near enough for a death to set something off."""

    def first_round(self, who: Combatant, effect: Effect) -> int:
        """The first round that counts towards an effect laid on them now."""
        return 1

    def face(self, sides: int, outcome: Callable[[int], Hashable]) -> int:
        """Roll one die, of which only the outcome matters."""
        return self.dice(sides)

    def roll(self, notation: str) -> Roll:
        """Roll dice of which only the total matters."""
        return roll(notation, self.dice)

    def duration(self, notation: str) -> int:
        """Roll for how many rounds something lasts, which no odds depend on."""
        return self.roll(notation).total

    def check(self, modifiers: Modifiers, needed: int, *, as_attack: bool = False) -> D20:
        """Roll a d20 that succeeds or fails."""
        natural = self.face(20, lambda face: d20(face, modifiers, needed, as_attack=as_attack).success)
        return d20(natural, modifiers, needed, as_attack=as_attack)


class Peace(Scene):
    """Between fights, where there are no turns. Changed records go to `update`, as in a fight."""

    def __init__(
        self, rules: "Ruleset", dice: Dice, tell: Callable[[Event], None], update: Callable[[Combatant], None]
    ) -> None:
        super().__init__(rules, dice, tell)
        self.update = update


def warding(who: Combatant) -> int:
    """What a set AC adds to defense where armor absorbs: 1 for every 2 points, to one who wears none."""
    ac = traits(who).ac
    return 0 if ac is None or any(piece.place != SHIELD for piece in who.worn) else (UNARMORED - ac) // 2


def d20(natural: int, modifiers: Modifiers, needed: int, *, as_attack: bool, typed: bool = False) -> D20:
    """On an attack roll a natural 20 always hits, and a natural 1 never does."""
    total = with_modifiers(natural, modifiers)
    success = natural == 20 if as_attack and natural in (1, 20) else total >= needed
    return D20(natural, modifiers, total, needed, success, typed)


class Timing(Struct, frozen=True, gc=False):
    """When one slot comes. The lowest rank goes first, and ties go to whoever joined first."""

    count: int
    rank: tuple[int, int]


class ArmorSpec(Struct, frozen=True, kw_only=True):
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
    suit_spec: ClassVar[type[ArmorSpec]]
    shield_spec: ClassVar[type[ArmorSpec]]
    kept_stances: ClassVar[tuple[str, ...]] = ()  # from one fight to the next
    house_rules: ClassVar[tuple[Rule[Any], ...]]

    locations: ClassVar[tuple[str, ...]] = (BODY,)
    usual_shield: ClassVar[str] = "medium shield"  # for a printed one that the catalogue lacks
    has_magic_armor: ClassVar[bool] = True
    has_evasion_points: ClassVar[bool] = False
    has_class_powers: ClassVar[bool] = False  # spells, turning, races, specialists and extra attacks
    fumbles_to_break: ClassVar[Rule[int] | None] = None  # without it, there are no fumbles
    repair_rate: ClassVar[Rule[int] | None] = None  # without it, gear does not wear

    def __init__(self, house: House) -> None:
        self.house = house
        # Every blow asks for these, so each is worked out once for a class and its levels.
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
        spec = self.shield_spec if shield else self.suit_spec
        if unused := columns.keys() - set(spec.__struct_fields__):
            raise Refusal(
                f"{self.title}'s {'shields have' if shield else 'armor has'} "
                f"no use for {either(sorted(unused))}."
            )
        return spec(**columns).kind(name)

    @abstractmethod
    def armor_for(self, ac: int) -> ArmorKind | None:
        """What a monster printed with this AC wears."""

    @abstractmethod
    def check_gear(self, combatant: Combatant) -> None:
        """Refuse what cannot be worn or wielded here."""

    # Figures

    def groups(self, combatant: Combatant) -> list[tuple[Group, int]]:
        """Each class's group and level. Monsters and followers count as warriors."""
        career = (combatant.character_class, combatant.level, combatant.levels)
        if career not in self._groups:
            self._groups[career] = [
                (self.classes.get(name) or classes.CLASSES.get(name, "warrior"), level)
                for name, level in (combatant.class_levels or {"": combatant.level}).items()
            ]
        return self._groups[career]

    def thac0(self, combatant: Combatant) -> int:
        if combatant.thac0 is not None:
            return combatant.thac0
        if combatant.character_class == classes.WAR_DOG:
            return HitDice(combatant.level).thac0
        career = (combatant.character_class, combatant.level, combatant.levels)
        if career not in self._thac0s:
            self._thac0s[career] = min(self.class_thac0(*each) for each in self.groups(combatant))
        return self._thac0s[career]

    def save_needed(self, combatant: Combatant, against: Save) -> int:
        if line := traits(combatant).saves_as:
            return save_needed(line.group, max(line.level, int(line.group != "warrior")), against)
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
        return combatant.state.stance or "standard"

    def kept_stance(self, combatant: Combatant) -> str | None:
        """The stance in which they will start their next fight, if not the usual one."""
        stance = self.stance(combatant)
        return stance if stance in self.kept_stances else None

    # Attacks

    def attack_obstacle(self, attacker: Combatant, attack: Attack) -> str | None:
        """Why this attack cannot be made, if it cannot."""
        if attack.aim is not None and len(self.locations) == 1:
            return f"{self.title} has no hit locations. Leave out aim."
        return None

    def second_weapon(self, attacker: Combatant) -> Weapon | None:
        """The weapon that adds a blow to the routine, if any does."""
        return None

    def attack_modifiers(self, attacker: Combatant, blow: Blow) -> Modifiers:
        """What this ruleset adds to the common modifiers."""
        return []

    def target_modifiers(self, target: Combatant) -> Modifiers:
        """What the target adds to any attack roll against it."""
        return traits(target).to_be_hit

    def is_special_hit(self, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> bool:
        """Whether a hit with this roll does more than any other: a critical, or one that bypasses armor."""
        return False

    def place(
        self, scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, special_hit: bool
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
