"""Blocks assembled into monsters."""

import re
from collections.abc import Collection, Mapping
from itertools import pairwise

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import fold, valid_name
from hauberk_rules.statblocks import figures
from hauberk_rules.statblocks.attacks import read_attacks
from hauberk_rules.statblocks.blocks import Block, blocks
from hauberk_rules.statblocks.headings import Heading, read_heading
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import clean, masked, quote
from hauberk_rules.tables.monsters import Monster
from hauberk_rules.tables.weapons import WEAPONS

_UNNAMED = "Monster"
_CLASS = r"[CFMPRTW]|MU|Pr|Ftr|Clr|Thf|Pal|Rgr|Drd|Ill|Wiz|Fighter|Cleric|Thief|(?i:level|lvl)"
_LEVEL = re.compile(  # "; F4;", ", hm F4/T3" or "4th-level"
    rf"[;,:(] ?(?:[a-z]{{2,3}} )?(?:{_CLASS}):? ?([1-9]\d?)(?:[ /][A-Z][\w -]{{1,12}})?[;,)\n]"
    r"|\b([1-9]\d?)(?i:st|[nr]?d|th)[ -](?i:level(?! spell))"
)


class Reading(Struct, frozen=True):
    """What one stat block says."""

    monster: Monster
    count: str = "1"  # a number or dice
    hit_points: tuple[int, ...] = ()  # one for each monster, if the block lists them
    assumed: tuple[str, ...] = ()  # whatever was guessed or left out


def read(text: str, weapons: Collection[str] = WEAPONS) -> list[Reading]:
    """Read every stat block in the text, or refuse them all."""
    found = blocks(clean(text))
    if not found:
        raise Refusal("I see no stat block there. One looks like: Orcs (4): AC 6; HD 1; #AT 1; Dmg 1d8")
    catalogue = {fold(name): name for name in weapons}
    headings = [read_heading(block.heading) for block in found]
    readings = []
    for block, (heading, following) in zip(found, pairwise([*headings, Heading()]), strict=True):
        try:
            readings.append(_reading(_sheet(block, heading, following.before), heading, catalogue))
        except Refusal as refusal:
            raise Refusal(f"{quote(heading.name or _UNNAMED)}: {refusal}") from None
    return readings


def _reading(sheet: Sheet, heading: Heading, catalogue: Mapping[str, str]) -> Reading:
    hd, points = figures.health(sheet, heading.number)
    listed = tuple(map(int, points)) if len(points) > 1 else ()
    count = heading.number or str(len(listed) or 1)
    if count.isdigit():
        within("The number of monsters", int(count), (1, limits.COMBATANTS))
    if listed and count != str(len(listed)):
        raise Refusal(f"The count is {count} but hp lists {len(listed)}. Make them agree.")
    attacks, weapon, swings = read_attacks(sheet, catalogue)
    monster = Monster(
        name=valid_name(heading.name or _UNNAMED),
        ac=figures.armor_class(sheet),
        hd=hd,
        hp=points[0] if len(points) == 1 else None,
        thac0=figures.thac0(sheet, hd),
        attacks=attacks,
        weapon=weapon,
        swings=swings,
        size=figures.size(sheet),
        note=sheet.notes,  # last, as reading the others adds to it
    )
    return Reading(monster, count, listed, tuple(sheet.assumed))


def _sheet(block: Block, heading: Heading, prose: str) -> Sheet:
    for key in ("AC", "HD", "hp", "THAC0"):
        if sum(field.key == key for field in block.fields) > 1:
            raise Refusal(f"{key} is given twice. Remove one, or put a name and colon before each monster.")
    sheet = Sheet()
    if not heading.name:
        sheet.assume(f"no name, so {_UNNAMED}")
    elif block.run_on or heading.guessed:
        sheet.assume("the name is a guess, picked out of other text")
    if not heading.number and re.search(r"\(\d+ [a-z]", heading.name):  # "(6 male, 9 female)"
        sheet.assume("the numbers in the name are not a count")
    sheet.note(heading.about)
    for field in block.fields:
        sheet.add(field)
    for text in block.strays:
        sheet.set_aside(text)
    sheet.note(prose)
    described = [heading.name + heading.about, *(f"{f.word} {masked(f.text)}" for f in block.fields)]
    if level := _LEVEL.search("; ".join(described)):
        sheet.values.setdefault("HD", f"level {level[1] or level[2]}")
    if re.match(r"-?\d+ -?\d+( |$)", sheet.get("AC")):
        raise Refusal(f"AC {quote(sheet.get('AC'))} has a column for each monster. Keep one in every field.")
    # In "AC - 5, HD - 2" the dash is a colon and no minus sign.
    if (sheet.get("HD") or sheet.get("hp")).startswith("-"):
        sheet.values = {key: value.removeprefix("-").strip() for key, value in sheet.values.items()}
    return sheet
