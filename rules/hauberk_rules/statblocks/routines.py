"""Printed damage, cut into the choices that it offers, and each choice into blows."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.weapons import WeaponKind, damage_dice, natural
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.statblocks.cleaning import clean
from hauberk_rules.statblocks.text import (
    BODY_PART,
    DICE,
    ROLL,
    ROUND,
    bare,
    cache_short,
    hyphenated,
    plain_roll,
    quote,
    rewriter,
    split,
    trim,
)

_FLAGS = re.IGNORECASE | re.VERBOSE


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


@cache_short
def read_routine(text: str) -> tuple[WeaponKind, ...]:
    """Read a damage field alone, refusing whatever is not a blow."""
    blows, *others = read_choices(clean(text)) or [[]]
    if others or any(blow.rest or blow.plus or not (blow.dice and blow.times) for blow in blows):
        raise Refusal(f"Damage is written like 1d6+1, 2-8 or claw 1d3/claw 1d3/bite 1d6, not {quote(text)}.")
    return natural_attacks(blows)


def write_routine(attacks: Iterable[WeaponKind]) -> str:
    """Write a routine as `read_routine` reads it."""
    return "/".join(f"{attack.name} {attack.damage}".strip() for attack in attacks)


# A damage field, cut into choices and each choice into blows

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
      (?= (?:\d\ x?\ ?)? (?!(?:poison|paraly\w+|disease)\ \() [a-z ]{3,30} \( )""",
    re.VERBOSE,
)
_RIDER = re.compile(  # what follows a comma but is no blow
    rf"""(?P<all> (?:all|each|both)\b | \+\ [a-z] )  # each with poison
    | (?: plus|with|see|save|but|if|defensive )\b  # save or die
    | (?-i:[A-Z]{{1,4}})\ \d+$                       # M 9, which is some other figure
    | \d+% | (?!by\b|.*[d-]\d) .* \bweapons\ [a-z]   # iron weapons do half
    | [+-]\ ?\d (?!\ [a-z ]+\ ?[(+])               # +2 to hit, but not +2 mace (1d6)
    | (?:fl[iy]\w*|swim\w*|surprise\w*)\b            # fly 12
    | (?:[a-z]+\ ){{0,3}} {ROLL} (?:\ [a-z]+){{0,3}}? {ROUND}  # drains 1d4 per round""",
    re.IGNORECASE | re.VERBOSE,
)
_plain_damage = rewriter(
    (rf" \+ (?={ROLL} \(?{BODY_PART})", ", "),  # "1d4 + 1d6 bite"
    (rf"(?<=\d) \+ (?={BODY_PART}s? {DICE})", ", "),  # "gore 1d4 + bite 1d6"
    (r"^(?=.*\d[d-]\d)(.*), [FCMTDE]\d\d?$", r"\1"),  # the class that it saves as
    (rf"(?:^|(?<=or ))\+\d\d? \(({DICE}[^()]*)\)", r"\1"),  # "+4 (1d6)" starts with the bonus to hit
    (r" [+-]\d\d? (?:melee|ranged)\b", ""),  # an attack bonus
    (rf"({DICE})( [a-z]+)? ?\((\+\d\d?)\)", r"\1\3\2"),  # "1d10 (+4)"
    (r"^([A-Za-z ]+)( or [A-Za-z ]+)( \+\d\d? (?:for|due to|from) .+)", r"\1\3\2\3"),  # with either weapon
    (rf"^({ROLL}),? or (by weapon \({ROLL}\))$", r"\2 or \1"),  # a giant would sooner use its club
    (rf"^({ROLL}), (?={ROLL}, or {ROLL}$)", r"\1 or "),  # "1-6, 1-8, or 1-10"
    (rf"(?<=[a-z]) \+ ([a-z ]+) \(({ROLL}) \+ ", r" (\2 + \1 "),  # "bite + spray (1d6 + blisters)"
    (r"^([a-z]+(?:/[a-z]+)+):? \(?(\d[\dd/+-]*)\)?", r"\2 (\1)"),  # "claw/bite 1-4/1-6"
)
# A range and its dice: "3-12 (1d10+2)".
_RESTATED = re.compile(r"(?<![\d+])(\d{1,3})-(\d{1,3}) ?\((\d{0,3})d(\d{1,3})( ?[+-] ?\d{1,3})?\)")
_checked = cache_short(damage_dice)


@cache_short
def read_choices(text: str) -> Sequence[Routine]:
    """Read the routines that `or` separates."""
    if trim(text).lower() in _NOTHING:
        return []
    text = _RESTATED.sub(_as_dice, _plain_damage(hyphenated(text)))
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
            blows.append(_read_blow(part))
    return blows


def natural_attacks(blows: Routine) -> tuple[WeaponKind, ...]:
    """Spell out each blow as many times as it is struck."""
    within("The number of attacks", sum(blow.times for blow in blows), (0, limits.BLOWS))
    return tuple(
        natural(blow.dice and _checked(blow.dice), blow.name) for blow in blows for _ in range(blow.times)
    )


def _as_dice(match: re.Match[str]) -> str:
    """Keep only the dice of `3-12 (1d10+2)`, if they do roll that range."""
    least, most, count, sides, bonus = (int(part.replace(" ", "") or 1) for part in match.groups("0"))
    agrees = (least - bonus, most - bonus) == (count, count * sides)
    return f"{count}d{sides}{bonus:+}" if agrees else match[0]


# One blow: how many times, its dice, its name, and the rest

_UNIT = r"hp|(?:hit\ )?points?|(?:of\ )?damage|per\ attack|dmg|each|piercing|slashing|blunt|bludgeoning"
_SCORE = r"(?:str|dex|con|int|wis|cha)[a-z]{0,9}"
_DRAINED = (
    rf"(?:energy\ |life\ )?levels?|years?|rounds|turns|points?\ (?:of\ )?{_SCORE}|{_SCORE}\ (?:loss|drain)"
)
_NO_NAME = rf"x|or|and|by|for|plus|per|to|if|on|due|str|strength|{_UNIT}"
_WORD = rf"(?!(?:{_NO_NAME})\b|[dx]\d)[^\W\d](?:[^\W\d]|['’-](?!\d))*"
_NAME = rf"{_WORD}(?:\ {_WORD}){{0,3}}(?!\w)"  # barbed tail
_CONSTANT = r"(?<![\d+-])\d{1,4}(?![\d%]|d\d|[-.]\d|\ (?:with|have|use|are|carry)\ [a-z]+\ ?[a-z]*s\b)"
_TIMES = re.compile(
    rf"""(?: [a-z]{{1,12}} :?\ (?=\d\d?\ ?x\ ?[a-z]) )?        # the head in "goat: 1 x gore"
    (\d{{1,3}}) (?: \ ?x(?![a-z]{{2}})\ ? | \ (?={_WORD}) )  # 2 x claw, or 2 claws""",
    _FLAGS,
)
_NAME_AND_DICE = re.compile(
    rf"""(?: (?:by\ )? (?P<name>{_NAME})              # by spear
        (?: \ ?(?P<plus>\+\d) (?=\ ?\(|\ {DICE}) )?  # +1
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
PLURAL = re.compile(r"(?<=[cs]h)es$|(?<=\w\w[^sui])s$")  # "touches" and "claws", but not "proboscis"


@cache_short
def _read_blow(text: str) -> PrintedBlow:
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
    return PrintedBlow(times, dice, singular_blow(name) if times > 1 else name, plus or "", trim(text))


def singular_blow(name: str) -> str:
    return PLURAL.sub("", name.replace("hooves", "hoof"))
