"""Classes and races: THAC0, hit dice, experience, attack rates and starting gear."""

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

SAVE_BONUS = {"paladin": 2}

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

# Thousands of experience points for each level from the 2nd. Every later one costs what the last did.
_PALADIN = (2.25, 4.5, 9, 18, 36, 75, 150, 300, 600)
_EXPERIENCE: dict[str, tuple[float, ...]] = {
    "warrior": (2, 4, 8, 16, 32, 64, 125, 250, 500),
    "priest": (1.5, 3, 6, 13, 27.5, 55, 110, 225, 450),
    "rogue": (1.25, 2.5, 5, 10, 20, 40, 70, 110, 160, 220, 440),
    "wizard": (2.5, 5, 10, 20, 40, 60, 90, 135, 250, 375, 750),
    # The classes that do not follow their group
    "paladin": _PALADIN,
    "ranger": _PALADIN,
    "druid": (2, 4, 7.5, 12.5, 20, 35, 60, 90, 125, 200, 300, 750, 1_500, 3_000, 3_500),
}

# What Constitution adds to a warrior's hit die, and the least that anyone's die counts as.
_HIT_POINT_BONUS = RangeTable({1: -3, 2: -2, 4: -1, 7: 0, 15: 1, 16: 2, 17: 3, 18: 4, 19: 5, 21: 6, 24: 7})
LEAST_HIT_DIE = RangeTable({1: 1, 20: 2, 21: 3, 23: 4})

_FIRST_EDITION: dict[Group, RangeTable[int]] = {
    "warrior": RangeTable({1: 20, 3: 18, 5: 16, 7: 14, 9: 12, 11: 10, 13: 8, 15: 6, 17: 4}),
    "rogue": RangeTable({1: 21, 5: 19, 9: 16, 13: 14, 17: 12, 21: 10}),
    "wizard": RangeTable({1: 21, 6: 19, 11: 16, 16: 13, 21: 11}),
}


def thac0(group: Group, level: int) -> int:
    points, levels = _PROGRESS[group]
    return 20 - points * (max(level - 1, 0) // levels)


def average_hp(group: Group, level: int) -> int:
    """Rounded up. Level 0 has a d6."""
    sides, last, each = _HIT_DICE[group] if level else (6, 1, 0)
    dice = min(max(level, 1), last)
    return -(-dice * (sides + 1) // 2) + each * max(level - last, 0)


def warrior_rate(level: int) -> tuple[int, int]:
    """Slots in odd rounds, and in even ones."""
    return 1 + (level >= 13), 1 + (level >= 7)


def backstab_multiplier(level: int) -> int:
    return min(2 + (level - 1) // 4, 5)


def hit_point_dice(group: Group, level: int) -> str:
    sides, last, each = _HIT_DICE[group]
    dice = min(level, last)
    return f"{dice}d{sides}+{(level - dice) * each}".removesuffix("+0")


def hit_die(group: Group, level: int) -> tuple[int, int]:
    """The sides of the die that this level gains, or else 0 and its fixed hit points."""
    sides, last, each = _HIT_DICE[group]
    return (sides, 0) if level <= last else (0, each)


def hit_point_bonus(constitution: int, *, warrior: bool) -> int:
    bonus = _HIT_POINT_BONUS[constitution]
    return bonus if warrior else min(bonus, 2)


def experience_for(name: str, group: Group, level: int) -> int:
    """The least for that level."""
    table = (0, 0, *_EXPERIENCE.get(name, _EXPERIENCE[group]))
    last = len(table) - 1
    return int(1_000 * (table[min(level, last)] + max(level - last, 0) * (table[-1] - table[-2])))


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
