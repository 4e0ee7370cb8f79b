"""A monster's blows, from whichever fields give them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from hauberk_rules.data.weapons import WEAPONS, WeaponKind
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.statblocks.arms import SOME_WEAPON, Catalogue, damage_bonus
from hauberk_rules.statblocks.blows import PrintedBlow, Routine
from hauberk_rules.statblocks.counts import RATE, by_name, by_place, read_counts, singly
from hauberk_rules.statblocks.damage import OR_WITHIN, choices, natural_attacks
from hauberk_rules.statblocks.ranges import DICE
from hauberk_rules.statblocks.sheet import PrintedRider, Sheet
from hauberk_rules.statblocks.text import bare, masked, quote
from hauberk_rules.statblocks.wielding import (
    FURTHER_BONUS,
    as_one_weapon,
    dice_of,
    doubt_strength,
    wielded,
    with_carried,
)

_COUNT_THEN_DAMAGE = re.compile(
    rf"""( \d\d?(?:/[12])? | \d\ or\ \d(?=\ x) | {DICE}\ [a-z]+s(?=\ \() )  # 3/2, 1 or 2, or 1d4 arms
    \ ? (?: @ | at\  | for\  | (?<=or\ \d\ )x | (?=[(\[]|by\ ) )
    (.+)                                                              # at 1d8, x 1d8, or (1d8)""",
    re.IGNORECASE | re.VERBOSE,
)
_HAS_FIGURES = re.compile(r"(?i)[d-]\d|see |vari")  # dice that were not read, "see below" or "varies"
_SAYS_NONE = re.compile(r"(?i)^0|n[io]|\(")  # "#AT 0", "nil", "none" or "1 (gaze)"
_LONE_NAME = re.compile(r"(?!special)\w+", re.IGNORECASE)


class Attacks(NamedTuple):
    natural: tuple[WeaponKind, ...] = ()
    weapon: str | None = None
    swings: int = 1
    extra_blow: bool = False


def read_attacks(sheet: Sheet, catalogue: Catalogue) -> Attacks:
    if not sheet.get("Dmg") and (both := _COUNT_THEN_DAMAGE.fullmatch(sheet.get("#AT"))):
        sheet.values.update({"#AT": both[1], "Dmg": bare(both[2].strip())})
    sheet.keep("Weapon")
    key, routine = _choose(sheet, catalogue)
    blows = _striking(sheet, key, singly(routine), catalogue)
    if not blows:
        return _harmless(sheet)
    if OR_WITHIN.search(masked(sheet.get(key))):
        sheet.doubt(key, "the “or” is read as a choice for one blow only")
    rate = RATE.match(sheet.get("#AT"))
    extra_blow = bool(rate and rate[2] == "2" and rate[1] in "3579")
    doubt_strength(sheet, blows)
    weapon, *others = {wielded(blow, catalogue) for blow in blows}
    if weapon and not others:
        if weapon.name in WEAPONS and WEAPONS[weapon.name].rate_of_fire:  # which gives a bow its shots
            return Attacks(weapon=str(weapon))
        return Attacks((), str(weapon), len(blows), extra_blow)
    rolled = [replace(blow, dice=dice_of(sheet, key, blow, catalogue)) for blow in blows]
    return Attacks(natural_attacks(rolled), extra_blow=extra_blow)


def _choose(sheet: Sheet, catalogue: Catalogue) -> tuple[str, Routine]:
    """Choose among all that the block offers: the first with dice or a known weapon, else any weapon."""
    damage, own = choices(sheet.get("Dmg")), choices(sheet.get("#AT"))
    if not damage and own and not any(blow.dice.isdigit() and not blow.name for blow in own[0]):
        counted: Sequence[Routine] = []  # the damage, if any, is printed with each attack
    else:
        own = counted = read_counts(sheet)
    carried = [[blow] for blows in choices(sheet.get("Weapon")) for blow in blows]  # one is used at a time
    sources = {"Dmg": damage, "#AT": own, "Weapon": carried}
    sheet.keep(*(key for key, routines in sources.items() if routines[1:]))
    if named := by_name(sheet, counted, damage):
        return "Dmg", named
    offered = [(key, blows) for key, routines in sources.items() for blows in routines]
    exact = (it for it in offered if any(_is_exact(blow, catalogue) for blow in it[1]))
    vague = (it for it in offered if any(SOME_WEAPON(blow.words) for blow in it[1]))
    harmless = offered if damage or not counted else []
    key, blows = next(chain(exact, vague, harmless), ("Dmg", []))
    if not any(_is_exact(blow, catalogue) for blow in blows):
        blows = with_carried(sheet, blows, catalogue)
    if key == "Weapon" and damage_bonus(sheet.get("Dmg")):
        sheet.doubt("Dmg", "its bonus is not added to the weapon's")
    if key == "#AT":
        return key, blows
    blows = as_one_weapon(blows, catalogue)
    if "/" not in sheet.get(key):  # "1d6, poison" is one blow, where "1d6/special" is two
        blows = _with_riders(blows, catalogue)
    routine = by_place(sheet, counted, blows)
    if len(blows) < len(routine) and not counted[1:] and any(other[1:] for other in damage[1:]):
        sheet.doubt(key, "every blow is read as the first choice")
    return key, routine


def _harmless(sheet: Sheet) -> Attacks:
    """Give no attack, which is only sure where the block says `Nil` or names some other harm."""
    damage, printed = sheet.get("Dmg"), f"{sheet.get('#AT')} {sheet.get('Dmg')}"
    if re.search(r"[d-]\d", damage) and not re.search("[a-z]{3}", damage):
        raise Refusal(f"Dmg {quote(damage)} is not like 1d6, 2-8 or 1d3/1d3/1d6. Fix it.")
    sheet.keep("#AT", *([] if sheet.riders else ["Dmg"]))  # a rider is kept if it is not applied
    if _HAS_FIGURES.search(printed) or not (damage or _SAYS_NONE.search(printed)):
        sheet.assume("no damage dice, so it has no attack of its own")
    return Attacks()


def _with_riders(blows: Routine, catalogue: Catalogue) -> Routine:
    kept = list(blows[:1])
    for blow in blows[1:]:
        if _strikes(blow, catalogue):
            kept.append(blow)
        else:
            kept[-1] = kept[-1].with_rider(blow.words)
    return kept


def _is_exact(blow: PrintedBlow, catalogue: Catalogue) -> bool:
    return bool(blow.dice or catalogue.find(blow.words))


def _strikes(blow: PrintedBlow, catalogue: Catalogue) -> bool:
    return _is_exact(blow, catalogue) or bool(SOME_WEAPON(blow.words))


def _striking(sheet: Sheet, key: str, routine: Routine, catalogue: Catalogue) -> Routine:
    """Keep the blows that do damage, and record all else as riders."""
    blows: list[PrintedBlow] = []
    riders: defaultdict[str, list[int]] = defaultdict(list)
    for blow in routine:
        if _strikes(blow, catalogue):
            riders[blow.rest].append(len(blows))
            blows.append(blow)
        else:
            riders.setdefault(blow.words, [])
            if _LONE_NAME.fullmatch(blow.words) and any(other.dice for other in routine):
                sheet.doubt(key, f"no damage for the {quote(blow.name)}")
        if blow.dice:
            sheet.query(key, FURTHER_BONUS.sub("", blow.rest))
        if blow.plus or (routine[1:] and not _strikes(blow, catalogue)):
            sheet.keep(key)
    sheet.riders[:0] = [PrintedRider(text, tuple(places), key) for text, places in riders.items() if text]
    return blows
