"""Armor by location, and how it wears."""

import re
from bisect import bisect_right

from hauberk_rules.errors import Refusal
from hauberk_rules.gear.items import SHIELD, ArmorKind, Piece
from hauberk_rules.tables.ranges import RangeTable

LOCATIONS = ("head", "torso", "right-arm", "left-arm", "right-leg", "left-leg")
LOCATION_ON_D10 = RangeTable(
    {1: "right-leg", 3: "left-leg", 5: "torso", 8: "right-arm", 9: "left-arm", 10: "head"}
)

HIDE = ArmorKind("hide", 10, steps=(10,))
LEATHER = ArmorKind("leather", 20, steps=(10, 20))
COPPER = ArmorKind("copper", 60, steps=(20, 40, 60))
SUITS = (HIDE, LEATHER, COPPER)
SHIELDS = tuple(ArmorKind(f"{suit.name} shield", suit.points, SHIELD, suit.steps) for suit in SUITS)

FOR_PRINTED_AC = RangeTable({5: COPPER, 6: LEATHER, 8: HIDE, 9: None})


def damage_to(piece: Piece) -> int:
    """Counted from a new piece's points, so that what repairs have cost counts too."""
    return piece.kind.points - piece.points


def protection(piece: Piece) -> int:
    return len(piece.kind.steps) - bisect_right(piece.kind.steps, damage_to(piece))


def crack(piece: Piece) -> Piece:
    """Jump to the first row of the wear table that protects less."""
    damage = damage_to(piece)
    return piece.less(next((step - damage for step in piece.kind.steps if step > damage), 0))


def wear_table(points: int, protection: int, wear: str | None) -> tuple[int, ...]:
    """Read the damage at which each point of protection is lost. By default they are evenly spread."""
    if wear is None:
        return tuple(-(-points * nth // protection) for nth in range(1, protection + 1))
    steps = [int(step) if re.fullmatch(r"\d{1,4}", step) else 0 for step in re.findall(r"[^\s,;/]+", wear)]
    if len(steps) != protection or steps != sorted(set(steps)) or not 0 < steps[0] <= steps[-1] <= points:
        raise Refusal(
            f"wear lists the damage at which each of the {protection} points of protection is lost: "
            f"{protection} rising numbers from 1 to {points}. Copper's is 20, 40, 60."
        )
    return tuple(steps)
