"""A block's AC, THAC0, size, morale and XP."""

import re
from functools import cache
from statistics import fmean
from typing import get_args

from hauberk_rules import limits
from hauberk_rules.data.monsters import (
    MORALE,
    HitDice,
    Monster,
    Size,
    chance_to_hold,
    nearest_rating,
)
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import either
from hauberk_rules.statblocks.cleaning import clean
from hauberk_rules.statblocks.fields import Fields
from hauberk_rules.statblocks.text import masked, quote

# AC and THAC0

_FIRST_NUMBER = re.compile(
    r"""( (?: [^\d(+-] | \([^\d)]{0,20}\) ){0,30} )      # words before it: head
    ( (?:-|^\+)? \ ?\d{1,6} ) (?! [\d.]?\d | d\d )     # 7, but not 7.5 or 7d4
    (?: \ ?\[ ([+-]?\d\d?) \] )?                       # [12]
    (.*)""",
    re.VERBOSE,
)
_BASIC_FANTASY = re.compile(r"(?i)\b(?:sv|save(?: as)?) (?:[FCMT]|NM|Normal|N/A)|#At \d.*, Dam .*, Mv ")
_CONDITION = re.compile(r"\b(?:when|while|if)\b[^;]*")
_FIGHTS_AS = re.compile(r"(?i)(?:attack|fight)s? as (?:an? )?([1-9]\d?)[ -]?HD(?: monsters?| creatures?)?")
_SCANNED = re.compile(r"^-?(?:[Il][\dOS]|\d[IlOS]|S)\b")  # letters for digits
_ARMOR = {"leather": 8, "studded": 7, "ring": 7, "scale": 6, "chain": 5, "splint": 4, "banded": 4, "plate": 3}


def armor_class(fields: Fields, *, pasted: bool) -> int | None:
    if not fields.get("AC") and (ascending := re.match(r"\d\d?\b", fields.get("AAC"))):
        return within("AC", 19 - int(ascending[0]), limits.ARMOR_CLASS)
    if not fields.get("AC"):
        fields.assume("no AC, so unarmored")
        return None
    if (ac := _first_number(fields, "AC")) is None:
        return _armor_in_words(fields)
    other = re.match(r"\d\d \((?:descending )?(-?\d)\)", fields.get("AC"))
    if other and ac > 10 and ac + int(other[1]) in (19, 20):
        return int(other[1])
    if 10 < ac < 30 and _BASIC_FANTASY.search(fields.text):
        fields.note(f"AC {ac} ascending")
        return 20 - ac
    if 10 < ac < 30 and pasted:
        fields.assume(f"AC {ac} is read as ascending, which is AC {19 - ac}")
        return 19 - ac
    if ac > 10:
        raise Refusal(f"AC {ac} looks like ascending armor class. Give the descending one: AC {19 - ac}.")
    return within("AC", ac, limits.ARMOR_CLASS)


def thac0(fields: Fields) -> int | None:
    if (number := _first_number(fields, "THAC0")) is not None:
        return within("THAC0", number, (-20, 30))
    remarks = *fields.unlabelled, *re.split("[;,] ", _CONDITION.sub("", fields.get("SA")))
    if larger := next(filter(None, map(_FIGHTS_AS.fullmatch, remarks)), None):
        return HitDice.read(larger[1]).thac0
    if fields.get("THAC0").lower() not in ("", "nil", "n/a", "-"):
        fields.doubt("THAC0", "only a note")
    return None


def _armor_in_words(fields: Fields) -> int | None:
    words = re.findall("[a-z]+", fields.get("AC").lower().replace("mail", ""))
    worn = [_ARMOR[word] for word in words if word in _ARMOR]
    ac = worn[0] - ("shield" in words) if worn else None
    fields.doubt("AC", f"read as {ac or 'unarmored'}")
    return ac


def _first_number(fields: Fields, key: str) -> int | None:
    printed = fields.get(key)
    text = _SCANNED.sub(lambda scan: scan[0].translate(str.maketrans("IlOS", "1105")), printed)
    if text.lower().startswith("n/a") or not (match := _FIRST_NUMBER.fullmatch(text)):
        return None
    before, first, other, after = match.groups("")
    number = int(first.replace(" ", ""))
    if key == "AC" and other and number > 10:  # "12 [7]", with the ascending one first
        number = int(other)
    # A figure in brackets is an exception to the first. One outside them is its equal.
    if text != printed or re.match(r"[^\W\d]|[^A-Z]*\d(?![\d%])|-$", masked(after)) or before:
        fields.doubt(key, f"read as {number}")
    elif after:
        fields.keep(key)
    return number


# Size

_SIZES: dict[str, Size] = {
    **{word: size for size in get_args(Size) for word in (size, size[0])},
    **dict.fromkeys(("man", "mansized", "human", "med"), "medium"),
    "gigantic": "gargantuan",
}
_TWO_SIZES = re.compile(r"\w+(?: ?[-/,] ?| to | or )(?:[TSMLHG]\b|(?i:small|medium|large|huge))")  # "M-L"


def read_size(text: str) -> Size:
    """Read `M`, `large`, `Man-sized` or `L (10' long)`."""
    if found := _first_size(clean(text)):
        return found
    raise Refusal(f"Size is {either(get_args(Size))}, or its first letter, not {quote(text)}.")


def size(fields: Fields) -> Size:
    text = fields.get("SZ")
    found = _first_size(text)
    if text and (not found or _TWO_SIZES.match(text)):
        fields.doubt("SZ", f"read as {found or 'medium'}")
    elif not text.isalpha():
        fields.keep("SZ")
    return found or "medium"


def _first_size(text: str) -> Size | None:
    return _SIZES.get(re.split("[^a-z]", text.lower())[0])


# Morale, in whichever game's dice it is printed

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
    | (?:AC|Class)\ (?: -?\d\ ?\[\d\d\] | 1[1-9]\b )""",
    re.VERBOSE,
)
_ADVANCED = ("THAC0", "SZ", "MR", "SA", "SD", "Frequency")


def morale(fields: Fields, *, pasted: bool) -> int | None:
    """A rating on 2d10."""
    text = fields.get("ML").lower()
    if _NEVER.fullmatch(text):
        fields.applied("ML")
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
        if is_basic(fields) or "2d6" in text:
            figure = _from_2d6(figure)
        elif pasted and not any(map(fields.get, _ADVANCED)):  # the 2nd edition's blocks all have a THAC0
            fields.assume(f"ML {figure} is read as on 2d6; to keep it, write ML {figure} (2d10)")
            figure = _from_2d6(figure)
        elif not any(map(fields.get, _ADVANCED)):
            fields.assume(f"ML {figure} is read as on 2d10; on 2d6 it would be morale {_from_2d6(figure)}")
    if match.end() == len(text):
        fields.applied("ML")
    return figure


def is_basic(fields: Fields) -> bool:
    """Whether the block is of the B/X family."""
    return bool(_BASIC.search(fields.text))


@cache
def _from_percent(percent: int) -> int:
    return nearest_rating(percent / 100)


@cache
def _from_2d6(rating: int) -> int:
    return nearest_rating(chance_to_hold(rating, sides=6))


# Experience

_NUMBER = r"\d{1,3}(?:[,. ]\d{3}\b){1,2}|\d{1,8}"
_FOR_SO_MANY = re.compile(rf"({_NUMBER})(?: \(x(\d{{1,4}})\))?")  # one item of "21, 19 (x3)"
_EXPERIENCE = re.compile(
    rf"""(?: (?:[IVXAB]+|\d\d?(?=\ ?/\ ?\d)) \ ?/\ ? )?             # the level in VI/525
    ({_NUMBER}) (?!\d) (?: \ ?\+\ ?(\d{{1,3}}) (?:\ ?/\ ?|\ per\ ) (?:hp|hit\ point) )?
    (?:\ (?:each|ea|xp))?""",
    re.VERBOSE | re.IGNORECASE,
)


def experience(fields: Fields, monster: Monster, listed: tuple[int, ...]) -> int | None:
    text = fields.get("XP")
    if not (match := _EXPERIENCE.match(text)):
        return None
    xp = int(re.sub(r"\D", "", match[1])) + int(match[2] or 0) * _usual_hit_points(monster, listed)
    if xp > limits.EXPERIENCE[1]:
        return None
    each = [(int(re.sub(r"\D", "", it)), int(times or 1)) for it, times in _FOR_SO_MANY.findall(text)]
    if (
        each[1:]
        and sum(times for _, times in each) == len(listed)
        and not _FOR_SO_MANY.sub("", text).strip(", ")
    ):
        xp = round(fmean(*zip(*each, strict=True)))  # so that they come to the same sum
        fields.applied("XP")
    elif match.end() == len(text) and not re.match(r"\d{3,} ?/", text):  # which may be two monsters' figures
        fields.applied("XP")
    elif re.match(r" ?[,/] ?\d", text[match.end() :]):
        fields.assume(f"XP {quote(text)}: each is worth {xp:,}")
    return xp


def _usual_hit_points(monster: Monster, listed: tuple[int, ...]) -> int:
    """As printed, or else about the average."""
    if listed or (monster.hp or "").isdecimal():
        return round(fmean(listed or [int(monster.hp or 0)]))
    dice = HitDice.read(monster.hd or "1")
    return max(round(dice.dice * 4.5) + dice.bonus, 1)
