"""Putting monsters into a fight."""

import asyncio
from pathlib import PurePath
from typing import Annotated, Any, TypedDict, Unpack

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog, Upload
from hauberk.files.grids import decode
from hauberk.markup import escape, lines
from hauberk.reply import Reply, text_box
from hauberk.table import roster
from hauberk.table.bestiary import Bestiary
from hauberk.table.table import Table
from hauberk.views import monsters as view
from hauberk.views.sheet import lost_lines
from hauberk.views.words import ranged
from hauberk.views.working import brief
from hauberk_rules import limits, statblocks
from hauberk_rules.combatants.combatant import FOES
from hauberk_rules.combatants.creation import abilities_for, for_ruleset
from hauberk_rules.dice import parse, roll
from hauberk_rules.errors import Refusal
from hauberk_rules.plurals import singular
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.statblocks.text import LONGEST
from hauberk_rules.tables.monsters import Monster

cog = Cog()

Blocks = Annotated[
    str, About("One or more stat blocks; leave out for a box that takes many lines", longest=LONGEST)
]
BlockFile = Annotated[Upload, About("A text file of stat blocks, for more than the box holds")]
ChosenHitDice = Annotated[str, About("Which hit dice, where a block offers several; by default the least")]
Hidden = Annotated[bool, About("Unseen by players until it attacks or is shown")]
Team = Annotated[str, About("Its side; by default foes", suggest=suggest.sides, longest=limits.NAME_LENGTH)]

PROMPT = text_box("Paste stat blocks", "Orcs (4): AC 6; HD 1; hp 5 each; THAC0 19; #AT 1; Dmg 1-8")

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md")
_LARGEST_FILE = 4 * (LONGEST + 1)  # no character, nor a byte order mark, takes more than four bytes


class Figures(TypedDict, total=False):
    """What may be typed in place of a stat block, or over a bestiary entry."""

    hp: Annotated[str, About("Hit points of each: a number or dice", dice=True)]
    ep: o.Evasion
    thac0: Annotated[int, About("THAC0", limits.MODIFIER)]
    hd: Annotated[str, About("Hit dice, such as 3+1, which give hit points and THAC0")]
    damage: o.NaturalAttacks
    weapon: o.Weapon
    armor: o.Armor
    shield: o.Shield
    speed: o.Speed
    size: o.BodySize
    ac: Annotated[int, About("A printed AD&D armor class, to be turned into armor", limits.MODIFIER)]
    abilities: o.Abilities
    morale: o.Morale
    xp: o.Worth


@cog.command("encounter add", by=access.GM)
async def add(
    table: Table,
    name: Annotated[str, About("A bestiary entry, or with figures any name", suggest=suggest.monsters)],
    count: Annotated[str, About("How many: a number, or dice such as 2d4", dice=True)] = "1",
    side: Team = FOES,
    hidden: Hidden = False,
    **figures: Unpack[Figures],
) -> Answer:
    """Add monsters, from the bestiary or from figures of your own."""
    entry = _entry(table, name, figures=bool(figures), armed="weapon" in figures or "damage" in figures)
    rules = table.fight.rules
    monster = amended(rules, for_ruleset(rules, entry), figures)
    muster(table, statblocks.Reading(monster=monster, count=count), side, hidden)
    if lost := lost_lines(entry, monster):
        table.note("", secret=lost)
    return Report(private=True)


def amended(rules: Ruleset, entry: Monster, figures: Figures) -> Monster:
    """An option also displaces whatever in the entry would have outranked it."""
    given: dict[str, Any] = {**figures}
    if "hd" in given:
        entry = replace(entry, hp=None, thac0=None, calling=None, level=None, xp=None)
    if "damage" in given:
        entry = replace(entry, attacks=statblocks.read_routine(given.pop("damage")), weapon=None)
    if "ac" in given:
        entry = replace(entry, armor=None)
    if "abilities" in given:
        given["abilities"] = abilities_for(rules, given["abilities"])
    return replace(entry, **given)


def _entry(table: Table, name: str, *, figures: bool, armed: bool) -> Monster:
    """A slip of the thumb must not pass for a new kind of monster."""
    bestiary = Bestiary(table)
    if not figures:
        return bestiary.require(name, "For one of your own, give its figures, such as hd:2 damage:1d6.")
    if entry := bestiary.find(name):
        return entry
    if not armed:
        table.note("", secret=f"⚠️ {escape(bestiary.lacks(name))} This one is unarmed.")
    return Monster(name=name)


@cog.command("encounter paste", by=access.GM)
async def paste(
    table: Table,
    text: Blocks | None = None,
    side: Team = FOES,
    hidden: Hidden = False,
    file: BlockFile | None = None,
    hd: ChosenHitDice | None = None,
) -> Answer:
    """Add monsters by pasting their stat blocks from a module."""
    if (source := text_or_file(text, file)) is None:
        return Reply(prompt=PROMPT)
    readings = read_blocks(table, source, hd)
    for reading in readings:
        table.note("", secret=view.reading(reading))
        muster(table, reading, side, hidden, pasted=True)
    return Report(private=True)


def text_or_file(text: str | None, file: Upload | None) -> str | Upload | None:
    if text and file:
        raise Refusal("Give text or a file, not both.")
    return file or text


def read_blocks(table: Table, source: str | Upload, hd: str | None) -> list[statblocks.Reading]:
    weapons = list(table.records.rules().weapons())
    text, doubts = read_text(table, source)
    first, *rest = table.errands.wait(lambda: asyncio.to_thread(statblocks.read, text, weapons, hd=hd))
    return [replace(first, assumed=(*first.assumed, *doubts)), *rest]


def read_text(table: Table, source: str | Upload) -> tuple[str, list[str]]:
    """The text, and any doubt about it: a code page is only ever a guess."""
    if isinstance(source, str):
        return source, []
    text, encoding = table.errands.wait(lambda: _text_of(source))
    return text, [] if encoding.startswith("UTF") else [f"the file was read as {encoding}"]


async def _text_of(file: Upload) -> tuple[str, str]:
    not_text = Refusal(
        "That is not a plain text file. Save it as .txt; a spreadsheet goes to /bestiary import."
    )
    if PurePath(file.name).suffix.lower() not in _TEXT_SUFFIXES:  # RTF and HTML would decode, markup and all
        raise not_text
    if file.size > _LARGEST_FILE:
        raise Refusal(f"At most {LONGEST:,} characters are read at once; that file has {file.size:,} bytes.")
    data = await file.read()
    try:
        text, encoding = await asyncio.to_thread(decode, data)
    except Refusal:
        raise not_text from None
    return "\n".join(text.splitlines()), encoding  # so that Windows' line ends count once


def muster(
    table: Table, reading: statblocks.Reading, side: str, hidden: bool, *, pasted: bool = False
) -> None:
    """Bring monsters into the fight, however they were come by."""
    for what, text in (("count", reading.count), ("hp", reading.monster.hp)):
        if text and parse(text).label:
            raise Refusal(f"{what} is a number or dice, with no words after it.")
    number = roll(reading.count, table.dice)
    count = max(number.total, 1) if number.expression.dice else number.total
    monster = reading.monster
    # One alone keeps its name, which may only look like a plural.
    if count > 1 or number.expression.dice:
        monster = replace(monster, name=singular(monster.name))
    made = roster.spawn(table, monster, count, hit_points=reading.hit_points, side=side, hidden=hidden)
    first, names = made[0][0], ranged(one.name for one, _ in made)
    arrival = f"**{names}** {'join' if count > 1 else 'joins'} the fight"
    arrival += f" ({brief(number)})" if number.expression.dice else ""
    arrival += "" if first.bout.side == FOES else f", on the side “{escape(first.bout.side)}”"
    table.note(
        arrival,
        first,
        secret=lines(
            arrival + (", hidden" if hidden else ""), view.mustered(table.fight.rules, made, pasted=pasted)
        ),
    )
    table.fight.join(*(one for one, _ in made))
