"""The armor table."""

from hauberk_rules.errors import Refusal
from hauberk_rules.gear.armor import BODY, SHIELD, Deflecting
from hauberk_rules.names import choose
from hauberk_rules.ruleset import Design
from hauberk_rules.tables.saves import Material

UNARMORED = 10


def _suit(name: str, ac: int, material: Material = "metal") -> Deflecting:
    return Deflecting(name, UNARMORED - ac, material=material)


def _shield(name: str, material: Material = "metal") -> Deflecting:
    return Deflecting(name, 1, place=SHIELD, material=material)


SUITS = (
    _suit("padded", 8, "cloth"),
    _suit("leather", 8, "leather"),
    _suit("studded leather", 7, "leather"),
    _suit("ringmail", 7),
    _suit("brigandine", 6),
    _suit("scale", 6),
    _suit("hide", 6, "leather"),
    _suit("chainmail", 5),
    _suit("elven chainmail", 5),
    _suit("splint", 4),
    _suit("banded", 4),
    _suit("plate", 3),
    _suit("field plate", 2),
    _suit("full plate", 1),
)
SHIELDS = tuple(map(_shield, ("buckler", "small shield", "medium shield", "body shield")))


def natural_armor(ac: int) -> Deflecting | None:
    return None if ac == UNARMORED else Deflecting("natural armor", UNARMORED - ac, natural=True)


class SuitDesign(Design, frozen=True):
    ac: int | None = None
    location: str = BODY
    material: Material = "metal"

    def kind(self, name: str) -> Deflecting:
        choose(self.location, (BODY, SHIELD), "location")
        if self.ac is None:
            raise Refusal("Give the ac of one who wears it. Chainmail's is 5.")
        return _suit(name, self.ac, self.material)


class ShieldDesign(Design, frozen=True):
    location: str = SHIELD
    material: Material = "metal"

    def kind(self, name: str) -> Deflecting:
        return _shield(name, self.material)
