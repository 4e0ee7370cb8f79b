"""A monster's blows, from whichever fields give them."""

import re
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks.arms import (
    SOME_WEAPON,
    WORDED_BONUS,
    Catalogue,
    Named,
    damage_bonus,
    usual_dice,
)
from hauberk_rules.statblocks.counts import RATE, by_name, by_place, read_counts, singly
from hauberk_rules.statblocks.damage import OR_WITHIN, PrintedBlow, Routine, choices, natural_attacks
from hauberk_rules.statblocks.ranges import DICE, ROLL, plain_dice, with_bonus
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.specials import Rider
from hauberk_rules.statblocks.text import bare, masked, quote
from hauberk_rules.tables.weapons import WEAPONS, WeaponKind

# "2 (1d4/1d6)", "3/2 at 1d8" or "1d4 arms (1d6)"
_COUNT_THEN_DAMAGE = re.compile(
    rf"(\d\d?(?:/[12])?|\d or \d(?= x)|{DICE} [a-z]+s(?= \()) ?(?:@|at |for |(?<=or \d )x|(?=[(\[]|by ))(.+)",
    re.IGNORECASE,
)
_STRONG = re.compile(r"\b(?:S|(?i:str|strength))[ :]{0,2}(1[6-9]|2[0-5])\b")
_LONE_NAME = re.compile(r"(?!special)\w+", re.IGNORECASE)
# The end of "1d8 +2 (magic) +3 (Strength)".
_FURTHER = re.compile(r"^(?:\(magic\) )?\+ ?\d\d?(?= \((?i:str|spec|magic)|$)")
_SOME_DICE = "1d6"


class Attacks(NamedTuple):
    natural: tuple[WeaponKind, ...] = ()
    weapon: str | None = None
    swings: int = 1
    extra_blow: bool = False


def read_attacks(sheet: Sheet, catalogue: Catalogue) -> Attacks:
    if not sheet.get("Dmg") and (both := _COUNT_THEN_DAMAGE.fullmatch(sheet.get("#AT"))):
        sheet.values.update({"#AT": both[1], "Dmg": bare(both[2].strip())})
    sheet.keep("Weapon")
    key, routine = _routine(sheet, catalogue)
    blows = _striking(sheet, key, singly(routine), catalogue)
    if not blows:
        return _harmless(sheet)
    if OR_WITHIN.search(masked(sheet.get(key))):
        sheet.doubt(key, "the “or” is read as a choice for one blow only")
    rate = RATE.match(sheet.get("#AT"))
    extra_blow = bool(rate and rate[2] == "2" and rate[1] in "3579")
    _doubt_strength(sheet, blows)
    weapon, *others = {_wielded(blow, catalogue) for blow in blows}
    if weapon and not others:
        if weapon.name in WEAPONS and WEAPONS[weapon.name].rate_of_fire:  # which gives a bow its shots
            return Attacks(weapon=str(weapon))
        return Attacks((), str(weapon), len(blows), extra_blow)
    rolled = [blow._replace(dice=_dice(sheet, key, blow, catalogue)) for blow in blows]
    return Attacks(natural_attacks(rolled), extra_blow=extra_blow)


def _routine(sheet: Sheet, catalogue: Catalogue) -> tuple[str, Routine]:
    """Choose among all that the block offers: the first with dice or a known weapon, else any weapon."""
    damage, own = choices(sheet.get("Dmg")), choices(sheet.get("#AT"))
    if not damage and own and not any(blow.dice.isdigit() and not blow.name for blow in own[0]):
        counted = []  # the damage, if any, is printed with each attack
    else:
        own = counted = read_counts(sheet)
    carried = [[blow] for blows in choices(sheet.get("Weapon")) for blow in blows]  # one is used at a time
    sources = {"Dmg": damage, "#AT": own, "Weapon": carried}
    sheet.keep(*(key for key, routines in sources.items() if routines[1:]))
    if named := by_name(sheet, counted, damage):
        return "Dmg", named
    offered = [(key, blows) for key, routines in sources.items() for blows in routines]
    exact = (it for it in offered if any(blow.dice or any(catalogue.find(blow.words)) for blow in it[1]))
    vague = (it for it in offered if any(SOME_WEAPON(blow.words) for blow in it[1]))
    harmless = offered if damage or not counted else []
    key, blows = next(chain(exact, vague, harmless), ("Dmg", []))
    if not any(blow.dice or any(catalogue.find(blow.words)) for blow in blows):
        blows = _carried(sheet, blows, catalogue)
    if key == "Weapon" and damage_bonus(sheet.get("Dmg")):
        sheet.doubt("Dmg", "its bonus is not added to the weapon's")
    if key == "#AT":
        return key, blows
    blows = _one_weapon(blows, catalogue)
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
    sheet.keep("#AT", "Dmg")
    if re.search(r"(?i)[d-]\d|see |vari", printed) or not (damage or re.search(r"(?i)^0|n[io]|\(", printed)):
        sheet.assume("no damage dice, so it has no attack of its own")
    return Attacks()


def _carried(sheet: Sheet, blows: Routine, catalogue: Catalogue) -> Routine:
    """Look in the other text for the weapon that `by weapon`, or no damage at all, leaves unnamed."""
    if not all(SOME_WEAPON(blow.words) for blow in blows):
        return blows
    text = sheet.text.partition("\n\n")[0] if blows and sheet.block.in_manual else sheet.text
    text = text.replace(sheet.get("SD"), "")  # "hit only by clubs"
    if not (weapon := next(catalogue.find(f"{text}; {sheet.block.heading.about}"), None)):
        return blows
    sheet.assume(f"Weapon {weapon}, the first that the text names")
    first = blows[0] if blows else PrintedBlow(1, "", "", "", "")
    bonus = damage_bonus(first.words)
    plus, rest = f"{weapon.plus:+}" if weapon.plus else "", f"{bonus:+} damage" if bonus else ""
    return [PrintedBlow(first.times, "", weapon.name, plus, rest)]


def _one_weapon(blows: Routine, catalogue: Catalogue) -> Routine:
    """Read `1d8+2/1d12+2 (long sword)` as that weapon's damage by the target's size, and not as two blows."""
    named = [weapon for blow in blows for weapon in catalogue.find(blow.words)]
    if len(blows) == 2 and len(named) == 1 and (usual := usual_dice(named[0].name)) and len(set(usual)) > 1:
        for bonus in range(20):
            if [with_bonus(dice, bonus) for dice in usual] == [blow.dice for blow in blows]:
                return [next(blow for blow in blows if blow.words)._replace(dice=blows[0].dice)]
    return blows


def _with_riders(blows: Routine, catalogue: Catalogue) -> Routine:
    kept = blows[:1]
    for blow in blows[1:]:
        if _strikes(blow, catalogue):
            kept.append(blow)
        else:
            kept[-1] = kept[-1].with_rider(blow.words)
    return kept


def _strikes(blow: PrintedBlow, catalogue: Catalogue) -> bool:
    return bool(blow.dice or SOME_WEAPON(blow.words) or any(catalogue.find(blow.words)))


def _striking(sheet: Sheet, key: str, routine: Routine, catalogue: Catalogue) -> Routine:
    """Keep the blows that do damage, and record all else as riders."""
    blows: Routine = []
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
            sheet.leave(key, _FURTHER.sub("", blow.rest))
        if blow.rest or blow.plus or not _strikes(blow, catalogue):
            sheet.keep(key)
    sheet.riders[:0] = [Rider(text, tuple(places)) for text, places in riders.items() if text]
    return blows


def _doubt_strength(sheet: Sheet, blows: Routine) -> None:
    """Own up to a bonus printed apart from the damage, which may or may not be meant for it."""
    if any("+" in blow.dice or damage_bonus(blow.rest) for blow in blows):
        return
    if any(blow.dice for blow in blows):
        found = WORDED_BONUS.search(sheet.get("SA"))
    else:
        found = WORDED_BONUS.search(sheet.text) or _STRONG.search(sheet.text)
    if found:
        sheet.assume(f"{quote(found[0])} adds nothing to Dmg")


def _wielded(blow: PrintedBlow, catalogue: Catalogue) -> Named | None:
    """Find the catalogue weapon that a blow names, unless its dice or bonus are not that weapon's."""
    called = f"{blow.name} {blow.plus}" if blow.dice and (blow.name or blow.rest[:1] != "(") else blow.words
    if not (weapon := next(catalogue.find(called), None)):
        return None
    usual, printed = usual_dice(weapon.name), blow.dice or _dice_within(blow)
    if printed and not (usual and printed in (usual[0], with_bonus(usual[0], weapon.plus))):
        return None
    return weapon if damage_bonus(blow.words) == weapon.plus or not usual else None


def _dice(sheet: Sheet, key: str, blow: PrintedBlow, catalogue: Catalogue) -> str:
    """Give a blow's dice, with any bonus that is printed beside them."""
    bonus = damage_bonus(blow.words)
    if printed := blow.dice or _dice_within(blow):
        if more := _FURTHER.match(blow.rest):
            return with_bonus(printed, damage_bonus(more[0]))
        # Dice that have a bonus already include the one that the words explain.
        adds = not re.search("[+-]", printed) and (blow.plus or WORDED_BONUS.search(blow.rest))
        return with_bonus(printed, bonus) if adds else printed
    weapon = next(catalogue.find(blow.words), None)
    if usual := weapon and usual_dice(weapon.name):
        return with_bonus(usual[0], bonus)
    sheet.doubt(key, f"{with_bonus(_SOME_DICE, bonus)} is assumed")
    return with_bonus(_SOME_DICE, bonus)


def _dice_within(blow: PrintedBlow) -> str:
    """Find the dice of `by weapon (long sword, 1d8+3)`."""
    match = re.search(rf"(?<![+] )(?<![+])(?>{ROLL})(?! [a-z]{{3}})", blow.rest)
    return plain_dice(match[0]) if match else ""
