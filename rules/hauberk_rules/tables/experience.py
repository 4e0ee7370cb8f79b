"""What a monster is worth, and how steady it is."""

from hauberk_rules.tables.ranges import RangeTable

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
