"""The columns of a bestiary."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json

from hauberk.files import printed, reading, writing
from hauberk.files.cells import figure, numeral, truth, whole
from hauberk.files.layout import Column, Findings, Layout, Step, speed_columns
from hauberk.reply import File
from hauberk_rules import limits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.combatants.creation import combatant_name, for_ruleset, new_monster
from hauberk_rules.errors import Refusal, within
from hauberk_rules.gear.inventory import is_nothing
from hauberk_rules.house.rules import House
from hauberk_rules.names import valid_name
from hauberk_rules.records import replace
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks import read_routine, read_size, write_routine
from hauberk_rules.tables.classes import CLASSES
from hauberk_rules.tables.monsters import HitDice, Monster
from hauberk_rules.tables.spellings import choose_class
from hauberk_rules.tables.weapons import WeaponKind, damage_dice, natural

_BLOWS = (1, limits.BLOWS)
_DESCENDING = (limits.MODIFIER[0], 10)
_TEMPLATE = (
    ("name", "ac", "hd", "hp", "thac0", "damage", "weapon", "size", "note"),
    ("Mire Raider", 6, 1, "", 19, "", "spear", "medium", "Flees when its chief falls"),
    ("Fen Howler", 5, "4+1", 21, "", "claw 1d3/claw 1d3/bite 2d4", "", "large", ""),
)


def read(data: bytes, house: House) -> reading.Imported[Monster]:
    return reading.read(data, LAYOUT, house, Monster(name=""))


def write(bestiary: Sequence[Monster], format_: writing.Format) -> list[File]:
    return writing.write(bestiary, LAYOUT, format_)


def template() -> File:
    header, *examples = _TEMPLATE
    return File(
        "monsters-template.csv", writing.table([dict(zip(header, row, strict=True)) for row in examples])
    )


def _field(field: str, parse: Callable[[str], Any]) -> Step[Monster]:
    return lambda findings, monster, typed: replace(monster, **{field: parse(typed)})


def _number(field: str, what: str, bounds: tuple[int, int]) -> Step[Monster]:
    return _field(field, lambda typed: within(what, whole(typed), bounds))


def _hit_points(typed: str) -> str:
    if typed.isdecimal():
        return str(within("Hit points", whole(typed), limits.HIT_POINTS))
    return damage_dice(typed)


def _routine(typed: str) -> tuple[WeaponKind, ...]:
    try:
        blows = json.decode(typed, type=list[tuple[str, str]])
    except DecodeError:
        blows = [(blow.name, blow.damage) for blow in read_routine(typed)]
    within("The number of attacks", len(blows), (0, limits.BLOWS))
    return tuple(natural(damage_dice(dice), name and valid_name(name)) for name, dice in blows)


def _written_routine(monster: Monster) -> object:
    """Write the routine as a module would, unless that reads back as something else, as 1/1/10 does."""
    with suppress(Refusal):
        if _routine(figure(written := write_routine(monster.attacks))) == monster.attacks:
            return numeral(written)
    return [(blow.name, blow.damage) for blow in monster.attacks]


def _in_ruleset(house: House, monster: Monster) -> Combatant:
    """Make it as /encounter add would, under the first ruleset that has its gear."""
    refusals = {}
    for rules in (ruleset(house) for ruleset in RULESETS.values()):
        try:
            return new_monster(rules, for_ruleset(rules, replace(monster, name="Monster", ac=None)))
        except Refusal as refusal:
            refusals[str(refusal)] = rules.title
    named = (f"{title}: {why}" for why, title in refusals.items())
    raise Refusal(" ".join(named if len(refusals) > 1 else refusals))


def _gear(slot: str) -> Step[Monster]:
    def step(findings: Findings, monster: Monster, typed: str) -> Monster:
        if not findings.exported and is_nothing(typed, _catalogue(findings.house)):
            return monster  # whose AC is then that of its hide
        monster = _field(slot, str)(findings, monster, typed)
        try:
            _in_ruleset(findings.house, monster)
        except Refusal:
            # An entry only names its gear, so an export may come from a server with a longer list.
            if not findings.exported or len(typed) > 2 * limits.NAME_LENGTH:
                raise
            findings.remarks[f"Add “{typed}” with /rules before using the monsters that have it."] = None
        return monster

    return step


def _catalogue(house: House) -> Iterator[str]:
    for rules in (ruleset(house) for ruleset in RULESETS.values()):
        yield from (*rules.weapons(), *rules.armors(), *rules.armors(shields=True))


def _note(typed: str) -> str:
    within("The length of a note", len(typed), (0, limits.NOTE_LENGTH))
    return typed


def _begin(findings: Findings, cells: Mapping[str, str]) -> Monster:
    """Take an export's figures as they stand. Any others, as after an edit, are for the stat-block reader."""
    if findings.exported and cells.keys() <= _WRITTEN:
        with suppress(Refusal):
            monster = Monster(name="")
            for column in filter(cells.__contains__, _EXACT):
                monster = _EXACT[column](findings, monster, cells[column])
            return monster
    weapon = None
    if "weapon" in cells:
        with suppress(Refusal):  # which its own column reports
            weapon = _in_ruleset(findings.house, Monster(name="", weapon=cells["weapon"])).holding()
    return printed.read(findings, cells, weapon)


_EXACT: dict[str, Step[Monster]] = {
    "class": _field("calling", lambda typed: choose_class(typed, CLASSES)),
    "level": _number("level", "Level", limits.LEVEL),
    "ac": _number("ac", "Descending AC", _DESCENDING),
    "hd": _field("hd", lambda typed: str(HitDice.read(typed))),
    "hp": _field("hp", _hit_points),
    "thac0": _number("thac0", "THAC0", limits.MODIFIER),
    "damage": _field("attacks", _routine),
    "size": _field("size", read_size),
    "note": _field("note", _note),
}
_ATTACKS = "#at, att, atts, atk, # of attacks, no. attacks, no. of attacks, num attacks, number of attacks"
_COLUMNS: tuple[Column[Monster], ...] = (
    Column("name", "monster, creature, monster name", _field("name", combatant_name), lambda it: it.name),
    Column("ac", "armor class, armour class", write=lambda it: it.ac),
    Column("hd", "hit dice, hit die", write=lambda it: numeral(it.hd)),
    Column("hp", "hit points, max hp", write=lambda it: numeral(it.hp)),
    Column("ep", "evasion, evasion points", _number("ep", "Evasion points", limits.POINTS), lambda it: it.ep),
    Column("thac0", "thaco", write=lambda it: it.thac0),
    Column("damage", "dmg, dam, damage/attack, dmg/att, damage per attack", write=_written_routine),
    Column("weapon", "weapons", _gear("weapon"), lambda it: it.weapon),
    Column("swings", "", _number("swings", "Swings", _BLOWS), lambda it: it.swings),
    Column("extra blow", "", _field("extra_blow", truth), lambda it: it.extra_blow or None),
    Column("attacks", _ATTACKS),
    Column("armor", "armour", _gear("armor"), lambda it: it.armor),
    Column("shield", "", _gear("shield"), lambda it: it.shield),
    *speed_columns(_number("speed", "Speed", limits.MODIFIER)),
    Column("size", "sz", write=lambda it: it.size),
    Column("class", "", write=lambda it: it.calling),
    Column("level", "lvl", write=lambda it: it.level),
    Column("special attacks", "sa, special attack"),
    Column("special defenses", "sd, special defense, special defences, special defence"),
    Column("special", "special abilities"),
    Column("magic resistance", "mr"),
    Column("morale", "ml"),
    Column("xp", "xp value, level/xp, level/xp value, experience"),
    Column("save", "sv, saves, save as, saving throws"),
    Column("note", "notes", write=lambda it: it.note),
    Column("description", ""),
)
_WRITTEN = {column.name for column in _COLUMNS if column.write}
LAYOUT = Layout(
    "monsters",
    limits.BESTIARY,
    _COLUMNS,
    required=("name",),
    verbatim=("name", *printed.PROSE, *printed.SPECIALS),
    begin=_begin,
)
