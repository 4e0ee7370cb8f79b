"""What the rulesets that keep to AD&D 2nd edition share: classes, initiative, attack rates, two weapons."""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

from hauberk_rules.data.armor import BODY, SHIELD, ArmorKind
from hauberk_rules.data.classes import CLASSES, FOLLOWERS, warrior_rate
from hauberk_rules.data.scores import REACTION
from hauberk_rules.data.weapons import BOWS, SPECIALIST_RATE, SPECIALIST_RATES
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Modifiers
from hauberk_rules.house import OneOf, Rule
from hauberk_rules.language.traits import defensive_adjustment, dexterity_of, traits
from hauberk_rules.model.actions import Blow
from hauberk_rules.model.combatant import Combatant, Facing
from hauberk_rules.model.items import Weapon
from hauberk_rules.ruleset import Ruleset, Timing

NATURAL_SPEED = {"tiny": 0, "small": 3, "medium": 3, "large": 6, "huge": 9, "gargantuan": 12}


def initiative_rule(ruleset: str) -> Rule[str]:
    about = "Whether each combatant rolls, with weapon speed, or each side rolls one plain d10"
    return Rule("initiative", about, OneOf("individual", "sides"), "individual", "AD&D", ruleset)


def eased(penalty: int, combatant: Combatant) -> int:
    """Dexterity's reaction adjustment lessens a penalty, though never past 0."""
    return min(penalty + REACTION[dexterity_of(combatant)], 0)


def dodge(combatant: Combatant, facing: Facing) -> int:
    """What Dexterity and abilities do for AC or EC. From the rear, only a penalty counts."""
    adjustment = defensive_adjustment(combatant)
    if facing == "rear":
        adjustment = max(adjustment, 0)
    return adjustment - traits(combatant).defense


class SecondEdition(Ruleset):
    classes = CLASSES
    has_class_powers = True
    kept_stances = ("two-weapons",)
    initiative_rule: ClassVar[Rule[str]]

    @abstractmethod
    def is_light(self, suit: ArmorKind) -> bool:
        """Whether it is studded leather or lighter, which ringmail is not."""

    # Two weapons

    def check_gear(self, combatant: Combatant) -> None:
        if (offhand := combatant.holding("off")) and "melee" not in offhand.kind.uses:
            raise Refusal(f"The off hand needs a melee weapon, which the {offhand.name} is not.")

    def stances(self) -> dict[str, str]:
        return {
            "standard": "one weapon, and no penalty",
            "two-weapons": "a blow with each hand, at -2 and -4",
        }

    def stance_obstacle(self, combatant: Combatant, stance: str) -> str | None:
        if stance == "two-weapons" and combatant.wearing(SHIELD):
            return f"{combatant.name} cannot fight with two weapons while holding a shield."
        if stance == "two-weapons" and not (combatant.holding() and combatant.holding("off")):
            return f"{combatant.name} needs a weapon in each hand. /character equip takes an offhand."
        return None

    def stance(self, combatant: Combatant) -> str:
        """The one chosen, while the gear allows it."""
        chosen = combatant.state.stance
        return (
            chosen if chosen and not self.stance_obstacle(combatant, chosen) else self.usual_stance(combatant)
        )

    def usual_stance(self, combatant: Combatant) -> str:
        return "standard"

    def second_weapon(self, attacker: Combatant) -> Weapon | None:
        weapon = attacker.holding("off")
        return weapon if weapon and self.stance(attacker) == "two-weapons" else None

    def attack_modifiers(self, attacker: Combatant, blow: Blow) -> Modifiers:
        if self.stance(attacker) != "two-weapons" and not blow.offhand:
            return []
        suit = attacker.wearing(BODY)
        if "ranger" in attacker.class_levels and (suit is None or self.is_light(suit.kind)):
            return []
        if blow.weapon.hand == "off":
            return [(eased(-4, attacker), "off hand")]
        return [(eased(-2, attacker), "two weapons")]

    # Initiative

    @cached_property
    def by_sides(self) -> bool:
        return self.house[self.initiative_rule] == "sides"

    @property
    def times_spells(self) -> bool:
        return not self.by_sides

    def initiative_key(self, combatant: Combatant) -> str:
        return f"side {combatant.state.side}" if self.by_sides else combatant.id

    def initiative(self, combatant: Combatant, d10: int) -> int:
        if self.by_sides:
            return d10
        weapon = combatant.holding()
        delay = max(weapon.kind.speed - weapon.plus, 0) if weapon else NATURAL_SPEED[combatant.size]
        return d10 + delay - combatant.quickness

    def timings(self, combatant: Combatant, total: int, round_: int) -> list[Timing]:
        """Lowest first, and second attacks come after everyone's first."""
        in_odd_rounds, in_even_rounds = self._attack_rate(combatant)
        return [Timing(total, (nth, total)) for nth in range(in_odd_rounds if round_ % 2 else in_even_rounds)]

    def _attack_rate(self, combatant: Combatant) -> tuple[int, int]:
        """Slots in odd rounds, and in even ones."""
        weapon = combatant.holding()
        if weapon and weapon.kind.name == combatant.specialty and weapon.kind.name not in BOWS:
            level = self._warrior_level(combatant)
            in_two = SPECIALIST_RATES.get(weapon.kind.name, SPECIALIST_RATE)[(level >= 7) + (level >= 13)]
            return max(in_two // 2, 1), in_two - max(in_two // 2, 1)
        if weapon and weapon.kind.rate_of_fire:
            return weapon.kind.rate_of_fire
        if combatant.monster or combatant.character_class in FOLLOWERS:
            return combatant.rate or (1, 1)
        return warrior_rate(self._warrior_level(combatant))

    def _warrior_level(self, combatant: Combatant) -> int:
        return dict(self.groups(combatant)).get("warrior", 0)
