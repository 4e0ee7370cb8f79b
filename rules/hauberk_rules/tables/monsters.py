"""Monsters as plain AD&D prints them, before any ruleset has dressed them."""

import re
from typing import Literal, Self

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.errors import Refusal, within
from hauberk_rules.tables.weapons import WeaponKind

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

_HIT_DICE = re.compile(r"(\d{1,4})(?:d8)?([+-]\d{1,4})?")


class HitDice(Struct, frozen=True):
    """So many d8 and a bonus. No dice at all is half a hit die."""

    dice: int
    bonus: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        """Read `3`, `3+1`, `1-1`, `1/2` or `½`."""
        plain = re.sub(r"[−–—]", "-", "".join(text.split()).rstrip("*"))
        if plain in ("1/2", "½", "0.5"):
            return cls(0)
        if not (match := _HIT_DICE.fullmatch(plain)):
            raise Refusal(f"Hit dice are written like 3, 3+1, 1-1 or 1/2, not “{text[:20]}”.")
        dice, bonus = int(match[1]), int(match[2] or 0)
        if -bonus > dice:
            raise Refusal(f"Hit dice {plain} is a range to choose from. Give one number.")
        return cls(within("Hit dice", dice, (1, 99)), within("A hit dice bonus", bonus, limits.MODIFIER))

    @property
    def hit_points(self) -> str:
        """The dice to roll."""
        return f"{self.dice}d8{self.bonus:+}".removesuffix("+0") if self.dice else "1d4"

    @property
    def thac0(self) -> int:
        if self.dice == 0 or (self.dice == 1 and self.bonus < 0):
            return 20
        return 19 - 2 * ((self.dice + (self.bonus >= 3) - 1) // 2)


class Monster(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A bestiary entry, good for any ruleset."""

    name: str
    ac: int | None = None
    hd: str | None = None  # as HitDice reads it
    hp: str | None = None  # a number or dice; without it, the hit dice are rolled
    ep: int = 0
    thac0: int | None = None
    attacks: tuple[WeaponKind, ...] = ()  # the natural routine
    weapon: str | None = None  # used before the natural routine
    swings: int = 1  # blows with the weapon in one attack
    armor: str | None = None  # worn, in place of what the AC would give
    shield: str | None = None
    speed: int = 0
    size: Size = "medium"
    note: str = ""
