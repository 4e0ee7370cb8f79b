"""The plain game's answers to what a ruleset must decide."""

from hauberk_rules.combatants.combatant import Combatant, Facing
from hauberk_rules.gear.armor import SHIELD, ArmorKind, Deflecting
from hauberk_rules.rulesets.adnd import armor
from hauberk_rules.rulesets.second_edition import SecondEdition, dodge, initiative_rule

STUDDED_LEATHER_BONUS = 3


class Adnd(SecondEdition):
    name = "adnd"
    title = "AD&D"
    defense_name = "AC"
    catalogue = armor.SUITS + armor.SHIELDS
    suit_design = armor.SuitDesign
    shield_design = armor.ShieldDesign
    initiative_rule = initiative_rule(name)
    house_rules = (initiative_rule,)

    armor_for = staticmethod(armor.natural_armor)

    def is_light(self, suit: ArmorKind) -> bool:
        return _bonus(suit) <= STUDDED_LEATHER_BONUS and suit.material != "metal"

    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        """Armor Class. A shield does nothing against the rear."""
        gear = (
            piece for piece in combatant.worn if piece.usable and (piece.place, facing) != (SHIELD, "rear")
        )
        return (
            armor.UNARMORED
            - sum(_bonus(piece.kind) + piece.plus for piece in gear)
            + dodge(combatant, facing)
        )


def _bonus(kind: ArmorKind) -> int:
    return kind.bonus if isinstance(kind, Deflecting) else 0
