"""A block's movement, as the lines `move` and `flies`."""

import re

from hauberk_rules.statblocks.blocks import PrintedField
from hauberk_rules.statblocks.fields import Fields
from hauberk_rules.statblocks.labels import is_movement
from hauberk_rules.statblocks.text import quote

_USUAL = 12
_FASTEST = 99
_RATE = re.compile(
    r"""(?P<before> \b[a-z]+ [.:]? \ ? | (?<!/)/ )?   # Fl 18, or the one slash of 9"/24"
    (?P<number> \d{1,4} ) \ ? (?P<unit> ["”″] | '' | ['’′] | ft\b | feet\b )?
    (?: \ ? \( (?!fl) [^()]* \) )?                   # the rate in a fight, or in armor
    (?P<after> \ (?:flying|hovering|floating|levitating|fly(?!\ ?\d)|\(fl(?:y|ying)?\)) )?""",
    re.VERBOSE,
)


def movement(fields: Fields) -> list[str]:
    """The first rate that is printed, or the rate in the air if that is faster."""
    text = next((_value(it) for it in fields.block.fields if is_movement(it.word)), "")
    # Early Basic modules print only the rate in a fight, a third of the whole.
    text = re.sub(r"^\((\d{1,3})['’]\)", lambda rate: f"{int(rate[1]) * 3}'", text)
    rates = list(_RATE.finditer(text))
    if text in ("nil", "none", "immobile"):
        return ["move 0"]
    if not rates or rates[0].start():
        if rates:
            fields.assume(f"MV {quote(text)} is not read")
        return []
    aloft = [rate for rate in rates if _is_aloft(rate)]
    points = max(_points(fields, rate) for rate in (rates[0], *aloft[:1]))
    lines = [] if points == _USUAL else [f"move {min(points, _FASTEST)}"]
    return [*lines, "flies"] if aloft else lines


def _value(field: PrintedField) -> str:
    """A semicolon may part its rates: `30'; fly 50'`."""
    value, rest = (part.lower() for part in field.parts)
    return f"{value}, {flight[0]}" if (flight := re.match(r"fl(?:y|ying)? \d+\S?", rest)) else value


def _is_aloft(rate: re.Match[str]) -> bool:
    before = (rate["before"] or "").strip(".: ")
    in_inches = rate["unit"] in ('"', "”", "″", "''")
    return (
        bool(rate["after"])
        or before in ("fl", "fly", "flying", "flight", "flies")
        or (before == "/" and in_inches)
    )


def _points(fields: Fields, rate: re.Match[str]) -> int:
    """A point is 10 feet. Games with an ascending AC print the feet in a shorter round, where 40 is usual."""
    number = int(rate["number"])
    if number in (20, 30, 40, 50) and not (rate["unit"] or _is_aloft(rate)):  # too fast for points on foot
        fields.assume(f"MV {number} is read as feet in a fight, which is move {number * 3 // 10}")
        return number * 3 // 10
    if rate["unit"] not in ("'", "’", "′", "ft", "feet") and (number < 60 or number % 10):
        return number
    ac = re.match(r"\d\d?", fields.get("AC"))
    is_short = ac and int(ac[0]) > 10 and f"({number // 3}'" not in rate[0]  # unlike the 60 of 60' (20')
    return -(-number * (3 if is_short else 1) // 10)
