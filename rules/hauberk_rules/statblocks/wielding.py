"""The weapon that a blow is struck with, or else its dice and their bonus."""

import re

from hauberk_rules.model import replace
from hauberk_rules.statblocks.arms import (
    SOME_WEAPON,
    WORDED_BONUS,
    Catalogue,
    Named,
    damage_bonus,
    usual_dice,
)
from hauberk_rules.statblocks.blows import PrintedBlow, Routine
from hauberk_rules.statblocks.ranges import ROLL, plain_dice, with_bonus
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import quote

_STRONG = re.compile(r"\b(?:S|(?i:str|strength))[ :]{0,2}(1[6-9]|2[0-5])\b")  # "Str 17"
# The end of "1d8 +2 (magic) +3 (Strength)".
FURTHER_BONUS = re.compile(r"^(?:\(magic\) )?\+ ?\d\d?(?= \((?i:str|spec|magic)|$)")
_SOME_DICE = "1d6"


def with_carried(sheet: Sheet, blows: Routine, catalogue: Catalogue) -> Routine:
    """Look in the other text for the weapon that `by weapon`, or no damage at all, leaves unnamed."""
    if not all(SOME_WEAPON(blow.words) for blow in blows):
        return blows
    text = sheet.text.partition("\n\n")[0] if blows and sheet.block.in_manual else sheet.text
    text = text.replace(sheet.get("SD"), "")  # "hit only by clubs"
    if not (weapon := catalogue.first(f"{text}; {sheet.block.heading.about}")):
        return blows
    sheet.assume(f"Weapon {weapon}, the first that the text names")
    first = blows[0] if blows else PrintedBlow(1, "", "", "", "")
    bonus = damage_bonus(first.words)
    plus, rest = f"{weapon.plus:+}" if weapon.plus else "", f"{bonus:+} damage" if bonus else ""
    return [PrintedBlow(first.times, "", weapon.name, plus, rest)]


def as_one_weapon(blows: Routine, catalogue: Catalogue) -> Routine:
    """Read `1d8+2/1d12+2 (long sword)` as that weapon's damage by the target's size, and not as two blows."""
    named = [weapon for blow in blows for weapon in catalogue.find(blow.words)]
    if len(blows) == 2 and len(named) == 1 and (usual := usual_dice(named[0].name)) and len(set(usual)) > 1:
        for bonus in range(20):
            if [with_bonus(dice, bonus) for dice in usual] == [blow.dice for blow in blows]:
                return [replace(next(blow for blow in blows if blow.words), dice=blows[0].dice)]
    return blows


def doubt_strength(sheet: Sheet, blows: Routine) -> None:
    """Own up to a bonus printed apart from the damage, which may or may not be meant for it."""
    if any("+" in blow.dice or damage_bonus(blow.rest) for blow in blows):
        return
    if any(blow.dice for blow in blows):
        found = WORDED_BONUS.search(sheet.get("SA"))
    else:
        found = WORDED_BONUS.search(sheet.text) or _STRONG.search(sheet.text)
    if found:
        sheet.assume(f"{quote(found[0])} adds nothing to Dmg")


def wielded(blow: PrintedBlow, catalogue: Catalogue) -> Named | None:
    """Find the catalogue weapon that a blow names, unless its dice or bonus are not that weapon's."""
    called = f"{blow.name} {blow.plus}" if blow.dice and (blow.name or blow.rest[:1] != "(") else blow.words
    if not (weapon := catalogue.first(called)):
        return None
    usual, printed = usual_dice(weapon.name), blow.dice or _dice_within(blow)
    if printed and not (usual and printed in (usual[0], with_bonus(usual[0], weapon.plus))):
        return None
    return weapon if damage_bonus(blow.words) == weapon.plus or not usual else None


def dice_of(sheet: Sheet, key: str, blow: PrintedBlow, catalogue: Catalogue) -> str:
    """Give a blow's dice, with any bonus that is printed beside them."""
    bonus = damage_bonus(blow.words)
    if printed := blow.dice or _dice_within(blow):
        if more := FURTHER_BONUS.match(blow.rest):
            return with_bonus(printed, damage_bonus(more[0]))
        # Dice that have a bonus already include the one that the words explain.
        adds = not re.search("[+-]", printed) and (blow.plus or WORDED_BONUS.search(blow.rest))
        return with_bonus(printed, bonus) if adds else printed
    weapon = catalogue.first(blow.words)
    if usual := weapon and usual_dice(weapon.name):
        return with_bonus(usual[0], bonus)
    sheet.doubt(key, f"{with_bonus(_SOME_DICE, bonus)} is assumed")
    return with_bonus(_SOME_DICE, bonus)


def _dice_within(blow: PrintedBlow) -> str:
    """Find the dice of `by weapon (long sword, 1d8+3)`."""
    match = re.search(rf"(?<![+] )(?<![+])(?>{ROLL})(?! [a-z]{{3}})", blow.rest)
    return plain_dice(match[0]) if match else ""
