"""The armor and shield tables."""

import re

from hauberk_rules.errors import Refusal
from hauberk_rules.gear.armor import ALL, BODY, SHIELD, Parrying, Rated
from hauberk_rules.names import choose
from hauberk_rules.ruleset import Design
from hauberk_rules.tables.saves import Material


def _suit(name: str, evasion: int, rating: int, points: int, material: Material) -> Rated:
    return Rated(name, points, rating, evasion, material=material)


def _shield(name: str, points: int, front: int, side: int, missiles: bool = False) -> Parrying:
    return Parrying(name, points, (front, side), missiles, place=SHIELD, material="metal")


SUITS = (
    _suit("padded", 1, 1, 20, "cloth"),
    _suit("leather", 1, 1, 25, "leather"),
    _suit("studded leather", 2, 2, 60, "leather"),
    _suit("ringmail", 2, 2, 40, "metal"),
    _suit("brigandine", 3, 3, 60, "metal"),
    _suit("scale", 3, 3, 90, "metal"),
    _suit("hide", 3, 3, 75, "leather"),
    _suit("chainmail", 4, 4, 140, "metal"),
    _suit("elven chainmail", 3, 4, 125, "metal"),
    _suit("splint", 5, 5, 100, "metal"),
    _suit("banded", 5, 5, 150, "metal"),
    _suit("plate", 6, 6, 210, "metal"),
    _suit("field plate", 7, 7, 210, "metal"),
    _suit("full plate", 8, 8, 210, "metal"),
)

SHIELDS = (
    _shield("buckler", 35, 1, 0),
    _shield("small shield", 45, 2, 0),
    _shield("medium shield", 55, ALL, 1),
    _shield("body shield", 65, ALL, 3, missiles=True),
)


def natural_armor(ac: int) -> Rated | None:
    rating = min(9 - ac, 8)
    if rating <= 0:
        return None
    return Rated("natural armor", 25 * rating, rating, rating - max(1 - ac, 0), natural=True)


class SuitDesign(Design, frozen=True):
    points: int = 0
    protection: int = 0
    ec: int | None = None
    location: str = BODY
    material: Material = "metal"

    def kind(self, name: str) -> Rated:
        choose(self.location, (BODY, SHIELD), "location")
        if not (self.points and self.protection):
            raise Refusal(
                "Give the suit's points, and its protection or Armor Rating. Chainmail has 140 and 4."
            )
        evasion = self.protection if self.ec is None else self.ec
        return _suit(name, evasion, self.protection, self.points, self.material)


class ShieldDesign(Design, frozen=True):
    points: int = 0
    parries: str = ""
    missiles: bool = False
    location: str = SHIELD

    def kind(self, name: str) -> Parrying:
        if not self.points:
            raise Refusal("Give the shield's points. A buckler has 35.")
        if not (match := re.fullmatch(r"(\d\d?|all) ?/ ?(\d\d?|all)", self.parries.strip().lower())):
            raise Refusal(
                "parries is so many a round from the front and the shield side, such as 2/0 or all/1."
            )
        front, side = (ALL if parries == "all" else int(parries) for parries in match.groups())
        return _shield(name, self.points, front, side, self.missiles)
