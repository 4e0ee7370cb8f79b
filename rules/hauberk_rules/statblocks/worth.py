"""Morale, in whichever game's dice it is printed, and experience."""

import re
from functools import cache
from statistics import fmean

from hauberk_rules import limits
from hauberk_rules.data.monsters import MORALE, HitDice, Monster, chance_to_hold, nearest_rating
from hauberk_rules.statblocks.sheet import Sheet

_BANDS = {
    "unreliable": 3, "unsteady": 6, "average": 9, "steady": 11, "elite": 13, "champion": 15, "fanatic": 17,
    "fearless": 19,
}  # fmt: skip
_RATING = re.compile(
    rf"""(?: (?P<band>{"|".join(_BANDS)}|very\ steady)\w* \ ? )?
    (?: \(? (?P<least>\d{{1,3}}) (?![\dd]) (?:\ ?-\ ?(?P<most>\d\d?)\b)? \ ?(?P<percent>%)? \)? )?
    (?P<ours>\ ?\(2d10\))?""",
    re.VERBOSE,
)
_NEVER = re.compile(r"never(?: checks| flees)?|.*fights? to the death\)?")
# What only the B/X family prints: saves as a class or in a row, moves in feet, a second AC, three alignments.
_BASIC = re.compile(
    r"""\b(?i:sv|saves?|save\ as|saving\ throws?)
    \ (?: [FCMTDEH]U?\ ?\d | NM | NH | Normal | Fighter | Cleric | Magic | Thief | Dwarf | Elf | Half )
    | \d0['’]\ ?\(\d+['’]\) | \b(?:AL|Alignment)\ (?:[LC]|Lawful|Chaotic|Law|Chaos)\b(?![ /][A-Za-z]{4})
    | (?:AC|Class)\ -?\d\ ?\[\d\d\]""",
    re.VERBOSE,
)
_ADVANCED = ("THAC0", "SZ", "MR", "SA", "SD", "Frequency")
_NUMBER = r"\d{1,3}(?:[,. ]\d{3}\b){1,2}|\d{1,8}"
_EXPERIENCE = re.compile(
    rf"""(?: (?:[IVX]+|\d\d?(?=\ ?/\ ?\d)) \ ?/\ ? )?             # the level in VI/525
    ({_NUMBER}) (?!\d) (?: \ ?\+\ ?(\d{{1,3}}) (?:\ ?/\ ?|\ per\ ) (?:hp|hit\ point) )? (?:\ each|\ xp)?""",
    re.VERBOSE | re.IGNORECASE,
)


def is_basic(sheet: Sheet) -> bool:
    """Whether the block is of the B/X family."""
    return bool(_BASIC.search(sheet.text))


def morale(sheet: Sheet) -> int | None:
    """A rating on 2d10."""
    text = sheet.get("ML").lower()
    if _NEVER.fullmatch(text):
        sheet.applied("ML")
        return MORALE[1]
    match = _RATING.match(text)
    if not (match and match[0].strip()):
        return None
    figure = int(match["least"] or _BANDS.get(match["band"], _BANDS["elite"]))
    figure = (figure + max(int(match["most"] or 0), figure)) // 2
    if match["percent"] or figure > MORALE[1]:
        figure = _from_percent(figure)
    elif figure < MORALE[0]:
        return None
    elif figure <= 12 and not (match["band"] or match["most"] or match["ours"]):
        if is_basic(sheet) or "2d6" in text:
            figure = _from_2d6(figure)
        elif not any(map(sheet.get, _ADVANCED)):
            sheet.assume(f"ML {figure} is read as on 2d10; on 2d6 it would be morale {_from_2d6(figure)}")
    if match.end() == len(text):
        sheet.applied("ML")
    return figure


@cache
def _from_percent(percent: int) -> int:
    return nearest_rating(percent / 100)


@cache
def _from_2d6(rating: int) -> int:
    return nearest_rating(chance_to_hold(rating, sides=6))


def experience(sheet: Sheet, monster: Monster, listed: tuple[int, ...]) -> int | None:
    text = sheet.get("XP")
    if not (match := _EXPERIENCE.match(text)):
        return None
    xp = int(re.sub(r"\D", "", match[1])) + int(match[2] or 0) * _hit_points(monster, listed)
    if xp > limits.EXPERIENCE[1]:
        return None
    if match.end() == len(text) and not re.match(r"\d+ ?/", text):  # which may be two monsters' figures
        sheet.applied("XP")
    return xp


def _hit_points(monster: Monster, listed: tuple[int, ...]) -> int:
    """As printed, or else about the average."""
    if listed or (monster.hp or "").isdecimal():
        return round(fmean(listed or [int(monster.hp or 0)]))
    dice = HitDice.read(monster.hd or "1")
    return max(round(dice.dice * 4.5) + dice.bonus, 1)
