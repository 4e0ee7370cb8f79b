"""HiveWorld: every attack is against AC 5, and armor is worn, struck and worn out by location."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping
from functools import cache, cached_property
from typing import ClassVar

from hauberk_rules.data import RangeTable
from hauberk_rules.data.armor import SHIELD, ArmorKind, Stepped
from hauberk_rules.data.classes import Group, first_edition_thac0
from hauberk_rules.data.saves import Material
from hauberk_rules.errors import Refusal
from hauberk_rules.events import D20, TARGETS_ABILITY, ArmorStruck, CriticalChecked, Located, Modifiers
from hauberk_rules.house import Number, OneOf, Row, Rows, Rule, fumbles_to_break, repair_rate
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Area, Attack, Blow, Hit, Impact
from hauberk_rules.model.combatant import Combatant, Facing
from hauberk_rules.model.items import Piece
from hauberk_rules.names import choose
from hauberk_rules.ruleset import ArmorSpec, Ruleset, Scene, Timing, warding

NAME = "hiveworld"


FUMBLES_TO_BREAK = fumbles_to_break(NAME, 5, "the source")
REPAIR_RATE = repair_rate(NAME, 1, "the source")
ATTACK_TABLES = Rule(
    "attack-tables", "The edition whose THAC0 tables the castes use", OneOf("2e", "1e"), "2e", ruleset=NAME
)
CRITICAL_ON = Rule(
    "critical-on", "The lowest natural roll that is a critical, if it hits", Number(2, 20), "20", ruleset=NAME
)
CRITICAL_PERCENT = Rule(
    "critical-percent",
    "Above 0, the chance on d100 that any hit is a critical, in place of critical-on",
    Number(0, 100),
    "0",
    ruleset=NAME,
)
STANCES = Rule(
    "stances",
    "What each stance adds to its own attacks, and to attacks against it",
    Rows("full-attack +3/+2", r"(?:[+-]?\d{1,4}|none)/[+-]?\d{1,4}", extensible=False),
    "full-attack +4/+4, partial-attack +2/+2, standard +0/+0, partial-defense -2/-2, full-defense none/-4",
    ruleset=NAME,
)
TOUCH_USES = Rule(
    "touch-uses",
    "What each use of a Touch adds to its initiative die",
    Rows("healing -2", r"[+-]?\d{1,4}", extensible=True),
    "instant +5, attack +0, sustained -5",
    ruleset=NAME,
)


LOCATIONS = ("head", "torso", "right-arm", "left-arm", "right-leg", "left-leg")
LOCATION_ON_D10 = RangeTable(
    {1: "right-leg", 3: "left-leg", 5: "torso", 8: "right-arm", 9: "left-arm", 10: "head"}
)
_FACES = Counter(LOCATION_ON_D10[face] for face in range(1, 11))

HIDE = Stepped("hide", 10, (10,))
LEATHER = Stepped("leather", 20, (10, 20))
COPPER = Stepped("copper", 60, (20, 40, 60), material="metal")
SUITS = (HIDE, LEATHER, COPPER)
SHIELDS = tuple(replace(suit, name=f"{suit.name} shield", place=SHIELD) for suit in SUITS)

FOR_PRINTED_AC = RangeTable({5: COPPER, 6: LEATHER, 8: HIDE, 9: None})


class PieceSpec(ArmorSpec, frozen=True):
    points: int = 0
    protection: int = 0
    wear: str | None = None
    location: str | None = None
    material: Material = "leather"

    def kind(self, name: str) -> Stepped:
        if not (self.points and self.protection):
            raise Refusal("Give the points of a new piece, and its protection. Leather has 20, and stops 2.")
        place = self.location and choose(self.location, (*LOCATIONS, SHIELD), "location")
        return Stepped(name, self.points, self._steps(), place=place, material=self.material)

    def _steps(self) -> tuple[int, ...]:
        """The damage at which each point of protection is lost. By default they are evenly spread."""
        points, protection = self.points, self.protection
        if self.wear is None:
            return tuple(-(-points * nth // protection) for nth in range(1, protection + 1))
        typed = re.findall(r"[^\s,;/]+", self.wear)
        steps = [int(step) if re.fullmatch(r"\d{1,4}", step) else 0 for step in typed]
        if len(steps) != protection or steps != sorted(set(steps)) or not 0 < steps[0] <= steps[-1] <= points:
            raise Refusal(
                f"wear lists the damage at which each of the {protection} points of protection is lost: "
                f"{protection} rising numbers from 1 to {points}. Copper's is 20, 40, 60."
            )
        return tuple(steps)


SIZE_INITIATIVE = {"tiny": 2, "small": 1, "medium": 0, "large": -1, "huge": -2, "gargantuan": -3}
HIGHEST_COUNT = 15
AIMED = -4


class HiveWorld(Ruleset):
    name = NAME
    title = "HiveWorld"
    defense_name = "AC"
    classes: ClassVar[Mapping[str, Group]] = {
        "Bull": "warrior",
        "Miner": "warrior",
        "Terry": "rogue",
        "Touched": "wizard",
    }
    locations = LOCATIONS
    catalogue = SUITS + SHIELDS
    suit_spec = shield_spec = PieceSpec
    usual_shield = "leather shield"
    has_magic_armor = False
    has_evasion_points = True
    fumbles_to_break = FUMBLES_TO_BREAK
    repair_rate = REPAIR_RATE
    house_rules = (
        FUMBLES_TO_BREAK,
        REPAIR_RATE,
        ATTACK_TABLES,
        CRITICAL_ON,
        CRITICAL_PERCENT,
        STANCES,
        TOUCH_USES,
    )

    def armor_for(self, ac: int) -> ArmorKind | None:
        return FOR_PRINTED_AC[ac]

    def check_gear(self, combatant: Combatant) -> None:
        if any(weapon.hand == "off" for weapon in combatant.weapons):
            raise Refusal("HiveWorld has no fighting with two weapons. Leave out offhand.")
        if any(piece.plus for piece in combatant.armor):
            raise Refusal("HiveWorld has no magic armor or shields. Leave out the plus.")

    def class_thac0(self, group: Group, level: int) -> int:
        if self.house[ATTACK_TABLES] == "1e":
            return first_edition_thac0(group, level)
        return super().class_thac0(group, level)

    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        return 4 if facing != "rear" and combatant.wearing(SHIELD) else 5

    @cached_property
    def _stances(self) -> dict[str, Row]:
        return self.house[STANCES]

    def stances(self) -> dict[str, str]:
        return {
            name: f"{'no attacks' if own is None else f'{own:+} to hit'}, {against:+} to be hit"
            for name, (own, against) in self._stances.items()
        }

    def attack_obstacle(self, attacker: Combatant, attack: Attack) -> str | None:
        if attack.aim is not None:
            choose(attack.aim, self.locations, "location")
        stance = self.stance(attacker)
        if self._stances[stance][0] is None:
            return f"{attacker.name} cannot attack in {stance}. Change it with /stance."
        return super().attack_obstacle(attacker, attack)

    def attack_modifiers(self, attacker: Combatant, blow: Blow) -> Modifiers:
        stance = self.stance(attacker)
        return [
            (self._stances[stance][0] or 0, stance),
            (AIMED if blow.attack.aim else 0, "aimed"),
        ]

    def target_modifiers(self, target: Combatant) -> Modifiers:
        """AC is fixed, so an ability's defense comes off the roll."""
        stance = self.stance(target)
        return [
            (self._stances[stance][1] or 0, f"target's {stance}"),
            (-traits(target).defense - warding(target), TARGETS_ABILITY),
            *super().target_modifiers(target),
        ]

    def is_special_hit(self, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> bool:
        return roll.natural >= self.house[CRITICAL_ON]

    def place(
        self, scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, special_hit: bool
    ) -> tuple[Combatant, Hit]:
        percent, aim = self.house[CRITICAL_PERCENT], blow.attack.aim
        d100 = scene.face(100, lambda face: face <= percent) if percent else None
        critical = d100 <= percent if d100 else special_hit
        if critical or d100:
            scene.tell(CriticalChecked(target, critical, d100))
        d10 = None if aim else scene.face(10, lambda face: _likeness(target, LOCATION_ON_D10[face]))
        location = LOCATION_ON_D10[d10] if d10 else choose(aim or "", LOCATIONS, "location")
        scene.tell(Located(target, location, d10))
        return target, Hit(location, from_rear=blow.situation.facing == "rear", critical=critical)

    def absorb(self, scene: Scene, target: Combatant, damage: int, impact: Impact) -> tuple[Combatant, int]:
        if isinstance(impact, Area):  # an ordinary blow to the torso that ignores the shield, halved first
            damage = impact.halved(damage)
            if not damage:
                return target, damage
            impact = Hit("torso", from_rear=True)
        if impact.critical and not target.ep:  # past shield and armor alike
            return _meet(scene, target, impact.place, 0, critical=True)[0], damage
        if not impact.from_rear:
            target, damage = _meet(scene, target, SHIELD, damage)
        target, damage = _meet(scene, target, impact.place, damage, critical=impact.critical)
        return target, max(damage, min(target.ep, 1))  # any hit costs a point while there is evasion left

    def initiative(self, combatant: Combatant, d10: int) -> int:
        return d10 + combatant.quickness + SIZE_INITIATIVE[combatant.size]

    def timings(self, combatant: Combatant, total: int, round_: int) -> list[Timing]:
        """A total above 10 gives a second attack, 10 lower."""
        return [_timing(total, total), _timing(total - 10, total)] if total > 10 else [_timing(total, total)]

    def declared_timing(self, total: int, *, last: bool) -> Timing:
        return _timing(total, total)

    def touches(self) -> dict[str, int]:
        return {use: modifier or 0 for use, (modifier,) in self.house[TOUCH_USES].items()}

    def touch_obstacle(self, combatant: Combatant) -> str | None:
        if combatant.character_class == "Touched":
            return None
        return f"{combatant.name} is not one of the Touched."


def _likeness(target: Combatant, location: str) -> Hashable:
    """Locations that are as likely as each other, and armored alike, are all one to the odds."""
    piece = target.wearing(location)
    return _FACES[location], piece and (piece.kind, piece.points)


def _meet(
    scene: Scene, target: Combatant, location: str, damage: int, *, critical: bool = False
) -> tuple[Combatant, int]:
    """Let a piece take its protection off a blow. One that is greater wears it by a point."""
    piece = target.wearing(location)
    if piece is None or not (damage or critical):
        return target, damage
    stopped = min(piece.protection, damage)
    after = crack(piece) if critical else piece.less(1 if damage > stopped else 0)
    scene.tell(ArmorStruck(target, piece, after, stopped))
    return target.swap(piece, after), damage - stopped


def crack(piece: Piece) -> Piece:
    """Jump to the first row of the wear table that protects less."""
    assert isinstance(piece.kind, Stepped)
    damage = piece.kind.points - piece.points
    return piece.less(next((step - damage for step in piece.kind.steps if step > damage), 0))


@cache
def _timing(count: int, total: int) -> Timing:
    """The count runs down from 15, and on a tie the higher total goes first."""
    count = min(count, HIGHEST_COUNT)
    return Timing(count, (-count, -total))
