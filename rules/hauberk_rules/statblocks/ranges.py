"""Dice as they are printed: `2d4`, `d6+1`, or the range `2-8`."""

import re

from hauberk_rules.dice.parser import dice_for
from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks.memo import remembered

# These are built into verbose patterns, so they hold no bare space.
DICE = r"(?<!\d)(?:\d{0,3}d\d{1,3}|\d{1,3}\s?-\s?\d{1,3}(?!d\d))(?!\d)"  # 2d4 or 2-8
_RIDER_WORD = r"\s(?!or\b|each\b|[Ss]tr|due\b)[a-z]{2}"  # "1d6 + 1 level" has no bonus, but "+ 1 each" is one
_NOT_FLAT = r"[\d%]|d\d|-\d|/r"  # nor has "1d6 + 1d4" or "1d6+1/round"
_BONUS = rf"\s?[+-](?:\d{{1,3}}|\s\d{{1,3}}(?!{_RIDER_WORD}))(?!{_NOT_FLAT})"
ROLL = rf"{DICE}(?:{_BONUS})?"  # 2d4+1
DURATION = rf"({ROLL}|\b[1-9]\d?)\s(?:melee\s)?r(?:ou)?n?ds?\b"  # 1d6+2 rounds
ROUND = (  # /round, or each combat round
    r"(?:\s?/\s?|\s(?:per|a|every|(?:at\sthe\sstart\sof\s|immediately\sand\son\s)?each)\s)"
    r"(?:(?:combat|melee|subsequent)\s)?r(?:ou)?n?d\b"
)
HP = r"(?i:hps?|hit\spoints?)\b"

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {w: str(n) for n, w in enumerate(f"{_WORDS} seventeen eighteen nineteen twenty".split(), 1)}

_PARTS = re.compile(r"(\d*)([d-]?)(\d*)([+-]\d+)?")


@remembered
def hyphenated(text: str) -> str:
    """Write `2 to 8` as `2-8`."""
    return re.sub(r"(?<=\d) to (?=\d)", "-", text)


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


@remembered
def plain_dice(text: str) -> str:
    """Write dice, a range or a number, with any bonus, as `2d4+1` or `3`."""
    match = _PARTS.fullmatch(text.lower().replace(" ", ""))
    assert match, "callers match ROLL first"
    first, second, bonus = int(match[1] or 1), int(match[3] or 0), int(match[4] or 0)
    if not match[2] or (match[2] == "-" and first == second):
        return str(max(0, first + bonus))
    if not (first and second if match[2] == "d" else first < second):
        raise Refusal(f"“{text}” cannot be rolled. Write dice like 2d4, or a range like 2-8.")
    if match[2] == "-":
        return dice_for(first, second, bonus)
    return f"{first}d{second}{bonus:+}".removesuffix("+0")
