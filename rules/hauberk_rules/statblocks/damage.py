"""Damage fields: a routine of blows, each with its dice and maybe a name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.errors import Refusal, within
from hauberk_rules.statblocks.ranges import DICE, ROLL, plain_roll
from hauberk_rules.statblocks.text import bare, clean, quote, split, trim
from hauberk_rules.tables.weapons import WeaponKind, damage_dice, natural

_OR = re.compile(r"\bor\b", re.IGNORECASE)
# In "1 bite or flame, 1 tail" the flame takes the place of the bite alone.
OR_WITHIN = re.compile(r"\bor [a-z ]{1,30}[,/] ?\d")
_AND = re.compile(
    r"(?<!\bw)/(?!r(?:ou)?n?d\b)|[,&]"  # but not "w/poison" or "1d4/round"
    r"|\+(?= ?(?:by )?weapon)"
    r"|\band\b(?! [a-z]{1,20}/)"  # nor "1d4 and poison/1d6"
    r"|(?<=\))(?: ?\+ ?| (?:plus )?(?=\d))(?=(?:\d x? ?)?[a-z ]{3,30}\()"  # "bite (1d6) 2 claws (1d3)"
)
_NAMES_FIRST = re.compile(r"^([a-z]+(?:/[a-z]+)+):? \(?(\d[\dd/+-]*)\)?")  # "claw/bite 1-4/1-6"
_UNIT = r"hp|points?|damage|dmg|each|piercing|slashing|blunt|bludgeoning"
_SCORE = r"(?:str|dex|con|int|wis|cha)[a-z]{0,9}"
# What a drain or a curse is measured in.
_NO_DAMAGE = (
    rf"(?:(?:energy |life )?levels?|years?|rounds|turns|(?:points? (?:of )?{_SCORE})|{_SCORE} (?:loss|drain))"
)
_NO_NAME = rf"x|or|and|by|for|plus|per|to|if|on|due|str|strength|{_UNIT}"
_WORD = rf"(?!(?:{_NO_NAME})\b|[dx]\d)[^\W\d](?:[^\W\d]|['’-](?!\d))*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,3}}(?!\w)"
_CONSTANT = r"(?<![\d+-])\d{1,4}(?![\d%]|d\d|[-.]\d)"
_PART = r"(?:[a-z]{1,12}:? (?=\d\d? ?x ?[a-z]))?"  # "goat: 1 x gore"
_TIMES = re.compile(rf"{_PART}(\d{{1,3}})(?: ?x(?![a-z]{{2}}) ?| (?={_WORD}))", re.IGNORECASE)
_BLOW = re.compile(
    rf"(?:(?:by )?(?P<name>{_NAME})(?: ?(?P<plus>\+\d)(?= ?\())?(?: for|:| per [a-z]+)? ?)?"
    rf"(?P<open>[(\[] ?)?"
    # In "1d6 + 1d4 acid" the second dice are a rider.
    rf"(?P<dice>{ROLL}(?: ?\+ ?(?>{ROLL})(?! ?(?!x ?\d)[a-z]|/r)){{0,2}}|{_CONSTANT})(?! {_NO_DAMAGE}\b)"
    rf"(?: ?(?:{_UNIT})\b)*(?(open)(?P<close> ?[)\]])?)",
    re.IGNORECASE,
)
_RESTATED = re.compile(r"(?<![\d+])(\d{1,3})-(\d{1,3}) ?\((\d{0,3})d(\d{1,3})( ?[+-] ?\d{1,3})?\)")
_PLUS_FIRST = re.compile(rf"(?:^|(?<=^\()|(?<=^ \())(\+\d) ({_NAME})", re.IGNORECASE)
_AGAIN = re.compile(r" ?[(\[]? ?(?:x ?(\d{1,3})|(\d{1,3}) ?x)(?![\w-])[)\]]?", re.IGNORECASE)
_CALLED = re.compile(
    rf" ?(\((?!poison|paraly|disease|special|see |magic\)))?(?:by )?({_NAME})(?: ?(\+\d)(?!\w))?(?(1)\))",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"(?<=[cs]h)es$|(?<=\w\w[^sui])s$")
_ATTACK_BONUS = re.compile(r" [+-]\d\d? (?:melee|ranged)\b")
_BONUS_APART = re.compile(rf"({DICE}) ?\((\+\d\d?)\)")  # "1d10 (+4)"
_ARMED = re.compile(rf"^({ROLL}) or (by weapon \({ROLL}\))$")  # a giant would sooner use its club
_RIDER = re.compile(  # what follows a comma but is no blow
    r"(?P<all>all|each|both)\b|(?:plus|with|see|save|but|if|defensive)\b|[+-] ?\d(?! [a-z ]+ ?[(+])"
    rf"|{ROLL}(?:/| per )r(?:ou)?n?d",
    re.IGNORECASE,
)
_NOTHING = ("", "-", "nil", "none", "n/a")


class PrintedBlow(NamedTuple):
    times: int
    dice: str  # empty when there are only words
    name: str
    plus: str  # a named weapon's
    rest: str  # all that was not understood

    @property
    def words(self) -> str:
        return " ".join(filter(None, (self.name, self.plus, self.rest)))

    def with_rider(self, text: str) -> "PrintedBlow":
        return self._replace(rest=f"{self.rest}, {text}".removeprefix(", "))


Routine = list[PrintedBlow]


def choices(text: str) -> list[Routine]:
    """Read the routines that `or` separates."""
    if trim(text).lower() in _NOTHING:
        return []
    text = _ATTACK_BONUS.sub("", re.sub(r"(?<=\d) to (?=\d)", "-", text))
    text = _ARMED.sub(r"\2 or \1", _BONUS_APART.sub(r"\1\2", text))
    text = _RESTATED.sub(_as_dice, _NAMES_FIRST.sub(r"\2 (\1)", text))
    routines: list[list[str]] = []
    for choice in split(text, _OR):
        parts = [*filter(None, map(trim, split(bare(trim(choice)), _AND)))]
        if routines and parts[1:] and OR_WITHIN.match(f"or {choice.strip()}"):
            routines[-1] += parts[1:]
            routines.append(parts[:1])
        elif parts:
            routines.append(parts)
    within("The number of attacks", max(map(len, routines), default=0), (0, limits.BLOWS))
    return list(map(_routine, routines))


def _routine(parts: list[str]) -> Routine:
    blows: Routine = []
    for part in parts:
        if blows and (rider := _RIDER.match(part)):
            first = 0 if rider["all"] else -1
            blows[first:] = [blow.with_rider(part) for blow in blows[first:]]
        else:
            blows.append(_blow(part))
    return blows


def singular(name: str) -> str:
    return _PLURAL.sub("", name.replace("hooves", "hoof"))


def natural_attacks(blows: Routine) -> tuple[WeaponKind, ...]:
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


def _blow(text: str) -> PrintedBlow:
    """Read `2 x claw (1d4)`, `1d4 claw x2` and the orders between."""
    times, dice, name, plus = None, "", "", ""
    if match := _TIMES.match(text):
        times, text = int(match[1]), text[match.end() :]
    text = _PLUS_FIRST.sub(r"\2 \1", text)
    if match := _BLOW.match(text):
        dice, name, plus, text = plain_roll(match["dice"]), match["name"], match["plus"], text[match.end() :]
        if match["open"] and not match["close"]:  # a rider shares the bracket
            text = re.sub(r"[)\]]", "", text, count=1)
    for _ in range(2):
        if not name and (match := _CALLED.match(_PLUS_FIRST.sub(r"\2 \1", text))):
            name, plus, text = match[2], match[3], match.string[match.end() :]
        if times is None and (match := _AGAIN.match(text)):
            times, text = int(match[1] or match[2]), text[match.end() :]
    name = (name or "")[: limits.NAME_LENGTH].strip()
    if times is None:
        times = 1
    return PrintedBlow(times, dice, singular(name) if times > 1 else name, plus or "", trim(text))
