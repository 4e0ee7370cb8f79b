"""What ability scores and races adjust."""

import re
from typing import Self

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data import RangeTable
from hauberk_rules.errors import Refusal, within

# Dexterity's reaction and missile adjustments are the same figure.
REACTION = RangeTable({1: -6, 2: -4, 3: -3, 4: -2, 5: -1, 6: 0, 16: 1, 17: 2, 19: 3, 21: 4, 24: 5})
DEFENSIVE = RangeTable({1: 5, 3: 4, 4: 3, 5: 2, 6: 1, 7: 0, 15: -1, 16: -2, 17: -3, 18: -4, 21: -5, 24: -6})
AGAINST_THE_MIND = RangeTable({1: -6, 2: -4, 3: -3, 4: -2, 5: -1, 8: 0, 15: 1, 16: 2, 17: 3, 18: 4})

_STRENGTH = RangeTable({
    1: (-5, -4), 2: (-3, -2), 3: (-3, -1), 4: (-2, -1), 6: (-1, 0), 8: (0, 0), 16: (0, 1), 17: (1, 1),
    18: (1, 2), 19: (3, 7), 20: (3, 8), 21: (4, 9), 22: (4, 10), 23: (5, 11), 24: (6, 12), 25: (7, 14),
})  # fmt: skip
_EXCEPTIONAL = RangeTable({1: (1, 3), 51: (2, 3), 76: (2, 4), 91: (2, 5), 100: (3, 6)})


class Strength(Struct, frozen=True, array_like=True, gc=False):
    score: int = 10
    percentile: int = 0  # exceptional Strength: 18/00 is 100

    @classmethod
    def read(cls, text: str) -> Self:
        """Read `16`, `18/76` or `18(00)`."""
        plain = "".join(text.split())
        if match := re.fullmatch(r"18[/(](\d\d|[1-9]|100)%?\)?", plain):
            return cls(18, int(match[1]) or 100)
        if not re.fullmatch(r"\d{1,4}", plain):
            raise Refusal(f"Strength is a score such as 16 or 18/76, not “{text[:20]}”.")
        return cls(within("Strength", int(plain), limits.ABILITY))

    @property
    def adjustments(self) -> tuple[int, int]:
        """To hit, and to damage."""
        return _EXCEPTIONAL[self.percentile] if self.percentile else _STRENGTH[self.score]

    def changed(self, by: int) -> "Strength":
        """Nothing is raised past 18, and any loss takes the percentile with it."""
        score = max(min(self.score + by, max(self.score, 18)), 1)
        return self if score == self.score else Strength(score)

    def __str__(self) -> str:
        return f"18/{self.percentile % 100:02}" if self.percentile else str(self.score)


RACES = {
    "human": "",
    "dwarf": "+{con} saves against poison, wand, spell",
    "elf": "resists sleep, charm 90%; +1 hit with bows, long swords, short swords",
    "gnome": "+{con} saves against wand, spell",
    "half-elf": "resists sleep, charm 30%",
    "halfling": "+{con} saves against poison, wand, spell; +1 hit with slings, thrown weapons",
}
CONSTITUTION_BONUS = RangeTable({1: 0, 4: 1, 7: 2, 11: 3, 14: 4, 18: 5})


def race_lines(race: str | None, constitution: int) -> list[str]:
    return list(filter(None, RACES[race or "human"].format(con=CONSTITUTION_BONUS[constitution]).split("; ")))
