"""The columns of a party."""

import re
from collections.abc import Callable, Sequence
from typing import cast

from hauberk.files import gear, reading, writing
from hauberk.files.cells import numeral, truth, whole
from hauberk.files.layout import Column, Findings, Layout, Step, speed_columns
from hauberk.reply import File
from hauberk_rules import limits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.combatants.creation import Figures, amend, new_character
from hauberk_rules.errors import Refusal, within
from hauberk_rules.gear.inventory import equip
from hauberk_rules.harm.health import at_hp
from hauberk_rules.names import choose
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks import read_size

_MEMBER = re.compile(r"[1-9][0-9]{0,18}|@[\w.-]{0,60}")  # in Discord, or at the terminal
_OVERKILL = -(10**9)


def read(data: bytes, rules: Ruleset) -> reading.Imported[Combatant]:
    """Read characters. They have no id yet, and an owner only if an export names one."""
    # The most hit points, so that a faulty hp is not blamed on current hp too.
    blank = new_character(rules, "", "", Figures(hp=limits.HIT_POINTS[1]))
    return reading.read(data, LAYOUT, rules.house, blank)


def write(party: Sequence[Combatant], format_: writing.Format) -> list[File]:
    return writing.write(party, LAYOUT, format_)


def template(rules: Ruleset) -> File:
    example = {
        "name": "Aldric", "class": next(iter(rules.classes)), "level": 3, "hp": 22,
        "ep": 6 * rules.has_evasion_points, "str": "18/50", "dex": 12, "con": 15, "initiative": 0,
        "size": "medium", "repair": 10, "armor": next(iter(rules.armors()), ""),
        "shield": next(iter(rules.armors(shields=True)), ""),
        "weapon": "long sword +1", "offhand": "", "ruleset": rules.name,
    }  # fmt: skip
    return File("characters-template.csv", writing.table([example]))


def _rules(findings: Findings, who: Combatant) -> Ruleset:
    return RULESETS[who.ruleset](findings.house)


def _figure(field: str, parse: Callable[[str], object] = whole) -> Step[Combatant]:
    return lambda findings, who, typed: amend(
        _rules(findings, who), who, cast(Figures, {field: parse(typed)})
    )


def _equip(slot: str) -> Step[Combatant]:
    return lambda findings, who, typed: equip(_rules(findings, who), who, **{slot: typed})


def _ruleset(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return replace(who, ruleset=choose(typed, RULESETS, "ruleset"))


def _strength(typed: str) -> str:
    if re.fullmatch(r"\d*[.,]\d+|(?!18/)\d+/\d+", typed):
        raise Refusal(
            f"“{typed[:20]}” is a fraction, which a spreadsheet makes of a Strength like 18/50. "
            "Format the column as text and type it again."
        )
    return typed


def _current_hp(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return at_hp(findings.house, who, within("Current hit points", whole(typed), (_OVERKILL, who.max_hp)))


def _current_ep(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return replace(who, ep=within("Current evasion points", whole(typed), (0, who.max_ep)))


def _dead(findings: Findings, who: Combatant, typed: str) -> Combatant:
    if truth(typed) and who.hp > 0:
        raise Refusal("The dead have a current hp of 0 or less.")
    return replace(who, dead=truth(typed))


def _gear(findings: Findings, who: Combatant, typed: str) -> Combatant:
    if typed.startswith("{") or findings.exported:
        return gear.unpack(_rules(findings, who), who, typed)
    findings.ignored["gear"] = None  # someone's own list of ropes and torches
    return who


def _owner(findings: Findings, who: Combatant, typed: str) -> Combatant:
    if not findings.exported:
        findings.ignored["owner"] = None
        return who
    if not _MEMBER.fullmatch(typed):
        raise Refusal(f"“{typed[:30]}” is no member's id. Leave it empty to own the character yourself.")
    return replace(who, owner=typed)


_COLUMNS: tuple[Column[Combatant], ...] = (
    Column("name", "character, character name, pc", _figure("name", str), lambda who: who.name),
    Column("ruleset", "rules, system", _ruleset, lambda who: who.ruleset),
    Column("class", "caste, character class", _figure("calling", str), lambda who: who.calling),
    Column("level", "lvl, lv", _figure("level", str), lambda who: who.level),
    Column("hp", "hit points, max hp, hp max, max hit points", _figure("hp"), lambda who: who.max_hp),
    Column("current hp", "hp now, hp left, current hit points", _current_hp, lambda who: who.hp),
    Column("dead", "", _dead, lambda who: who.dead),
    Column("ep", "evasion, evasion points, max ep, ep max", _figure("ep"), lambda who: who.max_ep),
    Column("current ep", "ep now, ep left, current evasion points", _current_ep, lambda who: who.ep),
    Column("str", "strength", _figure("strength", _strength), lambda who: numeral(str(who.strength))),
    Column("dex", "dexterity", _figure("dexterity"), lambda who: who.dexterity),
    Column("con", "constitution", _figure("constitution"), lambda who: who.constitution),
    *speed_columns(_figure("speed")),
    Column("size", "sz", _figure("size", read_size), lambda who: who.size),
    Column("repair", "repair skill", _figure("repair"), lambda who: who.repair),
    Column("owner", "", _owner, lambda who: who.owner),
    Column("gear", "", _gear, gear.packed),
    Column("armor", "armour, armor worn, armour worn", _equip("armor")),
    Column("shield", "", _equip("shield")),
    Column("weapon", "weapons, main hand, main weapon", _equip("weapon")),
    Column("offhand", "second weapon, offhand weapon", _equip("offhand")),
)
LAYOUT = Layout(
    "characters",
    limits.CHARACTERS_PER_SERVER,
    _COLUMNS,
    required=("name", "class", "hp"),
    verbatim=("name", "owner", "gear"),
)
