"""The armor and shield tables."""

import re

from hauberk_rules.errors import Refusal
from hauberk_rules.gear.items import BODY, SHIELD, ArmorKind, Piece
from hauberk_rules.names import choose, either
from hauberk_rules.ruleset import Design
from hauberk_rules.tables.saves import Material

ALL = 999  # parries a round


def _suit(name: str, evasion: int, rating: int, points: int, material: Material) -> ArmorKind:
    return ArmorKind(name, points, rating=rating, evasion=evasion, material=material)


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
    ArmorKind("buckler", 35, SHIELD, parries=(1, 0)),
    ArmorKind("small shield", 45, SHIELD, parries=(2, 0)),
    ArmorKind("medium shield", 55, SHIELD, parries=(ALL, 1)),
    ArmorKind("body shield", 65, SHIELD, parries=(ALL, 3), stops_missiles=True),
)


def protection(piece: Piece) -> int:
    """Armor absorbs no more than it has points left."""
    return min(piece.kind.rating, piece.points)


def natural_armor(ac: int) -> ArmorKind | None:
    rating = min(9 - ac, 8)
    if rating <= 0:
        return None
    evasion = rating - max(1 - ac, 0)
    return ArmorKind("natural armor", 25 * rating, rating=rating, evasion=evasion, natural=True)


def describe(kind: ArmorKind) -> str:
    if kind.place != SHIELD:
        return f"EC {kind.evasion:+}, AR {kind.rating}, {kind.points} points, saves as {kind.material}"
    front, side = ("all" if parries == ALL else parries for parries in kind.parries)
    missiles = ", missiles too" if kind.stops_missiles else ""
    return f"{kind.points} points, parries {front} in front and {side} on the shield side{missiles}"


def design_armor(name: str, points: int, protection: int, design: Design) -> ArmorKind:
    usual = SHIELD if "parries" in design else BODY
    shield = choose(design.get("location", usual), (BODY, SHIELD), "location") == SHIELD
    meant = {"location", "parries", "missiles"} if shield else {"location", "ec", "material"}
    if unused := design.keys() - meant | ({"protection"} if shield and protection else set()):
        raise Refusal(
            f"Howley's {'shields have' if shield else 'suits have'} no use for {either(sorted(unused))}."
        )
    if not shield:
        if not protection:
            raise Refusal("Give the protection: the suit's Armor Rating. Chainmail's is 4.")
        return _suit(name, design.get("ec", protection), protection, points, design.get("material", "metal"))
    match = re.fullmatch(r"(\d\d?|all) ?/ ?(\d\d?|all)", design.get("parries", "").strip().lower())
    if not match:
        raise Refusal("parries is so many a round from the front and the shield side, such as 2/0 or all/1.")
    front, side = (ALL if parries == "all" else int(parries) for parries in match.groups())
    return ArmorKind(
        name, points, SHIELD, parries=(front, side), stops_missiles=design.get("missiles", False)
    )
