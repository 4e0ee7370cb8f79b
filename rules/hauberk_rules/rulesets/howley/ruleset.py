"""Howley's answers to what a ruleset must decide."""

from hauberk_rules.acts.acts import Blow
from hauberk_rules.combatants.combatant import Combatant, Facing
from hauberk_rules.events import D20, Modifiers
from hauberk_rules.gear.armor import BODY, SHIELD, ArmorKind, Rated
from hauberk_rules.rulesets.howley import armor, hits, house
from hauberk_rules.rulesets.second_edition import SecondEdition, dodge, eased

STUDDED_LEATHER_EC = 2


class Howley(SecondEdition):
    name = house.NAME
    title = "Howley"
    defense_name = "EC"
    catalogue = armor.SUITS + armor.SHIELDS
    suit_design = armor.SuitDesign
    shield_design = armor.ShieldDesign
    fumbles_to_break = house.FUMBLES_TO_BREAK
    repair_rate = house.REPAIR_RATE
    initiative_rule = house.INITIATIVE
    house_rules = (house.FUMBLES_TO_BREAK, house.REPAIR_RATE, house.BYPASS_FROM, house.INITIATIVE)

    armor_for = staticmethod(armor.natural_armor)
    place = staticmethod(hits.place)
    absorb = staticmethod(hits.absorb)

    def is_light(self, suit: ArmorKind) -> bool:
        return _evasion(suit) <= STUDDED_LEATHER_EC and suit.material != "metal"

    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        """Evasion Class: the higher, the easier to hit."""
        evasion = min((self.thac0(combatant) + 4) // 5 + 1, 5) + dodge(combatant, facing)
        for piece in combatant.worn:
            evasion += _evasion(piece.kind) - piece.plus
        return evasion + bool(combatant.wearing(SHIELD) or self.second_weapon(combatant))

    def stances(self) -> dict[str, str]:
        return {
            "standard": "no parries and no penalty",
            "parry": "the shield parries blows; -2 to hit",
            "two-weapons": f"{super().stances()['two-weapons']}; EC 1 worse",
        }

    def stance_obstacle(self, combatant: Combatant, stance: str) -> str | None:
        if stance == "parry" and not combatant.wearing(SHIELD):
            return f"{combatant.name} needs a shield to parry."
        return super().stance_obstacle(combatant, stance)

    def usual_stance(self, combatant: Combatant) -> str:
        return "parry" if combatant.wearing(SHIELD) else "standard"

    def attack_modifiers(self, attacker: Combatant, blow: Blow) -> Modifiers:
        if self.stance(attacker) == "parry":
            shield = attacker.wearing(SHIELD)
            return [(eased(-2, attacker), "parrying")] if shield and shield.usable else []
        return super().attack_modifiers(attacker, blow)

    def is_telling(self, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> bool:
        suit = target.wearing(BODY)
        if suit is None or not suit.usable:
            return False
        unarmored = _evasion(suit.kind) if self.house[house.BYPASS_FROM] == "unarmored" else 0
        return roll.total >= (roll.needed or 0) + unarmored + hits.margin(attacker, blow)[0]


def _evasion(kind: ArmorKind) -> int:
    return kind.evasion if isinstance(kind, Rated) else 0
