"""One blow as it is printed: how many times, its dice, its name, and the rest."""

import re
from collections.abc import Sequence

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.model import replace
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.ranges import ROLL, plain_roll
from hauberk_rules.statblocks.text import trim

_FLAGS = re.IGNORECASE | re.VERBOSE
_UNIT = r"hp|points?|damage|dmg|each|piercing|slashing|blunt|bludgeoning"
_SCORE = r"(?:str|dex|con|int|wis|cha)[a-z]{0,9}"
_DRAINED = (
    rf"(?:energy\ |life\ )?levels?|years?|rounds|turns|points?\ (?:of\ )?{_SCORE}|{_SCORE}\ (?:loss|drain)"
)
_NO_NAME = rf"x|or|and|by|for|plus|per|to|if|on|due|str|strength|{_UNIT}"
_WORD = rf"(?!(?:{_NO_NAME})\b|[dx]\d)[^\W\d](?:[^\W\d]|['’-](?!\d))*"
_NAME = rf"{_WORD}(?:\ {_WORD}){{0,3}}(?!\w)"  # barbed tail
_CONSTANT = r"(?<![\d+-])\d{1,4}(?![\d%]|d\d|[-.]\d)"

_TIMES = re.compile(
    rf"""(?: [a-z]{{1,12}} :?\ (?=\d\d?\ ?x\ ?[a-z]) )?        # the head in "goat: 1 x gore"
    (\d{{1,3}}) (?: \ ?x(?![a-z]{{2}})\ ? | \ (?={_WORD}) )  # 2 x claw, or 2 claws""",
    _FLAGS,
)
_NAME_AND_DICE = re.compile(
    rf"""(?: (?:by\ )? (?P<name>{_NAME})              # by spear
        (?: \ ?(?P<plus>\+\d) (?=\ ?\() )?           # +1
        (?: \ for | : | \ per\ [a-z]+ )? \ ? )?
    (?P<open> [(\[]\ ? )?
    (?P<dice> {ROLL}                                 # 1d6
        (?: \ ?\+\ ? (?>{ROLL})                      # + 1d4
            (?! \ ?(?!x\ ?\d)[a-z] | /r ) ){{0,2}}   # unless acid or /round makes that a rider
      | {_CONSTANT} )
    (?! \ (?:{_DRAINED})\b )                         # 2 levels are no damage
    (?: \ ?(?:{_UNIT})\b )*                          # points each
    (?(open) (?P<close> \ ?[)\]] )? )""",
    _FLAGS,
)
_NAME_AFTER = re.compile(
    rf"""\ ? ( \( (?!poison|paraly|disease|special|see\ |magic\)) )?  # a bracket, unless it holds a rider
    (?:by\ )? ({_NAME}) (?: \ ?(\+\d)(?!\w) )?                       # by spear +1
    (?(1)\))""",
    _FLAGS,
)
_TIMES_AFTER = re.compile(r"(?i) ?[(\[]? ?(?:x ?(\d{1,3})|(\d{1,3}) ?x)(?![\w-])[)\]]?")  # "x2" or "(2x)"
_PLUS_FIRST = re.compile(rf"(?i)(?:^|(?<=^\()|(?<=^ \())(\+\d) ({_NAME})")  # "+1 spear"
_PLURAL = re.compile(r"(?<=[cs]h)es$|(?<=\w\w[^sui])s$")  # "touches" and "claws", but not "proboscis"


class PrintedBlow(Struct, frozen=True):
    times: int
    dice: str  # empty when there are only words
    name: str
    plus: str  # a named weapon's
    rest: str  # all that was not understood

    @property
    def words(self) -> str:
        return " ".join(filter(None, (self.name, self.plus, self.rest)))

    def with_rider(self, text: str) -> "PrintedBlow":
        return replace(self, rest=f"{self.rest}, {text}".removeprefix(", "))


Routine = Sequence[PrintedBlow]


@remembered
def read_blow(text: str) -> PrintedBlow:
    """Read `2 x claw (1d4)`, `1d4 claw x2` and the orders between."""
    times, dice, name, plus = None, "", "", ""
    if match := _TIMES.match(text):
        times, text = int(match[1]), text[match.end() :]
    text = _PLUS_FIRST.sub(r"\2 \1", text)
    if match := _NAME_AND_DICE.match(text):
        dice, name, plus, text = plain_roll(match["dice"]), match["name"], match["plus"], text[match.end() :]
        if match["open"] and not match["close"]:  # a rider shares the bracket
            text = re.sub(r"[)\]]", "", text, count=1)
    for _ in range(2):  # the name and the times may follow in either order
        if not name and (match := _NAME_AFTER.match(_PLUS_FIRST.sub(r"\2 \1", text))):
            name, plus, text = match[2], match[3], match.string[match.end() :]
        if times is None and (match := _TIMES_AFTER.match(text)):
            times, text = int(match[1] or match[2]), text[match.end() :]
    name = (name or "")[: limits.NAME_LENGTH].strip()
    if times is None:
        times = 1
    return PrintedBlow(times, dice, singular(name) if times > 1 else name, plus or "", trim(text))


def singular(name: str) -> str:
    return _PLURAL.sub("", name.replace("hooves", "hoof"))
