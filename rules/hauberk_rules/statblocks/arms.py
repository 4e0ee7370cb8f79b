"""Weapons that a block names, and the bonuses printed with them."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from hauberk_rules.data.spellings import WEAPON_WORDS
from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.names import fold
from hauberk_rules.statblocks.memo import remembered

SOME_WEAPON = re.compile(
    r"\b(?:weapons?|sword|axe|bow|crossbow|pole ?arm|staff|hammer|lance)\b(?! trap)", re.IGNORECASE
).search
_PLUS = r"(?<!\d)[+-]\ ?\d\d?(?![\d%]|[d-]\d)"  # +2, but not +2d4 or +20%
_BONUS = re.compile(
    rf"""({_PLUS}) (?:
        (?= \ to\ hit\ (?:and|&)\ (?:to\ )?d )  # +2 to hit and damage
      | (?! \ ?/                               # but not the first of +1/+2
          | \ (?:bonus\ )? (?:(?:to|on)\ )? (?:hit|attack|vs|versus|against|AC|save|level|init) )
    )""",
    re.VERBOSE,
)
# What follows the plus in "+2 to damage" or "+2 for Strength", but not in "+1 point of Strength loss".
_IN_WORDS = (
    r"(?!points? (?:of )?[Ss]tr|[Ss]tr\w* (?:loss|drain))"
    r"(?:(?:hp|points?|bonus|to|on|of|for|from|due|hit|and) ){0,5}\(?(?i:dam|dmg|str|spec)"
)
WORDED_BONUS = re.compile(rf"{_PLUS} {_IN_WORDS}\w*|(?i:str[a-z]*|damage)(?: bonus)?:? {_PLUS}")
_MAGIC_AFTER = re.compile(rf" ?\(?(\+\d)(?![\d%]|[d-]\d| {_IN_WORDS})")  # "mace +1"
_MAGIC_BEFORE = re.compile(r"(?<!\w)(\+\d) $")  # "+1 mace"


class Named(NamedTuple):
    name: str
    plus: int  # magical

    def __str__(self) -> str:
        return f"{self.name} {self.plus:+}" if self.plus else self.name


class Catalogue:
    """The weapons that a server knows."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = {fold(word): name for word, name in WEAPON_WORDS.items() if name in names}
        self._names |= {fold(name): name for name in names}
        self.find = remembered(lambda text: tuple(self._scan(text)))

    def first(self, text: str) -> Named | None:
        return next(iter(self.find(text)), None)

    def _scan(self, text: str) -> Iterator[Named]:
        """Yield each weapon that the text names, however it is spaced."""
        words, end = list(re.finditer(r"[^\W\d]+", text)), 0
        for at, first in enumerate(words):
            for last in reversed(words[at : at + 4] if first.start() >= end else []):
                key = fold(phrase := text[first.start() : last.end()])
                name = self._names.get(key) or self._names.get(key.removesuffix("s"))
                if name and "," not in phrase:
                    end, before = last.end(), text[max(0, first.start() - 4) : first.start()]
                    plus = _MAGIC_AFTER.match(text, end) or _MAGIC_BEFORE.search(before)
                    yield Named(name, int(plus[1]) if plus else 0)
                    break


@lru_cache(maxsize=8)
def catalogue_of(names: frozenset[str]) -> Catalogue:
    return Catalogue(names)


def usual_dice(name: str) -> tuple[str, str] | None:
    """A rulebook weapon's damage against medium and large targets."""
    return (WEAPONS[name].damage, WEAPONS[name].against_large) if name in WEAPONS else None


@remembered
def damage_bonus(text: str) -> int:
    """Add up the pluses, leaving out those to hit and those that hold only sometimes."""
    return sum(int(plus.replace(" ", "")) for plus in _BONUS.findall(text))
