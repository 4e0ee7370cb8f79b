"""Kinds of armor and shield. Each way of protecting has its own figures."""

from bisect import bisect_right

from msgspec import Struct

from hauberk_rules.data.saves import Material

SHIELD = "shield"
BODY = "body"
ALL = 999  # parries a round

UNARMORED = 10
SUIT_AC = {
    "padded": 8, "leather": 8, "studded leather": 7, "ringmail": 7, "brigandine": 6, "scale": 6, "hide": 6,
    "chainmail": 5, "elven chainmail": 5, "splint": 4, "banded": 4, "plate": 3, "field plate": 2,
    "full plate": 1,
}  # fmt: skip


class _Kind(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    gc=False,
    cache_hash=True,
    tag_field="works",
    tag=str.lower,
):
    place: str | None = None  # the only place it is worn, if it is no full suit
    material: Material = "leather"
    natural: bool = False  # a monster's own hide

    def protection(self, points_left: int) -> int:
        """What a piece of this kind absorbs of one blow."""
        return 0


class Stepped(_Kind, frozen=True):
    """It absorbs less, step by step, as it is damaged."""

    name: str
    points: int
    steps: tuple[int, ...]  # the damage at which each point of protection is lost

    def protection(self, points_left: int) -> int:
        # Damage is counted from a new piece's points, so that what repairs have cost counts too.
        return len(self.steps) - bisect_right(self.steps, self.points - points_left)

    def __str__(self) -> str:
        steps = ", ".join(map(str, self.steps))
        return f"stops {len(self.steps)}, {self.points} points, stops 1 less at {steps} damage"


class Rated(_Kind, frozen=True):
    """It absorbs up to its Armor Rating, and makes its wearer easier to hit."""

    name: str
    points: int
    rating: int
    evasion: int

    def protection(self, points_left: int) -> int:
        return min(self.rating, points_left)

    def __str__(self) -> str:
        return f"EC {self.evasion:+}, AR {self.rating}, {self.points} points, saves as {self.material}"


class Parrying(_Kind, frozen=True):
    """A shield that takes the whole of any blow that it parries."""

    name: str
    points: int
    parries: tuple[int, int]  # in one round: from the front, and from the shield side
    stops_missiles: bool = False

    def __str__(self) -> str:
        front, side = ("all" if parries == ALL else parries for parries in self.parries)
        missiles = ", missiles too" if self.stops_missiles else ""
        return f"{self.points} points, parries {front} in front and {side} on the shield side{missiles}"


class Deflecting(_Kind, frozen=True):
    """It makes its wearer harder to hit, and is either whole or ruined."""

    name: str
    bonus: int  # to Armor Class
    points: int = 1

    def __str__(self) -> str:
        return f"AC {self.bonus} better" if self.place == SHIELD else f"AC {10 - self.bonus}"


ArmorKind = Stepped | Rated | Parrying | Deflecting
