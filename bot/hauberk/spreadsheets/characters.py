"""The columns of a party."""

import re
from collections.abc import Callable, Sequence
from typing import cast

from hauberk.reply import File
from hauberk.spreadsheets import gear, powers, reading, writing
from hauberk.spreadsheets.cells import figure, mangled, numeral, says_nothing, tally, text, truth, whole
from hauberk.spreadsheets.layout import Column, Findings, Layout, ReadCell, speed_columns
from hauberk_rules import limits
from hauberk_rules.characters.create import Figures, amend, new_character
from hauberk_rules.characters.inventory import equip, gear_name
from hauberk_rules.combat.health import at_hp
from hauberk_rules.data.classes import WAR_DOG
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Edit
from hauberk_rules.names import choose, either, fold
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
        "ep": 6 * rules.has_evasion_points, "str": "18/50", "dex": 12, "con": 15, "wis": 10,
        "race": "human" * rules.has_class_powers, "specialty": "long sword" * rules.has_class_powers,
        "abilities": "+1 saves", "xp": 4_500, "initiative": 0,
        "size": "medium", "repair": 10, "armor": next(iter(rules.armors()), ""),
        "shield": next(iter(rules.armors(shields=True)), ""),
        "weapon": "long sword +1", "offhand": "", "ruleset": rules.name,
    }  # fmt: skip
    return File("characters-template.csv", writing.table([example]))


def differences(old: Combatant, new: Combatant) -> list[Edit]:
    """An export holds all of a character, so its columns miss no change."""
    was, now = _in_words(old), _in_words(new)
    return [Edit(what, was[what], now[what]) for what in now if was[what] != now[what]]


def _in_words(who: Combatant) -> dict[str, str]:
    cells = {column.name: column.write(who) for column in _COLUMNS if column.write and column.name != "owner"}
    cells |= {"race": who.race or "human", "xp": who.xp or 0}
    cells["gear"] = ", ".join(
        sorted({item.model for item in who.armor} | {item.model for item in who.weapons})
    )
    cells["effects"] = ", ".join(effect.name for effect in who.state.effects)
    return {what: text(cell) or "none" for what, cell in cells.items()}


def _rules(findings: Findings, who: Combatant) -> Ruleset:
    return findings.armory.rulesets[who.ruleset]


def _figure(field: str, parse: Callable[[str], object] = whole) -> ReadCell[Combatant]:
    return lambda findings, who, typed: amend(
        _rules(findings, who), who, cast(Figures, {field: parse(typed)})
    )


def _equip(slot: str) -> ReadCell[Combatant]:
    return lambda findings, who, typed: equip(_rules(findings, who), who, **{slot: typed})


def _ruleset(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return replace(who, ruleset=choose(typed, RULESETS, "ruleset"))


def _strength(typed: str) -> str:
    if re.fullmatch(r"\d*[.,]\d+|(?!18/)\d+/\d+", typed):
        raise mangled(typed, "a fraction", "a Strength like 18/50")
    return typed


def _level(findings: Findings, who: Combatant, typed: str) -> Combatant:
    if re.fullmatch(r"\d*[.,]\d*[1-9]\d*", typed):
        raise mangled(typed, "a fraction", "levels like 4/3")
    # For three classes, 9/9/10 is no date.
    each = typed.count("/") + 1 == len(who.class_levels) and re.fullmatch(r"[1-9]\d?(/[1-9]\d?)*", typed)
    level = typed if each else figure(typed)
    return _figure("level", str)(findings, who, level) if level else who


def _optional(
    name: str, synonyms: str, read: ReadCell[Combatant], write: Callable[[Combatant], object] | None = None
) -> Column[Combatant]:
    """A heading under which a roster may hold its own free text. What cannot be read is left out whole."""

    def step(findings: Findings, who: Combatant, typed: str) -> Combatant:
        try:
            return who if says_nothing(typed) else read(findings, who, typed)
        except Refusal as refusal:
            if findings.exported:
                raise
            findings.doubt(who.name, f"{name} is left out. {refusal}")
            return who

    return Column(name, synonyms, step, write)


def _specialty(findings: Findings, who: Combatant, typed: str) -> Combatant:
    known = _rules(findings, who).weapons()
    if findings.exported and "fighter" in who.class_levels and fold(typed) not in map(fold, known):
        findings.remarks[f"The specialty “{typed[:60]}” is no weapon on this campaign's list."] = None
        return replace(who, specialty=gear_name(typed, known))
    return _figure("specialty", str)(findings, who, typed)


def _abilities(findings: Findings, who: Combatant, typed: str) -> Combatant:
    """Several columns may each add some."""
    lines = powers.abilities("; ".join((*who.abilities, typed)), exported=findings.exported)
    return replace(who, abilities=lines)


def _natural_attacks(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return replace(who, natural_attacks=powers.attacks(typed))


def _written_blows(who: Combatant) -> object:
    """An empty cell would give a war dog its bite back."""
    return powers.written_attacks(who.natural_attacks) or ([] if who.character_class == WAR_DOG else None)


def _used(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return replace(who, used=powers.spent(who, typed, exported=findings.exported))


def _effects(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return who.with_state(effects=powers.effects(typed))


def _stance(findings: Findings, who: Combatant, typed: str) -> Combatant:
    if fold(typed) == "standard":
        return who
    rules = _rules(findings, who)
    if not (kept := next((name for name in rules.kept_stances if fold(name) == fold(typed)), None)):
        only = f"Only {either(rules.kept_stances)}" if rules.kept_stances else f"In {rules.title} no stance"
        raise Refusal(f"{only} is kept between fights.")
    return who.with_state(stance=kept)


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


_OPTIONAL = (
    _optional("wis", "wisdom", _figure("wisdom", tally), lambda who: who.wisdom),
    _optional("race", "", _figure("race", str), lambda who: who.race),
    _optional(
        "specialty",
        "speciality, specialization, specialisation, weapon specialization, weapon specialisation",
        _specialty,
        lambda who: who.specialty,
    ),
    _optional("xp", "exp, experience, experience points", _figure("xp", tally), lambda who: who.xp),
    _optional("abilities", "", _abilities, lambda who: "; ".join(who.abilities)),
    _optional("special", "", _abilities),
    _optional("special abilities", "", _abilities),
    _optional("natural attacks", "natural attack, natural weapons", _natural_attacks, _written_blows),
    _optional("used", "slots used, spells used, uses spent", _used, lambda who: ", ".join(who.used)),
    _optional("effects", "lasting effects", _effects, lambda who: who.state.effects or None),
    _optional("stance", "", _stance, lambda who: who.state.stance),
)
_COLUMNS: tuple[Column[Combatant], ...] = (
    Column("name", "character, character name, pc", _figure("name", str), lambda who: who.name),
    Column("ruleset", "rules, system", _ruleset, lambda who: who.ruleset),
    Column(
        "class",
        "caste, character class, classes",
        _figure("character_class", str),
        lambda who: who.character_class,
    ),
    Column("level", "lvl, lv, levels", _level, lambda who: "/".join(map(str, who.levels)) or who.level),
    Column("hp", "hit points, max hp, hp max, max hit points", _figure("hp"), lambda who: who.max_hp),
    Column("current hp", "hp now, hp left, current hit points", _current_hp, lambda who: who.hp),
    Column("dead", "", _dead, lambda who: who.dead),
    Column("ep", "evasion, evasion points, max ep, ep max", _figure("ep"), lambda who: who.max_ep),
    Column("current ep", "ep now, ep left, current evasion points", _current_ep, lambda who: who.ep),
    Column("str", "strength", _figure("strength", _strength), lambda who: numeral(str(who.strength))),
    Column("dex", "dexterity", _figure("dexterity"), lambda who: who.dexterity),
    Column("con", "constitution", _figure("constitution"), lambda who: who.constitution),
    *_OPTIONAL,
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
    verbatim=("name", "level", "owner", "gear", *(column.name for column in _OPTIONAL)),
)
