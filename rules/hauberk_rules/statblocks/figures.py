"""Armor class, THAC0 and size."""

import re
from typing import get_args

from hauberk_rules import limits
from hauberk_rules.data.monsters import Size
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import either
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import clean, masked, quote

_SIZES: dict[str, Size] = {
    **{word: size for size in get_args(Size) for word in (size, size[0])},
    **dict.fromkeys(("man", "mansized", "human", "med"), "medium"),
    "gigantic": "gargantuan",
}
_TWO_SIZES = re.compile(r"\w+(?: ?[-/,] ?| to | or )(?:[TSMLHG]\b|(?i:small|medium|large|huge))")  # "M-L"
_FIRST_NUMBER = re.compile(
    r"""( (?: [^\d(+-] | \([^\d)]{0,20}\) ){0,30} )      # words before it: head
    ( (?:-|^\+)? \ ?\d{1,6} ) (?! [\d.]?\d | d\d )     # 7, but not 7.5 or 7d4
    (?: \ ?\[ ([+-]?\d\d?) \] )?                       # [12]
    (.*)""",
    re.VERBOSE,
)
_BASIC_SAVE = re.compile(r"(?i)[FCMT]|NM|Normal|N/A")  # "Fighter 2", as Basic Fantasy prints saves
_SCANNED = re.compile(r"^-?(?:[Il][\dO]|\d[IlO])\b")  # letters for digits
_ARMOR = {"leather": 8, "studded": 7, "ring": 7, "scale": 6, "chain": 5, "splint": 4, "banded": 4, "plate": 3}


def read_size(text: str) -> Size:
    """Read `M`, `large`, `Man-sized` or `L (10' long)`."""
    if found := _first_size(clean(text)):
        return found
    raise Refusal(f"Size is {either(get_args(Size))}, or its first letter, not {quote(text)}.")


def size(sheet: Sheet) -> Size:
    text = sheet.get("SZ")
    found = _first_size(text)
    if text and (not found or _TWO_SIZES.match(text)):
        sheet.doubt("SZ", f"read as {found or 'medium'}")
    elif not text.isalpha():
        sheet.keep("SZ")
    return found or "medium"


def _first_size(text: str) -> Size | None:
    return _SIZES.get(re.split("[^a-z]", text.lower())[0])


def armor_class(sheet: Sheet) -> int | None:
    if not sheet.get("AC"):
        sheet.assume("no AC, so unarmored")
        return None
    if (ac := _first_number(sheet, "AC")) is None:
        return _armor_in_words(sheet)
    if 10 < ac < 30 and _BASIC_SAVE.match(sheet.get("SV")):
        sheet.note(f"AC {ac} ascending")
        return 20 - ac
    if ac > 10:
        raise Refusal(f"AC {ac} looks like ascending armor class. Give the descending one: AC {19 - ac}.")
    return within("AC", ac, limits.ARMOR_CLASS)


def _armor_in_words(sheet: Sheet) -> int | None:
    words = re.findall("[a-z]+", sheet.get("AC").lower().replace("mail", ""))
    worn = [_ARMOR[word] for word in words if word in _ARMOR]
    ac = worn[0] - ("shield" in words) if worn else None
    sheet.doubt("AC", f"read as {ac or 'unarmored'}")
    return ac


def thac0(sheet: Sheet) -> int | None:
    if (number := _first_number(sheet, "THAC0")) is not None:
        return within("THAC0", number, (-20, 30))
    if sheet.get("THAC0").lower() not in ("", "nil", "n/a", "-"):
        sheet.doubt("THAC0", "only a note")
    return None


def _first_number(sheet: Sheet, key: str) -> int | None:
    printed = sheet.get(key)
    text = _SCANNED.sub(lambda scan: scan[0].translate(str.maketrans("IlO", "110")), printed)
    if not (match := _FIRST_NUMBER.fullmatch(text)):
        return None
    before, first, other, after = match.groups("")
    number = int(first.replace(" ", ""))
    if key == "AC" and other and number > 10:  # "12 [7]", with the ascending one first
        number = int(other)
    # A figure in brackets is an exception to the first. One outside them is its equal.
    if text != printed or re.match(r"[^\W\d]|[^A-Z]*\d", masked(after)) or before:
        sheet.doubt(key, f"read as {number}")
    elif after:
        sheet.keep(key)
    return number
