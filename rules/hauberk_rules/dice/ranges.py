"""Modules print dice as the range of their totals: `2-12` for 2d6."""

import re

from hauberk_rules.dice.errors import Mistake

_USUAL = (4, 6, 8, 10, 12, 20)
_NUMBER = r"([0-9]++(?:,[0-9]{3})*+)"
# Not `3-12/5` or `2-3*4`, which are arithmetic; but treasure is printed as `2-8 × 100`.
_RANGE = re.compile(rf"{_NUMBER}-{_NUMBER}(?!d[0-9%f]| ?(?:[-/<>=≥≤]|\*(?! ?10)))( ?[x*])?")


def refuse_range(text: str) -> None:
    """Refuse a roll that begins with a range, which as arithmetic would be less than nothing."""
    if not (match := _RANGE.match(text)):
        return
    least, most = (int(number.replace(",", "")) for number in match.group(1, 2))
    if least >= most:
        return
    if least >= 100 or most >= 1_000:
        dice = "1d4x1000 for 1000-4000, say"
    else:
        dice = f"({dice_for(least, most)})" if match[3] else dice_for(least, most)
    raise Mistake(0, f"That looks like a range. Type it as dice: {dice}. To subtract, space out the minus.")


def dice_for(least: int, most: int, bonus: int = 0) -> str:
    """Write the dice that a range stands for, with any bonus added."""
    if least == 1 or (least and most / least in _USUAL):
        count, sides = least, most // least
    else:  # the fewest dice that span the range, and a constant
        sides = max(sides for sides in (2, 3, *_USUAL) if (most - least) % (sides - 1) == 0)
        count = (most - least) // (sides - 1)
    return f"{count}d{sides}{least - count + bonus:+}".removesuffix("+0")
