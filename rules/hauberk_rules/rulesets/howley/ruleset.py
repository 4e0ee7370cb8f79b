"""Howley's answers to what a ruleset must decide."""

from hauberk_rules.combatants.combatant import Combatant, Facing
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Modifiers
from hauberk_rules.gear.items import BODY, SHIELD, Weapon
from hauberk_rules.ruleset import Blow, Ruleset, Timing
from hauberk_rules.rulesets.howley import armor, blows, house
from hauberk_rules.tables.classes import CLASSES
from hauberk_rules.tables.scores import DEFENSIVE

NATURAL_SPEED = {"tiny": 0, "small": 3, "medium": 3, "large": 6, "huge": 9, "gargantuan": 12}
STUDDED_LEATHER_EC = 2


class Howley(Ruleset):
    name = house.NAME
    title = "Howley"
    defense_name = "EC"
    classes = CLASSES
    locations = (BODY,)
    catalogue = armor.SUITS + armor.SHIELDS
    has_evasion_points = False
    fumbles_to_break = house.FUMBLES_TO_BREAK
    repair_rate = house.REPAIR_RATE
    house_rules = (fumbles_to_break, repair_rate, house.BYPASS_FROM, house.INITIATIVE)

    protection = staticmethod(armor.protection)
    describe = staticmethod(armor.describe)
    design_armor = staticmethod(armor.design_armor)
    armor_for = staticmethod(armor.natural_armor)
    land = staticmethod(blows.land)
    blast = staticmethod(blows.blast)

    def check_gear(self, combatant: Combatant) -> None:
        if (offhand := combatant.holding("off")) and "melee" not in offhand.kind.uses:
            raise Refusal(f"The off hand needs a melee weapon, which the {offhand.name} is not.")

    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        """Evasion Class: the higher, the easier to hit."""
        base = min((self.thac0(combatant) + 4) // 5 + 1, 5)
        dexterity = DEFENSIVE[combatant.dexterity]
        gear = sum(piece.kind.evasion - piece.plus for piece in combatant.worn)
        hands_full = bool(combatant.wearing(SHIELD) or self.second_weapon(combatant))
        return base + gear + hands_full + (max(dexterity, 0) if facing == "rear" else dexterity)

    def stances(self) -> dict[str, str]:
        return {
            "standard": "no parries and no penalty",
            "parry": "the shield parries blows; -2 to hit",
            "two-weapons": "a blow with each hand, at -2 and -4; EC 1 worse",
        }

    def stance_bar(self, combatant: Combatant, stance: str) -> str | None:
        shield = combatant.wearing(SHIELD)
        if stance == "parry" and not shield:
            return f"{combatant.name} needs a shield to parry."
        if stance == "two-weapons" and shield:
            return f"{combatant.name} cannot fight with two weapons while holding a shield."
        if stance == "two-weapons" and not (combatant.holding() and combatant.holding("off")):
            return f"{combatant.name} needs a weapon in each hand. /character equip takes an offhand."
        return None

    def stance(self, combatant: Combatant) -> str:
        """The one chosen, while the gear allows it. A shield-bearer starts out parrying."""
        chosen = combatant.bout.stance
        if chosen and not self.stance_bar(combatant, chosen):
            return chosen
        return "parry" if combatant.wearing(SHIELD) else "standard"

    def second_weapon(self, attacker: Combatant) -> Weapon | None:
        return attacker.holding("off") if self.stance(attacker) == "two-weapons" else None

    def attack_modifiers(self, attacker: Combatant, target: Combatant, blow: Blow) -> Modifiers:
        stance = self.stance(attacker)
        if stance == "parry":
            return [(blows.eased(-2, attacker), "parrying")]
        if (stance != "two-weapons" and not blow.offhand) or _light_ranger(attacker):
            return []
        if blow.weapon.hand == "off":
            return [(blows.eased(-4, attacker), "off hand")]
        return [(blows.eased(-2, attacker), "two weapons")]

    def initiative_key(self, combatant: Combatant) -> str:
        return f"side {combatant.bout.side}" if self.house[house.INITIATIVE] == "sides" else combatant.id

    def initiative(self, combatant: Combatant, d10: int) -> int:
        if self.house[house.INITIATIVE] == "sides":
            return d10
        weapon = combatant.holding()
        delay = max(weapon.kind.speed - weapon.plus, 0) if weapon else NATURAL_SPEED[combatant.size]
        return d10 + delay - combatant.speed

    def timings(self, combatant: Combatant, total: int, round_: int) -> list[Timing]:
        """Lowest first, and second attacks come after everyone's first."""
        in_odd_rounds, in_even_rounds = self._attack_rate(combatant)
        return [Timing(total, (nth, total)) for nth in range(in_odd_rounds if round_ % 2 else in_even_rounds)]

    def _attack_rate(self, combatant: Combatant) -> tuple[int, int]:
        weapon = combatant.holding()
        if weapon and weapon.kind.rate_of_fire:
            return weapon.kind.rate_of_fire
        if combatant.monster or self.group(combatant) != "warrior" or combatant.level < 7:
            return 1, 1
        return (1, 2) if combatant.level < 13 else (2, 2)


def _light_ranger(combatant: Combatant) -> bool:
    """A ranger in studded leather or lighter, which ringmail is not."""
    suit = combatant.wearing(BODY)
    light = suit is None or (suit.kind.evasion <= STUDDED_LEATHER_EC and suit.kind.material != "metal")
    return combatant.calling == "ranger" and light
