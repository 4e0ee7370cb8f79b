"""The numbers that creatures and items need to save."""

from typing import Literal, cast, get_args

from hauberk_rules.data import RangeTable
from hauberk_rules.data.classes import Group

Save = Literal["death", "wand", "petrification", "breath", "spell"]
SaveName = Literal[Save, "poison", "paralysis", "polymorph", "rod", "staff"]
Material = Literal["cloth", "leather", "metal"]
Element = Literal[
    "acid", "crushing", "disintegration", "magical-fire", "fire", "cold", "lightning", "electricity", "gas"
]

DODGED = ("breath", "lightning")  # Dexterity counts on saves against these

_SAVES: dict[Group, RangeTable[tuple[int, ...]]] = {
    "warrior": RangeTable({
        0: (16, 18, 17, 20, 19), 1: (14, 16, 15, 17, 17), 3: (13, 15, 14, 16, 16), 5: (11, 13, 12, 13, 14),
        7: (10, 12, 11, 12, 13), 9: (8, 10, 9, 9, 11), 11: (7, 9, 8, 8, 10), 13: (5, 7, 6, 5, 8),
        15: (4, 6, 5, 4, 7), 17: (3, 5, 4, 4, 6),
    }),
    "priest": RangeTable({
        1: (10, 14, 13, 16, 15), 4: (9, 13, 12, 15, 14), 7: (7, 11, 10, 13, 12), 10: (6, 10, 9, 12, 11),
        13: (5, 9, 8, 11, 10), 16: (4, 8, 7, 10, 9), 19: (2, 6, 5, 8, 7),
    }),
    "rogue": RangeTable({
        1: (13, 14, 12, 16, 15), 5: (12, 12, 11, 15, 13), 9: (11, 10, 10, 14, 11), 13: (10, 8, 9, 13, 9),
        17: (9, 6, 8, 12, 7), 21: (8, 4, 7, 11, 5),
    }),
    "wizard": RangeTable({
        1: (14, 11, 13, 15, 12), 6: (13, 9, 11, 13, 10), 11: (11, 7, 9, 11, 8), 16: (10, 5, 7, 9, 6),
        21: (8, 3, 5, 7, 4),
    }),
}  # fmt: skip

_CATEGORIES: dict[str, Save] = {
    "poison": "death", "paralysis": "death", "polymorph": "petrification", "rod": "wand", "staff": "wand",
}  # fmt: skip

_ITEM_SAVES: dict[Material, tuple[int | None, ...]] = {
    "cloth": (12, None, 19, 16, 13, 2, 18, 2, None),
    "leather": (10, 3, 19, 6, 4, 3, 13, 2, None),
    "metal": (13, 7, 17, 6, 2, 2, 12, 2, None),
}


def category(against: SaveName) -> Save:
    return _CATEGORIES.get(against, cast(Save, against))


def save_needed(group: Group, level: int, against: Save) -> int:
    return _SAVES[group][level][get_args(Save).index(against)]


def item_save_needed(material: Material, element: Element) -> int | None:
    """None where the element does that material no harm."""
    return _ITEM_SAVES[material][get_args(Element).index(element)]
