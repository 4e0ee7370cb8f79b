"""A block's hit dice and hit points, and the class and level that may stand for them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.data import classes
from hauberk_rules.data.monsters import (
    HitDice,
)
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import either
from hauberk_rules.statblocks.classes import find_class
from hauberk_rules.statblocks.fields import Fields
from hauberk_rules.statblocks.labels import VITAL
from hauberk_rules.statblocks.mentions import is_plural
from hauberk_rules.statblocks.text import (
    HP,
    ROLL,
    STOP,
    cache_short,
    hyphenated,
    plain_dice,
    plain_roll,
    quote,
)

_FLAGS = re.IGNORECASE | re.VERBOSE


# Hit dice and hit points

# What a hit dice field may hold.
_POINTS_INSIDE = re.compile(
    rf"""[ (\[] {HP} :?\ ? (\d[^][()]*) [)\]]?                 # 2 (hp 9)
    | [(\[] (\d[\d, /d+-]{{0,200}}) {HP} (?:\ each)? (?:[)\]]|(?=[,;]|\ -))  # 2 (9hp)""",
    re.VERBOSE,
)
_POINTS_ALONE = re.compile(rf"({ROLL}|\d+) ?{HP}", re.IGNORECASE)  # "1-4 hp"
_FRACTION = re.compile(r"1/[2-8]\b|0\.(?:5|25|125)\b")
_HIT_DICE = re.compile(
    rf"""(?P<dice>\d{{1,4}}) (?: (?P<sides>d\d\d?) | d\b )?  # 3, or 2d10
    (?: \ ?\(? (?:\+|plus) \ ? (?P<extra>{ROLL})       # (+1d4
      | (?P<bonus> \ ?[+-]\ ?\d{{1,4}} ) )?            # or +1
    (?:\ ?{HP})? (?!\w) \)?                            # hp)
    (?: \ ?\(\+\d\d?\) )?                              # Basic Fantasy's attack bonus""",
    _FLAGS,
)
_FEW = re.compile(r"(?:1d)?[1-4]")  # no more than half a hit die gives
# "5", "3x5" or "5 (x3)"
_ONE_HP = (
    r"\d{1,6}(?:\ ?x\ ?\d{1,4}|\ ?\(x\ ?\d{1,3}\))?"
    r"(?![\d%]|d\d|\ ?(?:hp\ )?(?:per|attacks?)\b)"  # but not 8 per head
)
_PER_MONSTER = re.compile(  # and not for a part of one
    r" per(?: (?!h[deit]|di?e|level|segment|section|arm|leg|limb|tenta|eye|stalk|vine|branch|f[oe]{2}t)\w+)?$"
)
_SO_MANY_EACH = re.compile(  # "3 each of 6, 5, 4", or "6/5/4 (3 of each)"
    r"(?:(?P<first>\d+) each (?:of|at|with) )?(?P<list>\d+(?:(?:,? and |, ?|/)\d+)+)"
    r"(?(first)| \((?P<last>\d+) (?:of )?each\))"
)
_HIT_POINTS = re.compile(
    rf"""(?: (?P<roll> {ROLL} (?:\ ?\+\ ?{ROLL}){{0,2}} ) (?!-\d)           # 2d8+1d4
      | (?P<list> {_ONE_HP} (?: (?:,?\ and\ |,\ ?|\ ?[/&]\ ?|\ ) {_ONE_HP} )* ) )  # 7, 5 and 3
    (?:\ ?{HP})? (?: \ \(? (?:each|ea|apiece|respectively)\b \)? )?""",
    _FLAGS,
)


def hit_dice_and_points(fields: Fields, count: str | None) -> tuple[str | None, list[str]]:
    """Read the hit dice, and the hit points: none, one figure for all, or one for each monster."""
    text = hyphenated(fields.get("HD"))
    if inside := _POINTS_INSIDE.search(text):
        fields.values.setdefault("hp", (inside[1] or inside[2]).strip())
        text = text.replace(inside[0], "").strip()
    if alone := _POINTS_ALONE.match(text):
        fields.values.setdefault("hp", alone[1])
    points = _hit_points(fields, count)
    match = alone or _FRACTION.match(text) or _HIT_DICE.match(text)
    if not match:
        if re.search(r"\d", text) and not points:
            raise Refusal(f"HD {quote(text)} is not like 3, 3+1, 1-1 or 1/2. Fix it, or add hp.")
        if text:
            fields.doubt("HD", "only a note")
        if not points:
            fields.assume("no HD or hp, so 1d8 hit points")
        return None, points
    fields.leave("HD", text[match.end() :])
    if alone:
        return "1/2" if _FEW.fullmatch(plain_dice(alone[1])) else None, points
    if match.re is _FRACTION:
        return str(HitDice.read(match[0])), points
    hd, dice = _hit_dice(match)
    usual = HitDice.read(hd)
    if points and points[0].isdigit() and int(points[0]) < usual.dice + min(0, usual.bonus):
        fields.doubt("HD", f"kept, though it cannot give as few as {points[0]} hp")  # a scan's 12 for 1/2
    return hd, points or ([] if dice == usual.hit_points else [dice])


def _hit_dice(match: re.Match[str]) -> tuple[str, str]:
    """Give the hit dice that it fights with, and the dice for its hit points."""
    dice, bonus = int(match["dice"]), int((match["bonus"] or "0").replace(" ", ""))
    if dice == 0:  # a normal man
        return "1/2", "1d4"
    roll = plain_dice(f"{dice}{match['sides'] or 'd8'}{bonus:+}")
    hd = "1/2" if _FEW.fullmatch(roll) else f"{dice}{bonus:+}".removesuffix("+0")
    return hd, f"{roll}+{plain_dice(match['extra'])}" if match["extra"] else roll


def _hit_points(fields: Fields, count: str | None) -> list[str]:
    text = re.sub(r"^(\d),(\d{3})$", r"\1\2", fields.get("hp"))  # "1,200" is no list
    text = re.sub(r"(?<=\d) ?(?:at|@) ?(?=\d)", "x", text)  # "2 at 7"
    text = _PER_MONSTER.sub(" each", text)
    text = text.replace(" each (x", " (x")
    if each := _SO_MANY_EACH.fullmatch(text):
        text = ", ".join(
            f"{it} (x{each['first'] or each['last']})" for it in re.findall(r"\d+", each["list"])
        )
    if str(sum(map(int, re.findall(r"\d \((\d{1,3})\)", text)))) == count:  # "9 (2), 7 (3)", of five
        text = re.sub(r"\((?=\d+\))", "(x", text)
    if (plain := re.sub(r" ?\((?:[a-z ]+|\d+)\)(?=, \d)", "", text)) != text:  # "8 (leader), 5"
        fields.keep("hp")
        text = plain
    if not (match := _HIT_POINTS.match(text)):
        if re.search(r"\d", text):
            raise Refusal(f"hp {quote(text)} is not like 7, 2d8 or a list such as 7, 5, 3. Fix it.")
        if text.strip("-"):
            fields.doubt("hp", "only a note")
        return []
    fields.leave("hp", text[match.end() :])
    if match["roll"]:
        return [plain_roll(match["roll"])]
    groups = re.findall(r"(\d+)(?: ?(\(?)x ?(\d+))?", match["list"].lower())
    # "5 (x3)" is three of 5. So is "3x5", unless only five of 3 would agree with the count.
    pairs = [(int(a), int(b)) if b and not bracket else (int(b or 1), int(a)) for a, bracket, b in groups]
    swapped = [(int(b or 1), int(a)) for a, _, b in groups]
    if str(sum(n for n, _ in pairs)) != count == str(sum(n for n, _ in swapped)):
        pairs = swapped
    if count == str(len(pairs) - 1) and re.search(rf"\d {pairs[-1][1]}\. [A-Z]", fields.text):
        fields.doubt("hp", f"{pairs.pop()[1]} is read as the next room's number")
    total = within("The number of monsters", sum(n for n, _ in pairs), (1, limits.COMBATANTS))
    lone = total > 1 and not is_plural(fields.block.heading.name)
    if count is None and (pairs != swapped or "/" in match["list"] or lone):
        fields.doubt("hp", f"read as {total} monsters")
    return [str(within("hp", points, limits.HIT_POINTS)) for n, points in pairs for _ in range(n)]


# A choice of hit dice, narrowed to one

_ONE_HD = r"\d\d?(?:\+\d\d?)?(?![\dd])"  # 4 or 4+1
_HD_CHOICE = re.compile(
    rf"""(?!1/[2-8]\b) (?P<least>{_ONE_HD}) (?:
        (?: \ ?-\ ? | \ to\  ) (?P<most>{_ONE_HD})        # 4-7
      | (?: (?: ,?\ or\  | ,\ ? | / | \  ) {_ONE_HD} )+  # 8, 12, or 16
      | (?P<open> \ or\ (?:more|higher) | \+$ )       # 12 or more
    ) (?!\ ?{HP})                                     # but not 1-4 hp""",
    re.VERBOSE,
)
_FOR_SOME = re.compile(
    r"""(?<![^)]) ([^()]+)                            # 15
    \( (\d\d?) (?:\+\d+)?                             # (5
    (?: (?:-|\ to\ |\ or\ ) (\d\d?) (?:\+\d+)? )?     # -6
    \ ? (?:HD|(?i:hit\ dic?e)) \)                     # HD)""",
    re.VERBOSE,
)
_VARYING = ("THAC0", "XP", "AC", "#AT", "Dmg")
_MOST_HD = 99


def choose_hit_dice(fields: Fields, wanted: str | None, advice: str = "") -> bool:
    """Leave one number of hit dice, and the figures that go with it. Say whether there was a choice."""
    if not (choices := _offered(fields)):
        return False
    hd = _chosen(fields, choices, wanted, advice)
    fields.keep("HD")
    for key in filter(fields.get, _VARYING):
        figure = _figure_for(fields, key, choices, hd)
        if figure is None and key in ("THAC0", "XP") and wanted and hd != choices[0]:
            figure = ""  # a lone figure is the weakest's
        if figure is not None:
            fields.keep(key)
            fields.values[key] = figure
    fields.values["HD"] = hd
    return True


def _offered(fields: Fields) -> list[str]:
    """List the hit dice of `4-7`, `8, 12, or 16` or `12 or more`. There are none in `3` or `1-1`."""
    if not (match := _HD_CHOICE.match(fields.get("HD"))):
        return []
    if not (match["most"] or match["open"]):
        return sorted(re.findall(_ONE_HD, match[0]), key=_whole_dice)
    least, last = match["least"], match["most"] or str(_MOST_HD)
    if _whole_dice(last) <= _whole_dice(least):
        return []
    plus, alike = least.partition("+")[2], all(re.fullmatch(r"(\d+)\+\1", end) for end in (least, last))
    between = range(_whole_dice(least) + 1, _whole_dice(last))
    return [least, *(f"{dice}+{dice if alike else plus}".rstrip("+") for dice in between), last]


def _chosen(fields: Fields, choices: list[str], wanted: str | None, advice: str) -> str:
    if wanted:
        for hd in choices:
            if wanted in (hd, str(_whole_dice(hd))):
                return hd
        some = either(choices) if len(choices) < 5 else f"from {choices[0]} to {choices[-1]}"
        raise Refusal(f"HD {quote(fields.get('HD'))} does not offer {quote(wanted)}. Choose {some}.")
    if known := re.match(r"\d{1,4}(?![\dd-])", fields.get("hp")):
        hd = min(choices, key=lambda hd: abs(_whole_dice(hd) * 4.5 - int(known[0])))
        fields.doubt("HD", f"read as {hd}, going by its hit points")
        return hd
    fields.doubt("HD", f"read as {choices[0]}{advice}")
    return choices[0]


def _figure_for(fields: Fields, key: str, choices: list[str], hd: str) -> str | None:
    """Pick from `17 (4 HD), 15 (5-6 HD)`, or from a list as long as that of the hit dice."""
    text = fields.get(key)
    for figure, least, most in _FOR_SOME.findall(text):
        if int(least) <= _whole_dice(hd) <= int(most or least):
            return re.sub(r"^[,;/ ]*(?:or )?", "", figure).strip()
    if key not in ("THAC0", "XP"):
        return None
    listed: list[str] = re.findall(r"(?<!\d)-?\d+(?:,\d{3})*", text)
    if len(listed) == len(choices) and not re.search(r"[a-z]{2}", text.replace("or", "").replace("to", "")):
        return listed[choices.index(hd)]
    return "" if key == "THAC0" and len(listed) != 1 else None  # the hit dice will give it


def _whole_dice(hd: str) -> int:
    return within("Hit dice", int(hd.partition("+")[0]), (0, _MOST_HD))


# Class and level

_DICE_PRINTED = re.compile(r"1(?=/2\b)|\d+(?![\d/]|st|[nr]?d|th|[ -]l)")  # "4+1", but not "4th" or "4/5"


class ClassLevel(NamedTuple):
    name: str
    level: int

    @property
    def thac0(self) -> int:
        return classes.thac0(classes.CLASSES[self.name], self.level)

    @property
    def hit_points(self) -> str:
        return classes.hit_point_dice(classes.CLASSES[self.name], self.level)


def class_and_level(fields: Fields) -> ClassLevel | None:
    """Find the class, and let its level stand for hit dice where none are printed."""
    printed = _DICE_PRINTED.match(fields.get("HD"))
    if not (found_class := find_class("; ".join(_class_places(fields, anywhere=not printed)))):
        return None
    levels = found_class.levels
    class_levels = [
        ClassLevel(name, levels[min(at, len(levels) - 1)]) for at, name in enumerate(found_class.classes)
    ]
    best = min(class_levels, key=lambda one: one.thac0, default=None)
    if not printed:
        fields.keep("HD")
        fields.values["HD"] = str(best.level if best else max(levels))
    if not all(levels) or (printed and int(printed[0]) not in levels):
        return None  # a normal man, or a monster, whatever else it has learned
    if best:
        within("A level", best.level, limits.LEVEL)
    elif not printed:
        fields.assume(f"level {max(levels)} in no class that I know, so a monster's HD and THAC0")
    if best and class_levels[1:]:
        fields.assume(
            f"“{found_class.printed}” has several classes; read as a level {best.level} {best.name}"
        )
    return best


def _class_places(fields: Fields, *, anywhere: bool) -> Iterator[str]:
    """Yield the text in which a class may stand, which leaves out `Save F4` and the description."""
    yield fields.get("HD")
    yield fields.get("Class") + (fields.get("Level") and f" level {fields.get('Level')}")
    for field in fields.block.fields:
        value, rest = field.parts
        if rest and field.key not in ("SA", "SD", "Special"):
            yield _first_sentence(field.text)[len(value) :]
        if anywhere and field.key in {*VITAL, "THAC0", None} and field.word != "Abilities":
            yield "".join(re.split("[,(]", value, maxsplit=1)[1:])
    heading = fields.block.heading
    yield re.sub(r"^[A-Z]\d+ ", "", heading.name) + heading.about  # but not a room's key


@cache_short
def _first_sentence(text: str) -> str:
    return re.split(rf"{STOP}|\n\n", text)[0]
