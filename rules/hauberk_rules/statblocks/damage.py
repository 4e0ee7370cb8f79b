"""Damage fields: a routine of blows, each with its dice and maybe a name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.errors import Refusal, within
from hauberk_rules.statblocks.ranges import BONUS, DICE, plain_dice
from hauberk_rules.statblocks.text import brackets, clean, quote, split, trim
from hauberk_rules.tables.weapons import WeaponKind, damage_dice, natural

_OR = re.compile(r"\bor\b", re.IGNORECASE)
_AND = re.compile(
    r"(?<!\bw)/(?!r(?:ou)?n?d\b)|[,&]"  # but not "w/poison" or "1d4/round"
    r"|\band\b(?! [a-z]{1,20}/)"  # nor "1d4 and poison/1d6"
    r"|(?<=\)) ?\+(?= ?(?:\d x? ?)?[a-z ]{3,30}\()"  # "bite (1d6) + 2 claws (1d3)"
)
_NAMES_FIRST = re.compile(r"^([a-z]+(?:/[a-z]+)+):? \(?(\d[\dd/+-]*)\)?")  # "claw/bite 1-4/1-6"
_UNIT = r"hp|points?|damage|dmg|each"
_NO_NAME = rf"x|or|and|by|for|plus|per|to|if|on|due|str|strength|{_UNIT}"
_WORD = rf"(?!(?:{_NO_NAME})\b|[dx]\d)[^\W\d](?:[^\W\d]|['’-](?!\d))*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,3}}(?!\w)"
_CONSTANT = r"(?<![\d+-])\d{1,4}(?![\d%]|d\d|[-.]\d)"
_TIMES = re.compile(rf"(\d{{1,3}})(?: ?x(?![a-z]{{2}}) ?| (?={_WORD}))", re.IGNORECASE)
_BLOW = re.compile(
    rf"(?:(?:by )?(?P<name>{_NAME})(?: ?(?P<plus>\+\d)(?= ?\())?(?: for|:)? ?)?(?P<open>[(\[] ?)?"
    rf"(?P<dice>{DICE}(?:{BONUS})?|{_CONSTANT})"
    rf"(?: ?(?:{_UNIT})\b)*(?(open)(?P<close> ?[)\]])?)",
    re.IGNORECASE,
)
_RESTATED = re.compile(r"(?<![\d+])(\d{1,3})-(\d{1,3}) ?\((\d{0,3})d(\d{1,3})( ?[+-] ?\d{1,3})?\)")
_PLUS_FIRST = re.compile(rf"^(\+\d) ({_NAME})", re.IGNORECASE)
_AGAIN = re.compile(r" ?[(\[]? ?(?:x ?(\d{1,3})|(\d{1,3}) ?x)(?![\w-])[)\]]?", re.IGNORECASE)
_CALLED = re.compile(rf" ?(\()?(?:by )?({_NAME})(?: ?(\+\d)(?!\w))?(?(1)\))", re.IGNORECASE)
_PLURAL = re.compile(r"(?<=[cs]h)es$|(?<=\w\w[^sui])s$")
_NOTHING = ("", "-", "nil", "none", "n/a")


class PrintedBlow(NamedTuple):
    times: int
    dice: str  # empty when there are only words
    name: str
    plus: str  # a named weapon's
    rest: str  # all that was not understood


def choices(text: str) -> list[list[PrintedBlow]]:
    """Read the routines that `or` separates."""
    if trim(text).lower() in _NOTHING:
        return []
    text = _RESTATED.sub(_as_dice, _NAMES_FIRST.sub(r"\2 (\1)", text))
    routines = [[*filter(trim, split(_bare(trim(choice)), _AND))] for choice in split(text, _OR)]
    within("The number of attacks", max(map(len, routines)), (0, limits.BLOWS))
    return [[_blow(trim(part)) for part in parts] for parts in routines if parts]


def natural_attacks(blows: list[PrintedBlow]) -> tuple[WeaponKind, ...]:
    """Spell out each blow as many times as it is struck."""
    within("The number of attacks", sum(blow.times for blow in blows), (0, limits.BLOWS))
    return tuple(
        natural(blow.dice and damage_dice(blow.dice), blow.name) for blow in blows for _ in range(blow.times)
    )


def read_routine(text: str) -> tuple[WeaponKind, ...]:
    """Read a damage field alone, refusing whatever is not a blow."""
    blows, *others = choices(clean(text)) or [[]]
    if others or any(blow.rest or blow.plus or not (blow.dice and blow.times) for blow in blows):
        raise Refusal(f"Damage is written like 1d6+1, 2-8 or claw 1d3/claw 1d3/bite 1d6, not {quote(text)}.")
    return natural_attacks(blows)


def write_routine(attacks: Iterable[WeaponKind]) -> str:
    """Write a routine as `read_routine` reads it."""
    return "/".join(f"{attack.name} {attack.damage}".strip() for attack in attacks)


def _as_dice(match: re.Match[str]) -> str:
    """Keep only the dice of `3-12 (1d10+2)`, if they do roll that range."""
    least, most, count, sides, bonus = (int(part.replace(" ", "") or 1) for part in match.groups("0"))
    agrees = (least - bonus, most - bonus) == (count, count * sides)
    return f"{count}d{sides}{bonus:+}" if agrees else match[0]


def _bare(text: str) -> str:
    return text[1:-1] if brackets(text) == [(0, len(text) - 1)] else text


def _blow(text: str) -> PrintedBlow:
    """Read `2 x claw (1d4)`, `1d4 claw x2` and the orders between."""
    times, dice, name, plus = 1, "", "", ""
    if match := _TIMES.match(text):
        times, text = int(match[1]), text[match.end() :]
    text = _PLUS_FIRST.sub(r"\2 \1", text)
    if match := _BLOW.match(text):
        dice, name, plus, text = plain_dice(match["dice"]), match["name"], match["plus"], text[match.end() :]
        if match["open"] and not match["close"]:  # a rider shares the bracket
            text = re.sub(r"[)\]]", "", text, count=1)
    for _ in range(2):
        if not name and (match := _CALLED.match(text)):
            name, plus, text = match[2], match[3], text[match.end() :]
        if times == 1 and (match := _AGAIN.match(text)):
            times, text = int(match[1] or match[2]), text[match.end() :]
    if name and times > 1:
        name = _PLURAL.sub("", name.replace("hooves", "hoof"))
    return PrintedBlow(times, dice, (name or "")[: limits.NAME_LENGTH].strip(), plus or "", trim(text))
