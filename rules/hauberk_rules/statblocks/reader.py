"""Blocks assembled into monsters."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import valid_name
from hauberk_rules.statblocks import figures, variants
from hauberk_rules.statblocks.arms import Catalogue, catalogue_of
from hauberk_rules.statblocks.attacks import read_attacks
from hauberk_rules.statblocks.blocks import Block, PrintedField, blocks
from hauberk_rules.statblocks.callings import read_calling
from hauberk_rules.statblocks.columns import columns
from hauberk_rules.statblocks.headings import Heading
from hauberk_rules.statblocks.health import health
from hauberk_rules.statblocks.labels import key_of
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.specials import with_specials
from hauberk_rules.statblocks.text import clean, quote, trim

_UNNAMED = "Monster"
_SEVERAL = re.compile(r"(\d+)(?:, |,(?!\d{3})| ?[/&] ?| and | )\d")  # "7, 5, 3", where one figure is wanted
_EACH = re.compile(r"\d+ (?:each|ea|apiece)")
_FRAIL = re.compile(r"(?:1d)?[1-8](?:[+-]1)?")  # hit points that go with THAC0 20


class Reading(Struct, frozen=True):
    """What one stat block says."""

    monster: Monster
    count: str = "1"  # a number or dice
    hit_points: tuple[int, ...] = ()  # one for each monster, if the block lists them
    assumed: tuple[str, ...] = ()  # whatever was in doubt, and what was made of it
    printed_morale: str = ""


def read(text: str, weapons: Collection[str] = WEAPONS, *, hd: str | int | None = None) -> list[Reading]:
    """Read every stat block in the text, or refuse them all. `hd` picks from each choice of hit dice."""
    found = [column for block in blocks(clean(text)) for column in columns(block)]
    if not found:
        raise Refusal("I see no stat block there. One looks like: Orcs (4): AC 6; HD 1; #AT 1; Dmg 1d8")
    wanted = None if hd is None else "".join(str(hd).split())
    catalogue, readings, chosen = catalogue_of(frozenset(weapons)), [], False
    for block in found:
        with _naming(block):
            sheet = Sheet(block)
            chosen |= variants.narrow(sheet, wanted, advice="; the hd option chooses another")
            readings.append(_reading(sheet, catalogue))
    if wanted and not chosen and any(reading.monster.hd != wanted for reading in readings):
        raise Refusal(
            "hd chooses from hit dice such as 4-7, and no block there offers a choice. Leave it out."
        )
    return readings


def read_fields(name: str, fields: Mapping[str, str], weapons: Collection[str] = WEAPONS) -> Reading:
    """Read one monster from fields that are already cut apart, as a spreadsheet's are."""
    filled = [
        PrintedField(key_of(label), label, value) for label, text in fields.items() if (value := _cell(text))
    ]
    sheet = Sheet(Block(Heading(name), filled))
    if several := _SEVERAL.match(sheet.get("hp")):
        sheet.doubt("hp", f"read as {several[1]}")
        sheet.values["hp"] = several[1]
    variants.narrow(sheet, None)
    return _reading(sheet, catalogue_of(frozenset(weapons)))


@remembered
def _cell(text: str) -> str:
    """A cell as it would stand among a block's fields. Empty if it says nothing."""
    return f"{clean(text)}; " if trim(text).strip("-") else ""


@contextmanager
def _naming(block: Block) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{quote(block.heading.name or _UNNAMED)}: {refusal}") from None


def _reading(sheet: Sheet, catalogue: Catalogue) -> Reading:
    heading = sheet.block.heading
    name = _name(sheet, heading)
    character_class = read_calling(sheet)
    hd, points = health(sheet, heading.number)
    if character_class and not points:
        points = [character_class.hit_points]
    listed = tuple(map(int, points)) if len(points) > 1 else ()
    attacks, thac0 = read_attacks(sheet, catalogue), figures.thac0(sheet)
    if thac0 is None and not hd and not (points and _FRAIL.fullmatch(points[0])):
        sheet.assume("no HD, so THAC0 20")
    monster = Monster(
        name=name,
        ac=figures.armor_class(sheet),
        hd=hd,
        hp=points[0] if len(points) == 1 else None,
        thac0=character_class.thac0 if character_class and thac0 is None else thac0,
        attacks=attacks.natural,
        weapon=attacks.weapon,
        swings=attacks.swings,
        extra_blow=attacks.extra_blow,
        character_class=character_class.name if character_class else None,
        level=character_class.level if character_class else None,
        size=figures.size(sheet),
    )
    monster = with_specials(sheet, monster, listed)
    return Reading(monster, _count(heading, listed), listed, tuple(sheet.assumed), sheet.get("ML"))


def _name(sheet: Sheet, heading: Heading) -> str:
    if not heading.name:
        sheet.assume(f"no name, so {_UNNAMED}")
    elif heading.guessed:
        sheet.assume("the name is a guess, picked out of other text")
    if not heading.number and re.search(r"\(\d+ (?!level)[a-z]", heading.name):  # "(6 male, 9 female)"
        sheet.assume("the numbers in the name are not a count")
    elif not heading.number and _EACH.fullmatch(sheet.get("hp")):
        sheet.doubt("hp", "no count is found, so there is one")
    return valid_name(heading.name or _UNNAMED)


def _count(heading: Heading, listed: tuple[int, ...]) -> str:
    count = heading.number or str(len(listed) or 1)
    if count.isdigit():
        within("The number of monsters", int(count), (1, limits.COMBATANTS))
    if listed and count != str(len(listed)):
        raise Refusal(f"The count is {count} but hp lists {len(listed)}. Make them agree.")
    return count
