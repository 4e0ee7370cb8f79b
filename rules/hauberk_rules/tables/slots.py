"""Spell slots. Each row is a level's, and each digit the slots of one spell level."""

from typing import Literal, NamedTuple

from hauberk_rules.tables.ranges import RangeTable

SpellList = Literal["wizard", "priest"]


class Progression(NamedTuple):
    spell_list: SpellList
    first_level: int
    rows: list[str]
    highest_casting_level: int | None = None  # for those who cast as beginners from their first level

    def slots(self, level: int) -> list[int]:
        rows = self.rows[: max(level - self.first_level + 1, 0)]
        return list(map(int, rows[-1])) if rows else []

    def casting_level(self, level: int) -> int:
        highest = self.highest_casting_level
        return min(level - self.first_level + 1, highest) if highest else level


def _rows(text: str) -> list[str]:
    return text.split()


_WIZARD = Progression("wizard", 1, _rows("""
    1 2 21 32 421 422 4321 4332 43321 44322 44433 444441 555442 5554421 5555521 55555321 55555332
    555553321 555553331 555554332
"""))  # fmt: skip
PRIEST = Progression("priest", 1, _rows("""
    1 2 21 32 331 332 3321 3332 44321 44332 544321 655322 666422 6665321 6666421 7776431 7777532
    8888642 9988642 9998752
"""))  # fmt: skip
_BARD = Progression("wizard", 2, _rows("""
    1 2 21 31 32 321 331 332 3321 3331 3332 33321 33331 33332 433321 443331 444332 444432 444443
"""))  # fmt: skip

PROGRESSIONS = {
    "mage": _WIZARD,
    "illusionist": _WIZARD,
    "cleric": PRIEST,
    "druid": PRIEST,
    "bard": _BARD,
    "paladin": Progression("priest", 9, _rows("1 2 21 22 221 321 3211 3321 3331 3331 3332 3333"), 9),
    "ranger": Progression("priest", 8, _rows("1 2 21 22 221 321 322 332 333"), 9),
}

# The levels of the slots that each point of Wisdom adds for a priest.
_WISDOM = {
    13: (1,), 14: (1,), 15: (2,), 16: (2,), 17: (3,), 18: (4,), 19: (1, 3), 20: (2, 4), 21: (3, 5),
    22: (4, 5), 23: (1, 6), 24: (5, 6), 25: (6, 7),
}  # fmt: skip
_HIGHEST_BY_WISDOM = RangeTable({1: 5, 17: 6, 18: 7})


def with_wisdom(slots: list[int], wisdom: int) -> list[int]:
    added = [level for score, levels in _WISDOM.items() if score <= wisdom for level in levels]
    return [count + added.count(level) for level, count in enumerate(slots[: _HIGHEST_BY_WISDOM[wisdom]], 1)]
