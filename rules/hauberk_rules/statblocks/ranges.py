"""Dice as they are printed: `2d4`, `d6+1`, or the range `2-8`."""

import re

from hauberk_rules.errors import Refusal

DICE = r"(?<!\d)(?:\d{0,3}d\d{1,3}|\d{1,3} ?- ?\d{1,3}(?!d\d))(?!\d)"
# In "1d6 + 1d4" and "1d6 + 1 level" the plus begins a rider.
BONUS = r"(?: ?[+-]\d{1,3}| ?[+-] \d{1,3}(?! (?!or\b|each\b|[Ss]tr|due\b)[a-z]{2}))(?![\d%]|d\d|-\d|/r)"
ROLL = rf"{DICE}(?:{BONUS})?"
_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {w: str(n) for n, w in enumerate(f"{_WORDS} seventeen eighteen nineteen twenty".split(), 1)}

_PARTS = re.compile(r"(\d*)([d-]?)(\d*)([+-]\d+)?")
_USUAL = (4, 6, 8, 10, 12, 20)


def with_bonus(dice: str, bonus: int) -> str:
    """Add to plain dice."""
    base, own = re.split(r"(?=[+-]\d+$)|$", dice, maxsplit=1)
    return (
        f"{base}{int(own or 0) + bonus:+}".removesuffix("+0")
        if "d" in dice
        else plain_dice(f"{dice}{bonus:+}")
    )


def plain_roll(text: str) -> str:
    """Write a sum such as `1-6 + 1d4+1` as `1d6+1d4+1`."""
    return "+".join(map(plain_dice, re.split(rf"\+ ?(?={DICE})", text, flags=re.IGNORECASE)))


def plain_dice(text: str) -> str:
    """Write dice, a range or a number, with any bonus, as `2d4+1` or `3`."""
    match = _PARTS.fullmatch(text.lower().replace(" ", ""))
    assert match, "callers match DICE and BONUS first"
    first, second, bonus = int(match[1] or 1), int(match[3] or 0), int(match[4] or 0)
    if not match[2] or (match[2] == "-" and first == second):
        return str(max(0, first + bonus))
    if not (first and second if match[2] == "d" else first < second):
        raise Refusal(f"“{text}” cannot be rolled. Write dice like 2d4, or a range like 2-8.")
    count, sides = first, second
    if match[2] == "-":
        if first == 1 or (first and second / first in _USUAL):
            sides = second // first
        else:  # the fewest dice that span the range, and a constant
            sides = max(sides for sides in (2, 3, *_USUAL) if (second - first) % (sides - 1) == 0)
            count = (second - first) // (sides - 1)
            bonus += first - count
    return f"{count}d{sides}{bonus:+}".removesuffix("+0")
