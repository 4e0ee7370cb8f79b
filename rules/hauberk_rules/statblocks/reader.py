"""Blocks assembled into monsters."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.spells import PROGRESSIONS
from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.dice import roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.names import valid_name
from hauberk_rules.statblocks import figures
from hauberk_rules.statblocks.abilities import note, spells_outside, with_abilities
from hauberk_rules.statblocks.armor import printed_armor
from hauberk_rules.statblocks.attacks import read_attacks
from hauberk_rules.statblocks.audit import doubt_unused
from hauberk_rules.statblocks.blocks import Block, PrintedField, find_blocks
from hauberk_rules.statblocks.cleaning import clean
from hauberk_rules.statblocks.columns import split_columns
from hauberk_rules.statblocks.fields import Fields
from hauberk_rules.statblocks.headings import Heading
from hauberk_rules.statblocks.hit_dice import choose_hit_dice, class_and_level, hit_dice_and_points
from hauberk_rules.statblocks.kinds import kin, well_known
from hauberk_rules.statblocks.labels import key_of
from hauberk_rules.statblocks.mentions import is_plural
from hauberk_rules.statblocks.text import brackets, cache_short, quote, trim
from hauberk_rules.statblocks.weapons import WeaponNames, second_weapon, weapon_names
from hauberk_rules.statblocks.well_known import fill_in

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


def read(
    text: str, weapons: Collection[str] = WEAPONS, *, hd: str | int | None = None, around: str = ""
) -> list[Reading]:
    """Read every stat block in the text, or refuse them all.

    `hd` picks from each choice of hit dice. The prose `around` the blocks may tell how many there are.
    """
    text = clean(text)
    found = [column for block in find_blocks(text) for column in split_columns(block)]
    if not found:
        raise Refusal("I see no stat block there. One looks like: Orcs (4): AC 6; HD 1; #AT 1; Dmg 1d8")
    wanted = None if hd is None else "".join(str(hd).split())
    known = weapon_names(frozenset(weapons))
    readings, chosen, first = list[Reading](), False, 0
    bracketed = " ".join(text[start:end] for start, end in brackets(text))
    for block in found:
        with _naming(block):
            block.around = around
            fields = Fields(block)
            chosen |= choose_hit_dice(fields, wanted, advice="; the hd option chooses another")
            readings.append(_reading(fields, known, pasted=True))
        if block.goes_on:
            readings[first:] = _spells_to_caster(readings[first:], spells_outside(fields, bracketed))
        else:
            first = len(readings) - 1
    if wanted and not chosen and any(reading.monster.hd != wanted for reading in readings):
        raise Refusal(
            "hd chooses from hit dice such as 4-7, and no block there offers a choice. Leave it out."
        )
    return readings


def _spells_to_caster(sentence: list[Reading], lines: set[str]) -> list[Reading]:
    """Spells listed after `a cleric (…) and 6 skeletons (…)` are the cleric's, if only one could cast."""
    *others, last = sentence
    casters = [it for it in sentence if PROGRESSIONS.keys() & (it.monster.character_class or "").split("/")]
    moved = tuple(line for line in last.monster.abilities if line in lines)
    if not moved or len(casters) != 1 or (caster := casters[0]) is last:
        return sentence
    given = replace(
        caster,
        monster=replace(caster.monster, abilities=(*caster.monster.abilities, *moved)[: limits.ABILITIES]),
        assumed=(*caster.assumed, f"the spells listed after {last.monster.name} are read as its own"),
    )
    kept = replace(last.monster, abilities=tuple(it for it in last.monster.abilities if it not in moved))
    return [*(given if it is caster else it for it in others), replace(last, monster=kept)]


def read_fields(name: str, cells: Mapping[str, str], weapons: Collection[str] = WEAPONS) -> Reading:
    """Read one monster from fields that are already cut apart, as a spreadsheet's are."""
    filled = [
        PrintedField(key_of(label), label, value) for label, text in cells.items() if (value := _cell(text))
    ]
    fields = Fields(Block(Heading(name), filled))
    if several := _SEVERAL.match(fields.get("hp")):
        fields.doubt("hp", f"read as {several[1]}")
        fields.values["hp"] = several[1]
    choose_hit_dice(fields, None)
    return _reading(fields, weapon_names(frozenset(weapons)))


@cache_short
def _cell(text: str) -> str:
    """A cell as it would stand among a block's fields. Empty if it says nothing."""
    return f"{clean(text)}; " if trim(text).strip("-") else ""


@contextmanager
def _naming(block: Block) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{quote(block.heading.name or _UNNAMED)}: {refusal}") from None


def _reading(fields: Fields, weapons: WeaponNames, *, pasted: bool = False) -> Reading:
    heading = fields.block.heading
    name = _name(fields, heading)
    character_class = class_and_level(fields)
    if (known := well_known(name) if pasted else None) and not character_class:
        fill_in(fields, known, weapons)
    hd, points = hit_dice_and_points(fields, heading.number)
    if character_class and not points:
        points = [character_class.hit_points]
    listed = tuple(map(int, points)) if len(points) > 1 else ()
    attacks = read_attacks(fields, weapons)
    thac0 = figures.thac0(fields)
    if not hd and not (points and _FRAIL.fullmatch(points[0])):
        if thac0 is None:
            fields.assume("no HD, so THAC0 20")
        elif pasted and not fields.get("HD"):
            fields.assume("no HD or level is found")
    monster = Monster(
        name=name,
        printed_armor=printed_armor(fields),
        ac=figures.armor_class(fields, pasted=pasted),
        hd=hd,
        hp=points[0] if len(points) == 1 else None,
        thac0=character_class.thac0 if character_class and thac0 is None else thac0,
        attacks=attacks.natural,
        weapon=attacks.weapon,
        second_weapon=second_weapon(fields, weapons, attacks.weapon),
        swings=attacks.swings,
        extra_blow=attacks.extra_blow,
        character_class=character_class.name if character_class else None,
        level=character_class.level if character_class else None,
        size=figures.size(fields),
    )
    monster = with_abilities(fields, monster, known or (kin(name) if pasted else None))
    morale, xp = figures.morale(fields, pasted=pasted), figures.experience(fields, monster, listed)
    monster = replace(monster, morale=morale, xp=xp, note=note(fields))
    count = _count(fields, listed)
    doubt_unused(fields, monster, counted=bool(heading.number or listed))
    return Reading(monster, count, listed, tuple(fields.assumed), fields.get("ML"))


def _name(fields: Fields, heading: Heading) -> str:
    if not heading.name:
        fields.assume(f"no name, so {_UNNAMED}")
    elif heading.guessed:
        fields.assume("the name is a guess, picked out of other text")
    if not heading.number and re.search(r"\(\d+ (?!level|head)[a-z]", heading.name):  # "(6 male, 9 female)"
        fields.assume("the numbers in the name are not a count")
    elif not heading.number and _EACH.fullmatch(fields.get("hp")) and not fields.block.count_told:
        fields.doubt("hp", "no count is found, so there is one")
    elif (heading.number or "").isdigit() and int(heading.number or 0) > 20 and not is_plural(heading.name):
        fields.assume(f"{heading.number} is read as the count")  # and not a room's number or hit points
    return valid_name(heading.name or _UNNAMED)


def _count(fields: Fields, listed: tuple[int, ...]) -> str:
    heading = fields.block.heading
    count = heading.number or str(len(listed) or 1)
    if not (heading.number or listed or fields.block.in_manual) and (told := fields.block.count_told):
        count = told
        fields.assume(f"the count of {count} is taken from the text around it")
    if count.isdigit():
        within("The number of monsters", int(count), (1, limits.COMBATANTS))
    # Beside dice, they are listed for the most that may come.
    if listed and len(listed) != roll(count, lambda sides: sides).total:
        fields.assume(f"the count is {count} but hp lists {len(listed)}, so those are taken in turn")
    return count
