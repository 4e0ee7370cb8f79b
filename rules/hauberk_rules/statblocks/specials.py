"""A monster's abilities, morale and XP, and a note of all that is left to the GM."""

import re

from hauberk_rules import limits
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.weapons import WeaponKind
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.model import replace
from hauberk_rules.statblocks.breath import breath
from hauberk_rules.statblocks.carriers import Carriers
from hauberk_rules.statblocks.damage import read_routine
from hauberk_rules.statblocks.defences import defences
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.passages import passages, settle
from hauberk_rules.statblocks.regeneration import regeneration
from hauberk_rules.statblocks.riders import riders
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.worth import experience, morale

_checked = remembered(read_abilities)


def with_specials(sheet: Sheet, monster: Monster, listed: tuple[int, ...]) -> Monster:
    name = monster.name.lower()
    printed, carriers = passages(sheet, name), Carriers(monster)
    found = [passage for passage in printed if not passage.blank]
    lines = [
        *defences(name, found),
        *regeneration(sheet, name, found),
        *riders(sheet, found, carriers),
        *breath(sheet, monster, found),
    ]
    abilities: tuple[str, ...] = ()
    for line in lines:
        try:
            abilities = _checked(";".join((*abilities, line)))
        except Refusal:
            sheet.assume(f"“{line}” cannot be applied, so it is only a note")
            sheet.note(line)
    settle(sheet, printed)
    rating, xp = morale(sheet), experience(sheet, monster, listed)
    attacks = carriers.attacks if carriers.any else _touches(sheet, abilities)
    return replace(monster, attacks=attacks, abilities=abilities, morale=rating, xp=xp, note=sheet.notes)


def _touches(sheet: Sheet, abilities: tuple[str, ...]) -> tuple[WeaponKind, ...]:
    """One whose blows only carry a rider would otherwise use its fists, which wound."""
    if not any(line.startswith("on hit:") for line in abilities):
        return ()
    number = re.match(r"\d\d?\b(?![-/d])", sheet.get("#AT"))
    return read_routine("touch 0") * min(max(int(number[0]), 1) if number else 1, limits.BLOWS)
