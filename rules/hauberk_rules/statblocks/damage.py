"""Damage fields, cut into choices and each choice into blows."""

import re
from collections.abc import Iterable, Sequence

from hauberk_rules import limits
from hauberk_rules.data.weapons import WeaponKind, damage_dice, natural
from hauberk_rules.errors import Refusal, within
from hauberk_rules.statblocks.blows import PrintedBlow, Routine, read_blow
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.ranges import DICE, ROLL, hyphenated
from hauberk_rules.statblocks.text import bare, clean, quote, split, trim

_NOTHING = ("", "-", "nil", "none", "n/a")
_OR = re.compile(r"\bor\b", re.IGNORECASE)
# In "1 bite or flame, 1 tail" the flame takes the place of the bite alone.
OR_WITHIN = re.compile(r"\bor [a-z ]{1,30}[,/] ?\d")
_BETWEEN_BLOWS = re.compile(
    r"""[,&]
    | (?<!\bw) / (?!r(?:ou)?n?d\b)                # a slash, but not in w/poison or 1d4/round
    | \band\b (?!\ [a-z]{1,20}/)                  # and, but not in 1d4 and poison/1d6
    | \+ (?=\ ?(?:by\ )?weapon)                   # 1d4 + weapon
    | (?<=\)) (?: \ ?\+\ ? | \ (?:plus\ )?(?=\d) )  # bite (1d6) 2 claws (1d3)
      (?= (?:\d\ x?\ ?)? [a-z ]{3,30} \( )""",
    re.VERBOSE,
)
_RIDER = re.compile(  # what follows a comma but is no blow
    rf"""(?P<all> (?:all|each|both)\b | \+\ [a-z] )  # each with poison
    | (?: plus|with|see|save|but|if|defensive )\b  # save or die
    | [+-]\ ?\d (?!\ [a-z ]+\ ?[(+])               # +2 to hit, but not +2 mace (1d6)
    | {ROLL} (?:/|\ per\ ) r(?:ou)?n?d             # 1d4 per round""",
    re.IGNORECASE | re.VERBOSE,
)
_REWRITES = (
    (r" [+-]\d\d? (?:melee|ranged)\b", ""),  # an attack bonus
    (rf"({DICE}) ?\((\+\d\d?)\)", r"\1\2"),  # "1d10 (+4)"
    (rf"^({ROLL}) or (by weapon \({ROLL}\))$", r"\2 or \1"),  # a giant would sooner use its club
    (rf"^({ROLL}), (?={ROLL}, or {ROLL}$)", r"\1 or "),  # "1-6, 1-8, or 1-10"
    (r"^([a-z]+(?:/[a-z]+)+):? \(?(\d[\dd/+-]*)\)?", r"\2 (\1)"),  # "claw/bite 1-4/1-6"
)
# A range and its dice: "3-12 (1d10+2)".
_RESTATED = re.compile(r"(?<![\d+])(\d{1,3})-(\d{1,3}) ?\((\d{0,3})d(\d{1,3})( ?[+-] ?\d{1,3})?\)")
_checked = remembered(damage_dice)


@remembered
def choices(text: str) -> Sequence[Routine]:
    """Read the routines that `or` separates."""
    if trim(text).lower() in _NOTHING:
        return []
    text = hyphenated(text)
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    text = _RESTATED.sub(_as_dice, text)
    routines: list[list[str]] = []
    for choice in split(text, _OR):
        parts = [*filter(None, map(trim, split(bare(trim(choice)), _BETWEEN_BLOWS)))]
        if routines and parts[1:] and OR_WITHIN.match(f"or {choice.strip()}"):
            routines[-1] += parts[1:]
            routines.append(parts[:1])
        elif parts:
            routines.append(parts)
    within("The number of attacks", max(map(len, routines), default=0), (0, limits.BLOWS))
    return list(map(_blows, routines))


def _blows(parts: list[str]) -> Routine:
    blows: list[PrintedBlow] = []
    for part in parts:
        if blows and (rider := _RIDER.match(part)):
            first = 0 if rider["all"] else -1
            blows[first:] = [blow.with_rider(part) for blow in blows[first:]]
        else:
            blows.append(read_blow(part))
    return blows


def natural_attacks(blows: Routine) -> tuple[WeaponKind, ...]:
    """Spell out each blow as many times as it is struck."""
    within("The number of attacks", sum(blow.times for blow in blows), (0, limits.BLOWS))
    return tuple(
        natural(blow.dice and _checked(blow.dice), blow.name) for blow in blows for _ in range(blow.times)
    )


@remembered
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
