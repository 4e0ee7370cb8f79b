"""Armor by location, and how it wears."""

import re

from hauberk_rules.errors import Refusal
from hauberk_rules.gear.armor import SHIELD, Stepped
from hauberk_rules.gear.items import Piece
from hauberk_rules.names import choose
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Design
from hauberk_rules.tables.ranges import RangeTable
from hauberk_rules.tables.saves import Material

LOCATIONS = ("head", "torso", "right-arm", "left-arm", "right-leg", "left-leg")
LOCATION_ON_D10 = RangeTable(
    {1: "right-leg", 3: "left-leg", 5: "torso", 8: "right-arm", 9: "left-arm", 10: "head"}
)

HIDE = Stepped("hide", 10, (10,))
LEATHER = Stepped("leather", 20, (10, 20))
COPPER = Stepped("copper", 60, (20, 40, 60), material="metal")
SUITS = (HIDE, LEATHER, COPPER)
SHIELDS = tuple(replace(suit, name=f"{suit.name} shield", place=SHIELD) for suit in SUITS)

FOR_PRINTED_AC = RangeTable({5: COPPER, 6: LEATHER, 8: HIDE, 9: None})


def crack(piece: Piece) -> Piece:
    """Jump to the first row of the wear table that protects less."""
    assert isinstance(piece.kind, Stepped)
    damage = piece.kind.points - piece.points
    return piece.less(next((step - damage for step in piece.kind.steps if step > damage), 0))


class PieceDesign(Design, frozen=True):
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
