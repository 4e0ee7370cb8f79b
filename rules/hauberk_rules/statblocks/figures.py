"""Armor class, THAC0, size, hit dice and hit points."""

import re
from typing import get_args

from hauberk_rules import limits
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import either
from hauberk_rules.statblocks.ranges import BONUS, DICE, plain_dice
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import clean, quote
from hauberk_rules.tables.monsters import HitDice, Size

_SIZES: dict[str, Size] = {
    **{word: size for size in get_args(Size) for word in (size, size[0])},
    **dict.fromkeys(("man", "mansized", "human", "med"), "medium"),
}
_TWO_SIZES = re.compile(r"\w+(?: ?[-/,] ?| to | or )(?:[TSMLHG]\b|(?i:small|medium|large|huge))")
_WORDS = r"(?:[^\d(-]|\([^\d)]{0,20}\)){0,30}"  # a number in brackets is never the first
_FIRST = re.compile(rf"({_WORDS})(-? ?\d{{1,6}})(?![\d.]?\d|[A-Za-z])(?: ?\[[+-]?\d+\])?(.*)")
_ROLL = rf"{DICE}(?:{BONUS})?"
_HP = r"(?i:hps?|hit points?)\b"

# What a hit dice field may hold.
_POINTS_INSIDE = re.compile(rf"[(\[](?:{_HP}:? ?(\d[^][()]*)|(\d[\d, /d+-]{{0,200}}){_HP}(?: each)?)[)\]]")
_POINTS_ALONE = re.compile(rf"({_ROLL}|\d+) ?{_HP}(?! \d)", re.IGNORECASE)  # "1-4 hp"
_FRACTION = re.compile(r"1/([248])\b")
_CHOICE = re.compile(r"(\d\d?)(?:\+\d)?(?: to | or |, ?|/| )(\d\d?)(?![\w/])")  # "4 or 6"
_HIT_DICE = re.compile(  # "F4", "2d10", "4+1d4" or "3+1"
    r"(?P<level>[A-Z]{1,7}:? ?)?(?P<dice>\d{1,4})(?P<sides>d\d\d?)?"
    rf"(?: ?\+ ?(?P<extra>{DICE})|(?P<bonus> ?[+-] ?\d{{1,4}}))?(?: ?{_HP}(?! \d))?(?!\w)",
    re.IGNORECASE,
)
_FEW = re.compile(r"(?:1[-d])?[1-4]")  # no more than half a hit die gives

_ONE = r"\d{1,6}(?: ?x ?\d{1,4}| ?\(x ?\d{1,3}\))?(?![\d%]|d\d)"  # "5", "3x5" or "5 (x3)"
_HIT_POINTS = re.compile(
    rf"(?:(?P<roll>{_ROLL})(?!-\d)|(?P<list>{_ONE}(?:(?:,? and |, ?| ?[/&] ?| ){_ONE})*))(?: ?{_HP})?"
    r"(?: \(?(?:each|ea|apiece|respectively)\b\)?)?",
    re.IGNORECASE,
)


def read_size(text: str) -> Size:
    """Read `M`, `large`, `Man-sized` or `L (10' long)`."""
    if found := _SIZES.get(re.split("[^a-z]", clean(text).lower())[0]):
        return found
    raise Refusal(f"Size is {either(get_args(Size))}, or its first letter, not {quote(text)}.")


def size(sheet: Sheet) -> Size:
    text = sheet.get("SZ")
    found = _SIZES.get(re.split("[^a-z]", text.lower())[0])
    if not text:
        sheet.assume("no size, so medium")
    elif not found or _TWO_SIZES.match(text):
        sheet.doubt("SZ", f"read as {found or 'medium'}")
    elif not text.isalpha():
        sheet.keep("SZ")
    return found or "medium"


def armor_class(sheet: Sheet) -> int | None:
    ac = _first_number(sheet, "AC")
    if ac is None:
        sheet.assume("no AC, so unarmored")
    elif 10 < ac < 30 and re.search(r"(?i)\b(?:save as|sv) (?:[FCMT]|NM|Normal)", sheet.notes):
        sheet.doubt("AC", f"ascending, as in Basic Fantasy, so AC {(ac := 20 - ac)}")
    elif ac > 10:
        raise Refusal(f"AC {ac} looks like ascending armor class. Give the descending one: AC {19 - ac}.")
    return ac if ac is None else within("AC", ac, (limits.MODIFIER[0], 10))


def thac0(sheet: Sheet, hd: str | None) -> int | None:
    number = _first_number(sheet, "THAC0") if re.search(r"\d", sheet.get("THAC0")) else None
    if number is not None:
        return within("THAC0", number, (-20, 30))
    sheet.leave("THAC0", sheet.get("THAC0"))
    sheet.assume(f"THAC0 {HitDice.read(hd).thac0}, from its hit dice" if hd else "no HD, so THAC0 20")
    return None


def _first_number(sheet: Sheet, key: str) -> int | None:
    if not (text := sheet.get(key)):
        return None
    if not (match := _FIRST.fullmatch(text)):
        raise Refusal(f"{key} {quote(text)} is not a number. Give one.")
    number = int(match[2].replace(" ", ""))
    if re.search(r"(?<![a-z] \+)\d", match[3], re.IGNORECASE):
        sheet.doubt(key, f"read as {number}")
    elif match[1] or match[3]:
        sheet.keep(key)
    return number


def health(sheet: Sheet, count: str | None) -> tuple[str | None, list[str]]:
    """Read the hit dice, and the hit points: none, one figure for all, or one for each monster."""
    text = sheet.get("HD")
    if inside := _POINTS_INSIDE.search(text):
        sheet.values.setdefault("hp", (inside[1] or inside[2]).strip())
        text = text.replace(inside[0], "").strip()
    if alone := _POINTS_ALONE.match(text):
        sheet.values.setdefault("hp", alone[1])
    points = _hit_points(sheet, count)
    match = alone or _FRACTION.match(text) or _CHOICE.match(text) or _HIT_DICE.match(text)
    if not match:
        if text and not points:
            raise Refusal(f"HD {quote(text)} is not like 3, 3+1, 1-1 or 1/2. Fix it, or add hp.")
        if text:
            sheet.doubt("HD", "only a note")
        elif not points:
            sheet.assume("no HD or hp, so 1d8 hit points")
        return None, points
    sheet.leave("HD", text[match.end() :])
    if alone:
        return "1/2" if _FEW.fullmatch(alone[1]) else None, points
    if match.re is _FRACTION:
        return "1/2", points or {"2": [], "4": ["1d2"], "8": ["1"]}[match[1]]
    known = int(points[0]) if points and points[0].isdigit() else 0
    if match.re is _CHOICE:
        return _chosen(sheet, int(match[1]), int(match[2]), known), points
    dice, bonus = int(match["dice"]), int((match["bonus"] or "0").replace(" ", ""))
    if -bonus > dice and not match["sides"]:
        return _chosen(sheet, dice, -bonus, known), points
    if dice == 0:  # a normal man
        sheet.doubt("HD", "read as 1/2")
        return "1/2", points
    if match["level"]:
        sheet.doubt("HD", f"a level, read as {dice} hit dice")
    hd, sides = f"{dice}{bonus:+}".removesuffix("+0"), (match["sides"] or "d8").lower()
    HitDice.read(hd)  # for its limits
    if 0 < known < dice + min(0, bonus):  # a scan's 12 for 1/2
        sheet.doubt("HD", f"kept, though it cannot give as few as {known} hp")
    if not points and (match["extra"] or sides != "d8"):
        extra = f"+{plain_dice(match['extra'])}" if match["extra"] else ""
        points = [plain_dice(f"{dice}{sides}{bonus:+}") + extra]
    return "1/2" if _FEW.fullmatch(hd + sides) else hd, points


def _chosen(sheet: Sheet, least: int, most: int, points: int) -> str:
    """Pick from a range of hit dice by the hit points."""
    if not points:
        raise Refusal(f"HD {quote(sheet.get('HD'))} is a range to choose from. Give one number, or add hp.")
    dice = within("Hit dice", min(max(least, round(points / 4.5), 1), most), (1, 99))
    sheet.doubt("HD", f"read as {dice}, going by its hit points")
    return str(dice)


def _hit_points(sheet: Sheet, count: str | None) -> list[str]:
    text = re.sub(r"(?<=\d) ?(?:at|@) ?(?=\d)", "x", re.sub(r"^(\d),(\d{3})$", r"\1\2", sheet.get("hp")))
    if not (match := _HIT_POINTS.match(text)):
        if re.search(r"\d", text):
            raise Refusal(f"hp {quote(text)} is not like 7, 2d8 or a list such as 7, 5, 3. Fix it.")
        sheet.leave("hp", text)
        return []
    sheet.leave("hp", text[match.end() :])
    if match["roll"]:
        return [plain_dice(match["roll"])]
    groups = re.findall(r"(\d+)(?: ?(\(?)x ?(\d+))?", match["list"].lower())
    # "5 (x3)" is three of 5. So is "3x5", unless only five of 3 would agree with the count.
    pairs = [(int(a), int(b)) if b and not bracket else (int(b or 1), int(a)) for a, bracket, b in groups]
    swapped = [(int(b or 1), int(a)) for a, _, b in groups]
    if str(sum(n for n, _ in pairs)) != count == str(sum(n for n, _ in swapped)):
        pairs = swapped
    total = within("The number of monsters", sum(n for n, _ in pairs), (1, limits.COMBATANTS))
    if count is None and (pairs != swapped or "/" in match["list"]):
        sheet.doubt("hp", f"read as {total} monsters")
    return [str(within("hp", points, limits.HIT_POINTS)) for n, points in pairs for _ in range(n)]
