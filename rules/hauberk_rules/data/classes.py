"""Classes and races: THAC0, hit dice, attack rates and starting gear."""

from typing import Literal, NamedTuple

from hauberk_rules.data import RangeTable

Group = Literal["warrior", "priest", "rogue", "wizard"]

CLASSES: dict[str, Group] = {
    "fighter": "warrior",
    "paladin": "warrior",
    "ranger": "warrior",
    "cleric": "priest",
    "druid": "priest",
    "thief": "rogue",
    "bard": "rogue",
    "mage": "wizard",
    "illusionist": "wizard",
}

# Those who follow a party in any ruleset: the level that each starts at, and any natural attack.
HIRELING, WAR_DOG = "hireling", "war dog"
FOLLOWERS = {HIRELING: (0, None), WAR_DOG: (2, ("2d4", "bite"))}

Share = Literal["1", "half", "0"]
USUAL_SHARES: dict[str, Share] = {HIRELING: "half", WAR_DOG: "0"}  # anyone else has a whole one

# THAC0 improves by so many points every so many levels.
_PROGRESS: dict[Group, tuple[int, int]] = {
    "warrior": (1, 1),
    "priest": (2, 3),
    "rogue": (1, 2),
    "wizard": (1, 3),
}

# The sides of the hit die, the last level that gains one, and the hit points for each level after that.
_HIT_DICE: dict[Group, tuple[int, int, int]] = {
    "warrior": (10, 9, 3),
    "priest": (8, 9, 2),
    "rogue": (6, 10, 2),
    "wizard": (4, 10, 1),
}

_FIRST_EDITION: dict[Group, RangeTable[int]] = {
    "warrior": RangeTable({1: 20, 3: 18, 5: 16, 7: 14, 9: 12, 11: 10, 13: 8, 15: 6, 17: 4}),
    "rogue": RangeTable({1: 21, 5: 19, 9: 16, 13: 14, 17: 12, 21: 10}),
    "wizard": RangeTable({1: 21, 6: 19, 11: 16, 16: 13, 21: 11}),
}


def thac0(group: Group, level: int) -> int:
    points, levels = _PROGRESS[group]
    return 20 - points * (max(level - 1, 0) // levels)


def warrior_rate(level: int) -> tuple[int, int]:
    """Slots in odd rounds, and in even ones."""
    return 1 + (level >= 13), 1 + (level >= 7)


def backstab_multiplier(level: int) -> int:
    return min(2 + (level - 1) // 4, 5)


def hit_point_dice(group: Group, level: int) -> str:
    sides, last, each = _HIT_DICE[group]
    dice = min(level, last)
    return f"{dice}d{sides}+{(level - dice) * each}".removesuffix("+0")


def first_edition_thac0(group: Group, level: int) -> int:
    return _FIRST_EDITION[group][level]


class Kit(NamedTuple):
    weapon: str | None = None
    armor: str | None = None
    shield: str | None = None


KITS = {
    "Bull": Kit("long sword", "leather", "hide shield"),
    "Miner": Kit("pick", "leather"),
    "Terry": Kit("short sword", "hide"),
    "Touched": Kit("quarterstaff"),
    "fighter": Kit("long sword", "chainmail", "medium shield"),
    "paladin": Kit("long sword", "chainmail", "medium shield"),
    "ranger": Kit("long sword", "studded leather"),
    "cleric": Kit("mace", "chainmail", "small shield"),
    "druid": Kit("scimitar", "leather"),
    "thief": Kit("short sword", "leather"),
    "bard": Kit("short sword", "leather"),
    "mage": Kit("quarterstaff"),
    "illusionist": Kit("dagger"),
    "hireling": Kit("spear", "leather"),
}
