"""Plain AD&D 2nd edition: armor makes one harder to hit, and neither absorbs nor wears."""

from hauberk_rules.data.armor import BODY, SHIELD, SUIT_AC, UNARMORED, ArmorKind, Deflecting
from hauberk_rules.data.saves import Material
from hauberk_rules.errors import Refusal
from hauberk_rules.language.traits import traits
from hauberk_rules.model.combatant import Combatant, Facing
from hauberk_rules.names import choose
from hauberk_rules.ruleset import ArmorSpec
from hauberk_rules.rulesets.second_edition import SecondEdition, dodge, initiative_rule

STUDDED_LEATHER_BONUS = 3


def _suit(name: str, ac: int, material: Material) -> Deflecting:
    return Deflecting(name, UNARMORED - ac, material=material)


def _shield(name: str, material: Material = "metal") -> Deflecting:
    return Deflecting(name, 1, place=SHIELD, material=material)


_NOT_METAL: dict[str, Material] = {
    "padded": "cloth",
    "leather": "leather",
    "studded leather": "leather",
    "hide": "leather",
}
SUITS = tuple(_suit(name, ac, _NOT_METAL.get(name, "metal")) for name, ac in SUIT_AC.items())
SHIELDS = tuple(map(_shield, ("buckler", "small shield", "medium shield", "body shield")))


class SuitSpec(ArmorSpec, frozen=True):
    ac: int | None = None
    location: str = BODY
    material: Material = "metal"

    def kind(self, name: str) -> Deflecting:
        choose(self.location, (BODY, SHIELD), "location")
        if self.ac is None:
            raise Refusal("Give the ac of one who wears it. Chainmail's is 5.")
        return _suit(name, self.ac, self.material)


class ShieldSpec(ArmorSpec, frozen=True):
    location: str = SHIELD
    material: Material = "metal"

    def kind(self, name: str) -> Deflecting:
        return _shield(name, self.material)


class Adnd(SecondEdition):
    name = "adnd"
    title = "AD&D"
    defense_name = "AC"
    catalogue = SUITS + SHIELDS
    suit_spec = SuitSpec
    shield_spec = ShieldSpec
    initiative_rule = initiative_rule(name)
    house_rules = (initiative_rule,)

    def armor_for(self, ac: int) -> Deflecting | None:
        return None if ac == UNARMORED else Deflecting("natural armor", UNARMORED - ac, natural=True)

    def is_light(self, suit: ArmorKind) -> bool:
        return _bonus(suit) <= STUDDED_LEATHER_BONUS and suit.material != "metal"

    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        """Armor Class. A shield does nothing against the rear, and a set AC replaces a worse suit."""
        suit, shield, set_ac = UNARMORED, 0, traits(combatant).ac
        for piece in combatant.worn:
            bonus = _bonus(piece.kind) + piece.plus if piece.usable else 0
            if piece.place != SHIELD:
                suit -= bonus
            elif facing != "rear":
                shield += bonus
        return (suit if set_ac is None else min(suit, set_ac)) - shield + dodge(combatant, facing)


def _bonus(kind: ArmorKind) -> int:
    return kind.bonus if isinstance(kind, Deflecting) else 0
