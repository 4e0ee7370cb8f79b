"""Monsters as plain AD&D prints them, before any ruleset has dressed them, and what they are worth."""

import re
from typing import Literal, Self

from msgspec import Struct, field

from hauberk_rules import limits
from hauberk_rules.data import RangeTable
from hauberk_rules.data.weapons import WeaponKind, damage_dice
from hauberk_rules.errors import Refusal, within

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "⁄": "/", "½": "1/2", "¼": "1/4", "⅛": "1/8"})
_DECIMALS = {"0.5": "1/2", "0.25": "1/4", "0.125": "1/8"}
_HIT_DICE = re.compile(r"(\d{1,4})(?:d8)?(?:\+([1-9]?d[1-9]\d?))?([+-]\d{1,4})?")


class HitDice(Struct, frozen=True):
    """So many d8 and a bonus. No dice at all is a fraction of one."""

    dice: int
    bonus: int = 0
    extra: str = ""  # dice of hit points on top, as giants have
    parts: int = 2  # the fraction's denominator

    @classmethod
    def read(cls, text: str) -> Self:
        """Read `3`, `3+1`, `1-1`, `8+1d4`, `1/2` or `¼`."""
        plain = "".join(text.split()).rstrip("*").lower().translate(_SIGNS)
        if match := re.fullmatch(r"1/([2-8])", _DECIMALS.get(plain, plain)):
            return cls(0, parts=int(match[1]))
        if not (match := _HIT_DICE.fullmatch(plain)):
            raise Refusal(f"Hit dice are written like 3, 3+1, 1-1, 8+1d4 or 1/2, not “{text[:20]}”.")
        dice, bonus = int(match[1]), int(match[3] or 0)
        if -bonus > dice:
            raise Refusal(f"Hit dice {plain} is a range to choose from. Give one number.")
        within("A hit dice bonus", bonus, limits.MODIFIER)
        return cls(within("Hit dice", dice, (1, 99)), bonus, match[2] or "")

    def __str__(self) -> str:
        return f"{self.dice}{self._added}" if self.dice else f"1/{self.parts}"

    @property
    def might(self) -> tuple[int, int]:
        """For telling which of two is the weaker."""
        return self.dice, self.bonus or int(bool(self.extra))

    @property
    def hit_points(self) -> str:
        """The dice to roll."""
        return f"{self.dice}d8{self._added}" if self.dice else f"1d{round(8 / self.parts)}".removesuffix("d1")

    @property
    def _added(self) -> str:
        return (f"+{self.extra}" if self.extra else "") + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def thac0(self) -> int:
        if self.dice == 0 or (self.dice == 1 and self.bonus < 0):
            return 20
        return 19 - 2 * ((self.dice + (self.bonus >= 3) - 1) // 2)


class PrintedArmor(Struct, frozen=True, omit_defaults=True):
    """A suit or a shield that is named beside an AC, and so is part of it."""

    name: str  # as plain AD&D calls it
    plus: int = 0

    def __str__(self) -> str:
        name = "hide armor" if self.name == "hide" else self.name  # a bare hide is a beast's own
        return f"{name} {self.plus:+}" if self.plus else name


class Suggestion(Struct, frozen=True, array_like=True, gc=False):
    """A line that some printed words may mean. It does nothing until the GM takes it."""

    line: str
    printed: str


class Monster(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A bestiary entry, good for any ruleset."""

    name: str
    ac: int | None = None
    printed_armor: tuple[PrintedArmor, ...] = ()  # at most a suit and a shield
    hd: str | None = None  # as HitDice reads it
    hp: str | None = None  # a number or dice; without it, the hit dice are rolled
    ep: int = 0
    thac0: int | None = None
    attacks: tuple[WeaponKind, ...] = ()  # the natural routine
    weapon: str | None = None  # used before the natural routine
    second_weapon: str | None = None  # carried, and drawn when it serves
    swings: int = 1  # blows with the weapon in one attack
    armor: str | None = None  # worn, in place of what the AC would give
    shield: str | None = None
    speed: int = 0
    size: Size = "medium"
    abilities: tuple[str, ...] = ()  # lines of the ability language
    suggestions: tuple[Suggestion, ...] = ()
    morale: int | None = None  # on 2d10
    xp: int | None = None
    note: str = ""  # for the GM: all that is not applied
    character_class: str | None = field(default=None, name="calling")  # as CLASSES names it
    level: int | None = None  # in that class
    extra_blow: bool = False  # one more in even rounds, which makes 1 attack 3/2 and 2 attacks 5/2


def plain_hit_points(text: str) -> str:
    """Check a bestiary entry's hit points, which must mean the same when read back from a file."""
    if text.isdecimal():
        return str(within("Hit points", int(text[:20]), limits.HIT_POINTS))
    try:
        return damage_dice(text)
    except Refusal:
        raise Refusal(f"hp is a number, or up to 99 plain dice such as 4d8+1, not “{text[:20]}”.") from None


_BY_COLUMN = RangeTable({
    0: 7, 1: 15, 2: 35, 3: 65, 4: 120, 5: 175, 6: 270, 7: 420, 8: 650, 9: 975, 10: 1_400,
    11: 2_000, 13: 3_000,
})  # fmt: skip
MORALE = (2, 20)


def experience(dice: int, bonus: int) -> int:
    """By hit dice alone. Any plus moves up a column, as far as 9+1."""
    return _BY_COLUMN[dice + (bonus > 0 and 0 < dice < 10)] + 1_000 * max(dice - 13, 0)


def chance_to_hold(rating: int, sides: int = 10) -> float:
    faces = range(1, sides + 1)
    return sum(first + second <= rating for first in faces for second in faces) / sides**2


def nearest_rating(chance: float) -> int:
    """The 2d10 rating for a morale that is printed as a percentage, or for 2d6."""
    return min(range(MORALE[0], MORALE[1] + 1), key=lambda rating: abs(chance_to_hold(rating) - chance))
