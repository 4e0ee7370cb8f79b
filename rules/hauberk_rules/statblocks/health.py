"""Hit dice and hit points."""

import re

from hauberk_rules import limits
from hauberk_rules.data.monsters import HitDice
from hauberk_rules.errors import Refusal, within
from hauberk_rules.statblocks.ranges import HP, ROLL, hyphenated, plain_dice, plain_roll
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import quote

_FLAGS = re.IGNORECASE | re.VERBOSE

# What a hit dice field may hold.
_POINTS_INSIDE = re.compile(
    rf"""[ (\[] {HP} :?\ ? (\d[^][()]*) [)\]]?                 # 2 (hp 9)
    | [(\[] (\d[\d, /d+-]{{0,200}}) {HP} (?:\ each)? [)\]]  # 2 (9hp)""",
    re.VERBOSE,
)
_POINTS_ALONE = re.compile(rf"({ROLL}|\d+) ?{HP}", re.IGNORECASE)  # "1-4 hp"
_FRACTION = re.compile(r"1/[2-8]\b|0\.(?:5|25|125)\b")
_HIT_DICE = re.compile(
    rf"""(?P<dice>\d{{1,4}}) (?P<sides>d\d\d?)?           # 3, or 2d10
    (?: \ ?\(? (?:\+|plus) \ ? (?P<extra>{ROLL})       # (+1d4
      | (?P<bonus> \ ?[+-]\ ?\d{{1,4}} ) )?            # or +1
    (?:\ ?{HP})? (?!\w) \)?                            # hp)
    (?: \ ?\(\+\d\d?\) )?                              # Basic Fantasy's attack bonus""",
    _FLAGS,
)
_FEW = re.compile(r"(?:1d)?[1-4]")  # no more than half a hit die gives

_ONE = r"\d{1,6}(?:\ ?x\ ?\d{1,4}|\ ?\(x\ ?\d{1,3}\))?(?![\d%]|d\d)"  # "5", "3x5" or "5 (x3)"
_HIT_POINTS = re.compile(
    rf"""(?: (?P<roll> {ROLL} (?:\ ?\+\ ?{ROLL}){{0,2}} ) (?!-\d)           # 2d8+1d4
      | (?P<list> {_ONE} (?: (?:,?\ and\ |,\ ?|\ ?[/&]\ ?|\ ) {_ONE} )* ) )  # 7, 5 and 3
    (?:\ ?{HP})? (?: \ \(? (?:each|ea|apiece|respectively)\b \)? )?""",
    _FLAGS,
)


def health(sheet: Sheet, count: str | None) -> tuple[str | None, list[str]]:
    """Read the hit dice, and the hit points: none, one figure for all, or one for each monster."""
    text = hyphenated(sheet.get("HD"))
    if inside := _POINTS_INSIDE.search(text):
        sheet.values.setdefault("hp", (inside[1] or inside[2]).strip())
        text = text.replace(inside[0], "").strip()
    if alone := _POINTS_ALONE.match(text):
        sheet.values.setdefault("hp", alone[1])
    points = _hit_points(sheet, count)
    match = alone or _FRACTION.match(text) or _HIT_DICE.match(text)
    if not match:
        if re.search(r"\d", text) and not points:
            raise Refusal(f"HD {quote(text)} is not like 3, 3+1, 1-1 or 1/2. Fix it, or add hp.")
        if text:
            sheet.doubt("HD", "only a note")
        if not points:
            sheet.assume("no HD or hp, so 1d8 hit points")
        return None, points
    sheet.leave("HD", text[match.end() :])
    if alone:
        return "1/2" if _FEW.fullmatch(plain_dice(alone[1])) else None, points
    if match.re is _FRACTION:
        return str(HitDice.read(match[0])), points
    hd, dice = _hit_dice(match)
    usual = HitDice.read(hd)
    if points and points[0].isdigit() and int(points[0]) < usual.dice + min(0, usual.bonus):
        sheet.doubt("HD", f"kept, though it cannot give as few as {points[0]} hp")  # a scan's 12 for 1/2
    return hd, points or ([] if dice == usual.hit_points else [dice])


def _hit_dice(match: re.Match[str]) -> tuple[str, str]:
    """Give the hit dice that it fights with, and the dice for its hit points."""
    dice, bonus = int(match["dice"]), int((match["bonus"] or "0").replace(" ", ""))
    if dice == 0:  # a normal man
        return "1/2", "1d4"
    roll = plain_dice(f"{dice}{match['sides'] or 'd8'}{bonus:+}")
    hd = "1/2" if _FEW.fullmatch(roll) else f"{dice}{bonus:+}".removesuffix("+0")
    return hd, f"{roll}+{plain_dice(match['extra'])}" if match["extra"] else roll


def _hit_points(sheet: Sheet, count: str | None) -> list[str]:
    text = re.sub(r"^(\d),(\d{3})$", r"\1\2", sheet.get("hp"))  # "1,200" is no list
    text = re.sub(r"(?<=\d) ?(?:at|@) ?(?=\d)", "x", text)  # "2 at 7"
    if not (match := _HIT_POINTS.match(text)):
        if re.search(r"\d", text):
            raise Refusal(f"hp {quote(text)} is not like 7, 2d8 or a list such as 7, 5, 3. Fix it.")
        sheet.leave("hp", text)
        return []
    sheet.leave("hp", text[match.end() :])
    if match["roll"]:
        return [plain_roll(match["roll"])]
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
