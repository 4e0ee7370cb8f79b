"""The weapon that a blow is struck with, or else its dice and their bonus."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from hauberk_rules.data.spellings import WEAPON_WORDS
from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.model import replace
from hauberk_rules.names import fold
from hauberk_rules.statblocks.fields import Fields
from hauberk_rules.statblocks.routines import PrintedBlow, Routine, read_choices
from hauberk_rules.statblocks.text import (
    BODY_PART,
    ROLL,
    cache_short,
    plain_dice,
    quote,
    split,
    with_bonus,
)

names_weapon = re.compile(
    r"\b(?:weapons?|sword|axe|bow|crossbow|pole ?arm|staff|hammer|lance)\b(?! trap)", re.IGNORECASE
).search
_PLUS = r"(?<!\d)[+-]\ ?\d\d?(?![\d%]|[d-]\d)"  # +2, but not +2d4 or +20%
_BONUS = re.compile(
    rf"""({_PLUS}) (?:
        (?= \ to\ hit\ (?:and|&)\ (?:to\ )?d )  # +2 to hit and damage
      | (?! \ ?/                               # but not the first of +1/+2
          | \ (?:bonus\ )? (?:(?:to|on)\ )? (?:hit|attack|vs|versus|against|AC|save|level|init) )
    )""",
    re.VERBOSE,
)
# What follows the plus in "+2 to damage" or "+2 for Strength", but not in "+1 point of Strength loss".
_IN_WORDS = (
    r"(?!(?i:points? (?:of )?str|str\w* (?:loss|drain)))"
    r"(?:(?:hp|points?|bonus|to|on|of|for|from|due|hit|and|his|her|its|their|high|great|exceptional) ){0,5}"
    r"\(?(?i:dam|dmg|str|spec)"
)
_WORDED_BONUS = re.compile(rf"{_PLUS} {_IN_WORDS}\w*|(?i:str[a-z]*|damage)(?: bonus)?:? {_PLUS}")
_MAGIC_AFTER = re.compile(rf" ?\(?(\+\d)(?![\d%]|[d-]\d| {_IN_WORDS})")  # "mace +1"
_MAGIC_BEFORE = re.compile(r"(?<!\w)(\+\d) $")  # "+1 mace"
_STRONG = re.compile(r"(?<!B\d\d )\b(?:S|(?i:str|strength))[ :]{0,2}(1[6-9]|2[0-5])\b")  # "Str 17"
# The end of "1d8 +2 (magic) +3 (Strength)".
FURTHER_BONUS = re.compile(r"^(?:\(magic\) )?\+ ?\d\d?(?= \((?i:str|spec|magic)|$)")
_SOME_DICE = "1d6"
_CLAUSE_END = re.compile(r"[,;.|\n]| (?:or|and) ")
_LAST_DICE = re.compile(rf"[ (]({ROLL})\)?$")  # "spear with Str 2-7"


class _NamedWeapon(NamedTuple):
    name: str
    plus: int  # magical

    def __str__(self) -> str:
        return f"{self.name} {self.plus:+}" if self.plus else self.name


class WeaponNames:
    """The weapons that a campaign knows."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = {fold(word): name for word, name in WEAPON_WORDS.items() if name in names}
        self._names |= {fold(name): name for name in names}
        self.find = cache_short(lambda text: tuple(self._scan(text)))

    def first(self, text: str) -> _NamedWeapon | None:
        return next(iter(self.find(text)), None)

    def _scan(self, text: str) -> Iterator[_NamedWeapon]:
        """Yield each weapon that the text names, however it is spaced."""
        words, end = list(re.finditer(r"[^\W\d]+", text)), 0
        for at, first in enumerate(words):
            for last in reversed(words[at : at + 4] if first.start() >= end else []):
                key = fold(phrase := text[first.start() : last.end()])
                name = self._names.get(key) or self._names.get(key.removesuffix("s"))
                if name and "," not in phrase:
                    end, before = last.end(), text[max(0, first.start() - 4) : first.start()]
                    plus = _MAGIC_AFTER.match(text, end) or _MAGIC_BEFORE.search(before)
                    yield _NamedWeapon(name, int(plus[1]) if plus else 0)
                    break


@lru_cache(maxsize=8)
def weapon_names(names: frozenset[str]) -> WeaponNames:
    return WeaponNames(names)


def shoots(name: str) -> bool:
    return name in WEAPONS and "melee" not in WEAPONS[name].uses


def second_weapon(fields: Fields, weapons: WeaponNames, first: str | None) -> str | None:
    """Another that it is printed with: for choice, a launcher beside a hand weapon, or the reverse."""
    held = weapons.first(first or "")
    choices = (
        [blow] if key == "Weapon" else blows
        for key in ("Dmg", "#AT", "Weapon")
        for blows in read_choices(fields.get(key))[0 if first or key == "Weapon" else 1 :]
        for blow in blows
    )
    named = [weapons.first(blows[0].words) for blows in choices if len(blows) == 1]
    named += weapons.find(fields.gear)
    others = [it for it in named if it and not (held and it.name == held.name)]
    if not held:  # its own blows would give way to a hand weapon, and are likely that weapon's
        others = [it for it in others if shoots(it.name)]
    others.sort(key=lambda it: shoots(it.name) == bool(held and shoots(held.name)))
    return str(others[0]) if others else None


def with_carried(fields: Fields, blows: Routine, weapons: WeaponNames) -> Routine:
    """Look in the other text for the weapon that `by weapon`, or no damage at all, leaves unnamed."""
    if not all(names_weapon(blow.words) for blow in blows):
        return blows
    text = fields.text.partition("\n\n")[0] if blows and fields.block.in_manual else fields.text
    text = text.replace(fields.get("SD"), "")  # "hit only by clubs"
    if not (weapon := weapons.first(f"{text}; {fields.block.heading.about}")):
        return blows
    if weapon != weapons.first(fields.gear):
        fields.assume(f"Weapon {weapon}, the first that the text names")
    first = blows[0] if blows else PrintedBlow(1, "", "", "", "")
    bonus = damage_bonus(first.words)
    plus, rest = f"{weapon.plus:+}" if weapon.plus else "", f"{bonus:+} damage" if bonus else ""
    beside = _LAST_DICE.search(next(filter(weapons.first, split(text, _CLAUSE_END)), ""))
    return [PrintedBlow(first.times, plain_dice(beside[1]) if beside else "", weapon.name, plus, rest)]


def as_one_weapon(blows: Routine, weapons: WeaponNames) -> Routine:
    """Read `1d8+2/1d12+2 (long sword)` as that weapon's damage by the target's size, and not as two blows."""
    named = [weapon for blow in blows for weapon in weapons.find(blow.words)]
    if len(blows) == 2 and len(named) == 1 and (usual := usual_dice(named[0].name)) and len(set(usual)) > 1:
        for bonus in range(20):
            if [with_bonus(dice, bonus) for dice in usual] == [blow.dice for blow in blows]:
                return [replace(next(blow for blow in blows if blow.words), dice=blows[0].dice)]
    return blows


def doubt_strength(fields: Fields, blows: Routine) -> None:
    """Own up to a bonus printed apart from the damage, which may or may not be meant for it."""
    if any("+" in blow.dice or damage_bonus(blow.rest) for blow in blows):
        return
    if any(blow.dice for blow in blows):
        found = _WORDED_BONUS.search(fields.get("SA"))
    else:
        found = _WORDED_BONUS.search(fields.text) or _STRONG.search(fields.text)
    if found:
        fields.assume(f"{quote(found[0])} adds nothing to Dmg")


def weapon_of(blow: PrintedBlow, weapons: WeaponNames) -> _NamedWeapon | None:
    """Find the known weapon that a blow names, unless its dice or bonus are not that weapon's."""
    called = f"{blow.name} {blow.plus}" if blow.dice and (blow.name or blow.rest[:1] != "(") else blow.words
    if not (weapon := weapons.first(called)):
        return None
    usual, printed = usual_dice(weapon.name), blow.dice or _dice_within(blow)
    # Dice that have a bonus already include the weapon's plus.
    if printed and not (usual and usual[0] == with_bonus(printed, -weapon.plus if "+" in printed else 0)):
        return None
    return weapon if damage_bonus(blow.words) == weapon.plus or not usual else None


def dice_of(fields: Fields, key: str, blow: PrintedBlow, weapons: WeaponNames) -> str:
    """Give a blow's dice, with any bonus that is printed beside them."""
    bonus = damage_bonus(blow.words)
    if printed := blow.dice or _dice_within(blow):
        if more := FURTHER_BONUS.match(blow.rest):
            return with_bonus(printed, damage_bonus(more[0]))
        magic = blow.plus and not re.search(BODY_PART, blow.name.lower())  # the plus of `bite +3` is to hit
        # Dice that have a bonus already include the one that the words explain.
        adds = not re.search("[+-]", printed) and (magic or _WORDED_BONUS.search(blow.rest))
        return with_bonus(printed, bonus) if adds else printed
    weapon = weapons.first(blow.words)
    if usual := weapon and usual_dice(weapon.name):
        return with_bonus(usual[0], bonus)
    fields.doubt(key, f"{with_bonus(_SOME_DICE, bonus)} is assumed")
    return with_bonus(_SOME_DICE, bonus)


def _dice_within(blow: PrintedBlow) -> str:
    """Find the dice of `by weapon (long sword, 1d8+3)`."""
    match = re.search(rf"(?<![+] )(?<![+])(?>{ROLL})(?! [a-z]{{3}})", blow.rest)
    return plain_dice(match[0]) if match else ""


def usual_dice(name: str) -> tuple[str, str] | None:
    """A rulebook weapon's damage against medium and large targets."""
    return (WEAPONS[name].damage, WEAPONS[name].against_large) if name in WEAPONS else None


@cache_short
def damage_bonus(text: str) -> int:
    """Add up the pluses, leaving out those to hit and those that hold only sometimes."""
    return sum(int(plus.replace(" ", "")) for plus in _BONUS.findall(text))
