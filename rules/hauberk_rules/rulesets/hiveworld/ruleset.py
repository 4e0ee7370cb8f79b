"""HiveWorld's answers to what a ruleset must decide."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import ClassVar

from hauberk_rules.abilities.traits import traits
from hauberk_rules.acts.acts import Attack, Blow
from hauberk_rules.combatants.combatant import Combatant, Facing
from hauberk_rules.errors import Refusal
from hauberk_rules.events import D20, TARGETS_ABILITY, Modifiers
from hauberk_rules.gear.armor import SHIELD, ArmorKind
from hauberk_rules.house.values import Row
from hauberk_rules.names import choose
from hauberk_rules.ruleset import Ruleset, Timing
from hauberk_rules.rulesets.hiveworld import armor, hits, house
from hauberk_rules.tables.classes import Group, first_edition_thac0

SIZE_INITIATIVE = {"tiny": 2, "small": 1, "medium": 0, "large": -1, "huge": -2, "gargantuan": -3}
HIGHEST_COUNT = 15
AIMED = -4


class HiveWorld(Ruleset):
    name = house.NAME
    title = "HiveWorld"
    defense_name = "AC"
    classes: ClassVar[Mapping[str, Group]] = {
        "Bull": "warrior",
        "Miner": "warrior",
        "Terry": "rogue",
        "Touched": "wizard",
    }
    locations = armor.LOCATIONS
    catalogue = armor.SUITS + armor.SHIELDS
    suit_design = shield_design = armor.PieceDesign
    has_evasion_points = True
    fumbles_to_break = house.FUMBLES_TO_BREAK
    repair_rate = house.REPAIR_RATE
    house_rules = (
        house.FUMBLES_TO_BREAK,
        house.REPAIR_RATE,
        house.ATTACK_TABLES,
        house.CRITICAL_ON,
        house.CRITICAL_PERCENT,
        house.STANCES,
        house.TOUCH_USES,
    )

    place = staticmethod(hits.place)
    absorb = staticmethod(hits.absorb)

    def armor_for(self, ac: int) -> ArmorKind | None:
        return armor.FOR_PRINTED_AC[ac]

    def check_gear(self, combatant: Combatant) -> None:
        if any(weapon.hand == "off" for weapon in combatant.weapons):
            raise Refusal("HiveWorld has no fighting with two weapons. Leave out offhand.")
        if any(piece.plus for piece in combatant.armor):
            raise Refusal("HiveWorld has no magic armor or shields. Leave out the plus.")

    def class_thac0(self, group: Group, level: int) -> int:
        if self.house[house.ATTACK_TABLES] == "1e":
            return first_edition_thac0(group, level)
        return super().class_thac0(group, level)

    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        return 4 if facing != "rear" and combatant.wearing(SHIELD) else 5

    @cached_property
    def _stances(self) -> dict[str, Row]:
        return self.house[house.STANCES]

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
            (-traits(target).defense, TARGETS_ABILITY),
            *super().target_modifiers(target),
        ]

    def is_telling(self, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> bool:
        return roll.natural >= self.house[house.CRITICAL_ON]

    def initiative(self, combatant: Combatant, d10: int) -> int:
        return d10 + combatant.speed + SIZE_INITIATIVE[combatant.size]

    def timings(self, combatant: Combatant, total: int, round_: int) -> list[Timing]:
        """A total above 10 gives a second attack, 10 lower."""
        return [_timing(total, total), _timing(total - 10, total)] if total > 10 else [_timing(total, total)]

    def declared_timing(self, total: int, *, last: bool) -> Timing:
        return _timing(total, total)

    def touches(self) -> dict[str, int]:
        return {use: modifier or 0 for use, (modifier,) in self.house[house.TOUCH_USES].items()}

    def touch_obstacle(self, combatant: Combatant) -> str | None:
        return None if combatant.calling == "Touched" else f"{combatant.name} is not one of the Touched."


@cache
def _timing(count: int, total: int) -> Timing:
    """The count runs down from 15, and on a tie the higher total goes first."""
    count = min(count, HIGHEST_COUNT)
    return Timing(count, (-count, -total))
