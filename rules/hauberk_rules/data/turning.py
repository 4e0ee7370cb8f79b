"""Turning undead, by the Player's Handbook's table."""

import re

from hauberk_rules.data import RangeTable

TURNED, DESTROYED, DESTROYED_WITH_MORE = 0, -1, -2

# The monster that each row is named for, and its hit dice.
_NAMESAKES = {
    "skeleton": 1, "zombie": 2, "ghoul": 2, "shadow": 3, "wight": 4, "ghast": 4, "wraith": 5, "mummy": 6,
    "spectre": 7, "vampire": 8, "ghost": 10, "lich": 11,
}  # fmt: skip
_MOST_ABOVE_NAMESAKE = 2
ROWS = tuple(_NAMESAKES)
ROW_BY_HIT_DICE = RangeTable({1: 0, 2: 2, 3: 3, 5: 4, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, 11: 11})
_COLUMN_BY_LEVEL = RangeTable({**{level: level - 1 for level in range(1, 11)}, 12: 10, 14: 11})
_BY_ADVANTAGE = RangeTable({
    -5: None, -4: 20, -3: 19, -2: 16, -1: 13, 0: 10, 1: 7, 2: 4, 3: TURNED, 5: DESTROYED,
    7: DESTROYED_WITH_MORE,
})  # fmt: skip


def turning(name: str, hit_dice: int, level: int) -> int | None:
    """The d20 needed, on its name's row unless it is too mighty for that. None if it cannot be done."""
    words = re.findall(r"\w+", name.lower().replace("specter", "spectre"))
    named = next((word for word in reversed(words) if word in ROWS), None)
    fits = named and hit_dice <= _NAMESAKES[named] + _MOST_ABOVE_NAMESAKE
    row = ROWS.index(named) if fits else ROW_BY_HIT_DICE[hit_dice]
    return _BY_ADVANTAGE[_COLUMN_BY_LEVEL[level] - row]
