"""The columns of a party."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import cast, get_args

from msgspec import DecodeError, Struct, convert, json, to_builtins

from hauberk.reply import File
from hauberk.spreadsheets.cells import (
    figure,
    mangled,
    numeral,
    read_ability_lines,
    read_attacks,
    read_effects,
    read_used,
    says_nothing,
    text,
    truth,
    whole,
    whole_with_separators,
    write_attacks,
    written_effects,
)
from hauberk.spreadsheets.layout import Column, Findings, Layout, ReadCell, speed_columns
from hauberk.spreadsheets.read import Imported, read_records
from hauberk.spreadsheets.write import Format, write_csv, write_records
from hauberk_migrations.armor import with_typed_armor
from hauberk_rules import limits
from hauberk_rules.characters.casters import memorize, read_memorized, write_memorized
from hauberk_rules.characters.create import Figures, amend, new_character
from hauberk_rules.characters.experience import share_of
from hauberk_rules.characters.inventory import equip, gear_name
from hauberk_rules.characters.levels import with_least_xp, with_levels
from hauberk_rules.characters.things import acquire, read_items
from hauberk_rules.combat.health import at_hp
from hauberk_rules.data.armor import SHIELD, UNARMORED, Deflecting, Parrying, Rated, Stepped
from hauberk_rules.data.classes import WAR_DOG, Share
from hauberk_rules.data.items import COINS, ITEMS
from hauberk_rules.data.spellings import KINDRED_CLASSES
from hauberk_rules.data.weapons import damage_dice
from hauberk_rules.errors import Refusal, within
from hauberk_rules.house import House
from hauberk_rules.language.parse import read_line, read_spell
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Edit
from hauberk_rules.model.items import Coin, Item, Items, Piece, Thing, Weapon, in_order, written
from hauberk_rules.names import choose, either, fold, tidy, valid_name
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.rulesets.second_edition import dodge
from hauberk_rules.statblocks import read_size

_MEMBER = re.compile(r"[1-9][0-9]{0,18}|@[\w.-]{0,60}")  # in Discord, or at the terminal
_OVERKILL = -(10**9)
_FACTOR = (0, 99)
_PENALTY = (-9_999, 0)


def read(data: bytes, rules: Ruleset) -> Imported[Combatant]:
    """Read characters. They have no id yet, and an owner only if an export names one."""
    # The most hit points, so that a faulty hp is not blamed on current hp too.
    blank = new_character(rules, "", "", Figures(hp=limits.HIT_POINTS[1]))
    return read_records(data, LAYOUT, rules.house, blank)


def write(party: Sequence[Combatant], format_: Format) -> list[File]:
    return write_records(party, LAYOUT, format_)


def template(rules: Ruleset) -> File:
    example = {
        "name": "Aldric", "class": next(iter(rules.classes)), "level": 3, "hp": 22,
        "ep": 6 if rules.has_evasion_points else 0, "str": "18/50", "dex": 12, "con": 15, "wis": 10,
        "race": "human" if rules.has_class_powers else "",
        "specialty": "long sword" if rules.has_class_powers else "",
        "abilities": "+1 saves", "xp": 4_500, "initiative": 0,
        "size": "medium", "repair": 10, "armor": next(iter(rules.armors()), ""),
        "shield": next(iter(rules.armors(shields=True)), ""),
        "weapon": "long sword +1", "offhand": "", "items": "2 potions of healing, 30 gp",
        "ruleset": rules.name,
    }  # fmt: skip
    return File("characters-template.csv", write_csv([example]))


def differences(old: Combatant, new: Combatant) -> list[Edit]:
    """An export holds all of a character, so its columns miss no change."""
    was, now = _in_words(old), _in_words(new)
    return [Edit(what, was[what], now[what]) for what in now if was[what] != now[what]]


def _in_words(who: Combatant) -> dict[str, str]:
    cells = {column.name: column.write(who) for column in _COLUMNS if column.write and column.name != "owner"}
    cells |= {"race": who.race or "human", "xp": who.xp or 0, "share": share_of(who)}
    cells["gear"] = ", ".join(sorted({item.model for item in who.items if isinstance(item, Piece | Weapon)}))
    cells["items"] = ", ".join(map(_described, _counted(who)))
    cells["effects"] = ", ".join(effect.name for effect in who.state.effects)
    return {what: text(cell) or "none" for what, cell in cells.items()}


def _described(item: Item) -> str:
    """With its figures, where they are not the catalogue's."""
    if isinstance(item, Thing) and (item.kind.does or item.kind.lines) and item.kind != ITEMS.get(item.name):
        return f"{written(item)} [{'; '.join(filter(None, (item.kind.does, *item.kind.lines)))}]"
    return written(item)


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
    if findings.exported and re.fullmatch("0(/0)*", typed):  # a drain leaves any class there
        return with_levels(who, [0] * len(who.class_levels))
    # For three classes, 9/9/10 is no date.
    each = typed.count("/") + 1 == len(who.class_levels) and re.fullmatch(r"[1-9]\d?(/[1-9]\d?)*", typed)
    level = typed if each else figure(typed)
    who = _figure("level", str)(findings, who, level) if level else who
    # Any xp is read later. In an export, none means 0.
    return who if findings.exported else with_least_xp(_rules(findings, who), who)


def _class(findings: Findings, who: Combatant, typed: str) -> Combatant:
    """A class that no ruleset has is read as a stat block's is: an assassin as a thief."""
    known = _rules(findings, who).classes
    printed = [tidy(part) for part in typed.split("/")]
    kindred = [KINDRED_CLASSES.get(part.lower()) for part in printed]
    meant = [kin if kin and kin in known else part for part, kin in zip(printed, kindred, strict=True)]
    if meant != printed:
        findings.doubt(who.name, f"{typed} is read as {'/'.join(meant)}")
    return _figure("character_class", str)(findings, who, typed if meant == printed else "/".join(meant))


def _armor_class(findings: Findings, who: Combatant, typed: str) -> Combatant:
    """Where no suit is named, the AC stands for one. It includes Dexterity and any shield."""
    ac = within("Descending AC", whole(re.sub(r" ?[\[(].*", "", figure(typed))), limits.ARMOR_CLASS)
    if any(piece.place != SHIELD for piece in who.worn):
        findings.ignored["AC, where armor is named"] = None
        return who
    suit = ac - dodge(who, "front") + sum(1 + shield.plus for shield in who.worn)
    return _abilities(findings, who, f"ac {suit}") if suit < UNARMORED else who


def _share(typed: str) -> str:
    figures = {"1.0": "1", "0.5": "half", "0,5": "half", "1/2": "half", "½": "half", "0.0": "0"}
    return figures.get(typed) or choose(typed, get_args(Share), "share")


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
    lines = read_ability_lines("; ".join((*who.abilities, typed)), findings.version)
    return replace(who, abilities=lines)


def _natural_attacks(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return replace(who, natural_attacks=read_attacks(typed))


def _written_blows(who: Combatant) -> object:
    """An empty cell would give a war dog its bite back."""
    return write_attacks(who.natural_attacks) or ([] if who.character_class == WAR_DOG else None)


def _used(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return replace(who, used=read_used(who, typed, exported=findings.exported))


def _memorized(findings: Findings, who: Combatant, typed: str) -> Combatant:
    if findings.exported:
        return replace(who, memorized=read_memorized(who, typed))
    return memorize(_rules(findings, who), who, typed)


def _effects(findings: Findings, who: Combatant, typed: str) -> Combatant:
    return who.with_state(effects=read_effects(typed))


def _burns(findings: Findings, who: Combatant, typed: str) -> Combatant:
    burns = within("Burns", whole(figure(typed) or "0"), (0, who.max_hp - _OVERKILL))
    return who.with_state(burns=min(burns, who.max_hp - who.hp))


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
        return _read_gear(_rules(findings, who), who, typed)
    findings.ignored["gear"] = None  # someone's own list of ropes and torches
    return who


def _items(findings: Findings, who: Combatant, typed: str) -> Combatant:
    rules = _rules(findings, who)
    if not typed.startswith("["):
        return acquire(who, read_items(_as_printed(who) if findings.exported else rules, typed))
    try:
        items = convert(json.decode(typed), Items, strict=False)
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"These are not items as an export writes them ({str(error)[:100]}).") from None
    return _checked(rules, who, (*who.items, *items))


def _counted(who: Combatant) -> Items:
    """All but the gear that has no count."""
    gear = (*who.armor, *(arm for arm in who.weapons if arm.count is None))
    return tuple(item for item in who.items if item not in gear)


def _write_items(who: Combatant) -> object:
    """As they would be typed, unless that would lose something, such as a campaign's own figures."""
    if not (items := _counted(who)):
        return None
    typed = ", ".join(written(item, always_count=isinstance(item, Weapon)) for item in items)
    bare = replace(who, items=tuple(item for item in who.items if item not in items))
    with suppress(Refusal):
        if (
            not says_nothing(typed)
            and typed[0] != "["
            and acquire(bare, read_items(_as_printed(who), typed)) == who
        ):
            return typed
    return to_builtins(items)


def _as_printed(who: Combatant) -> Ruleset:
    """With no house rules, so that an export reads alike in every campaign."""
    return RULESETS[who.ruleset](House())


def _owner(findings: Findings, who: Combatant, typed: str) -> Combatant:
    if not findings.exported:
        findings.ignored["owner"] = None
        return who
    if not _MEMBER.fullmatch(typed):
        raise Refusal(f"“{typed[:30]}” is no member's id. Leave it empty to own the character yourself.")
    return replace(who, owner=typed)


# Gear as an export has it. Anyone can edit a file, so every figure is checked.


class _Gear(Struct, omit_defaults=True, forbid_unknown_fields=True):
    armor: tuple[Piece, ...] = ()
    weapons: tuple[Weapon, ...] = ()


def _write_gear(who: Combatant) -> object:
    gear = to_builtins(_Gear(who.armor, tuple(arm for arm in who.weapons if arm.count is None)))
    for item in chain(*gear.values()):
        del item["item"]  # the list that it is in tells its kind
    return gear or None


def _read_gear(rules: Ruleset, who: Combatant, typed: str) -> Combatant:
    try:
        document = with_typed_armor(json.decode(typed), who.ruleset)
        gear = convert(document, _Gear, strict=False)  # other programs write 12 as 12.0 or "12"
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"This is not gear as an export writes it ({str(error)[:100]}).") from None
    return _checked(rules, who, (*gear.armor, *gear.weapons))


def _checked(rules: Ruleset, who: Combatant, items: Items) -> Combatant:
    within("The number of items", len(items), (0, limits.ITEMS))
    faults = []
    for item in items:
        name = item.name if isinstance(item, Coin) else item.kind.name
        try:
            _check_item(rules, name, item)
        except Refusal as refusal:
            faults.append(f"“{name[: limits.NAME_LENGTH]}”: {refusal}")
    if faults:
        raise Refusal(" ".join(faults))
    who = replace(who, items=in_order(items))
    _once("Two pieces are worn on the {}.", (piece.place for piece in who.worn))
    _once("Two weapons are in the {} hand.", (weapon.hand for weapon in who.weapons if weapon.hand))
    _once("Two weapons are called {}. Give one a number.", (fold(weapon.name) for weapon in who.weapons))
    _once("There are two purses of {}.", (item.name for item in items if isinstance(item, Coin)))
    rules.check_gear(who)
    return who


def _check_item(rules: Ruleset, name: str, item: Item) -> None:
    within("count", item.quantity, (0 if isinstance(item, Thing) and item.ammunition else 1, item.most))
    if isinstance(item, Coin):
        if name not in COINS:
            raise Refusal(f"A coin is {either(COINS)}.")
        return
    if (name if isinstance(item, Thing) else gear_name(name, [name])) != valid_name(name):
        raise Refusal("Its name has stray spaces or unprintable characters.")
    if isinstance(item, Thing):
        _check_thing(item)
    else:
        _check_piece(rules, item) if isinstance(item, Piece) else _check_weapon(item)
        within("plus", item.plus, limits.MODIFIER)


def _check_thing(thing: Thing) -> None:
    kind = thing.kind
    if kind.does:
        read_spell(kind.name, kind.does)
    for line in kind.lines:
        read_line(line)
    within("The number of lines", len(kind.lines), (0, limits.ABILITIES))
    within("level", kind.level, limits.LEVEL)
    within("spends", kind.spends, (1, limits.CHARGES[1]))
    within("worth", kind.worth, (0, limits.COIN[1] * max(COINS.values())))
    within("The length of left", len(kind.left), (0, limits.ABILITY_LENGTH))
    for charges in (kind.charges, thing.charges):
        within("charges", charges or 0, limits.CHARGES)
    if tidy(kind.left) != kind.left:
        raise Refusal("What it leaves to the GM has stray spaces or unprintable characters.")
    if (kind.charges is None) != (thing.charges is None) or (
        thing.charges is not None and thing.quantity > 1
    ):
        raise Refusal("What has charges is listed singly, and its kind has charges too.")


def _check_piece(rules: Ruleset, piece: Piece) -> None:
    kind = piece.kind
    places = [kind.place] if kind.place else rules.locations
    if piece.place not in places or piece.place not in (*rules.locations, SHIELD):
        raise Refusal(f"It cannot be worn on “{piece.place[:20]}” in {rules.title}.")
    within("The points of its kind", kind.points, limits.HIT_POINTS)
    within("max", piece.max, (1, kind.points))
    within("points", piece.points, (0, piece.max))
    alike = rules.armors(shields=piece.place == SHIELD).values()
    if type(kind) not in map(type, alike):
        raise Refusal(f"It does not work as armor does in {rules.title}.")
    match kind:
        case Stepped(steps=steps):
            within("The number of steps", len(steps), _FACTOR)
            for earlier, step in zip((1, *steps), steps, strict=False):
                within("The next step", step, (earlier, kind.points))
        case Rated():
            within("rating", kind.rating, _FACTOR)
            within("evasion", kind.evasion, limits.MODIFIER)
        case Parrying():
            for parries in kind.parries:
                within("parries", parries, limits.POINTS)
        case Deflecting():
            within("bonus", kind.bonus, limits.MODIFIER)


def _check_weapon(weapon: Weapon) -> None:
    kind = weapon.kind
    if weapon.natural or not 0 < len(kind.uses) == len(set(kind.uses)):
        raise Refusal("A weapon needs a size, and its uses listed once each.")
    for dice in (kind.damage, kind.against_large):
        if damage_dice(dice) != dice:
            raise Refusal(f"Write its damage as {damage_dice(dice)}.")
    within("speed", kind.speed, _FACTOR)
    if kind.rate_of_fire:
        within("Shots in odd rounds", kind.rate_of_fire[0], (1, 5))
        within("Shots in even rounds", kind.rate_of_fire[1], (0, 5))
    within("number", weapon.number, (1, limits.ITEMS))
    within("fumbles", weapon.fumbles, limits.POINTS)
    within("hit", weapon.hit, _PENALTY)
    within("damage", weapon.damage, _PENALTY)


def _once(fault: str, values: Iterable[str]) -> None:
    if twice := [value for value, times in Counter(values).items() if times > 1]:
        raise Refusal(fault.format(twice[0]))


# The columns, in the order that they are read


_OPTIONAL = (
    _optional("wis", "wisdom", _figure("wisdom", whole_with_separators), lambda who: who.wisdom),
    _optional("race", "", _figure("race", str), lambda who: who.race),
    _optional(
        "specialty",
        "speciality, specialization, specialisation, weapon specialization, weapon specialisation",
        _specialty,
        lambda who: who.specialty,
    ),
    _optional(
        "xp", "exp, experience, experience points", _figure("xp", whole_with_separators), lambda who: who.xp
    ),
    _optional("share", "xp share", _figure("share", _share), lambda who: who.share),
    _optional("abilities", "", _abilities, lambda who: "; ".join(who.abilities)),
    _optional("special", "", _abilities),
    _optional("special abilities", "", _abilities),
    _optional("natural attacks", "natural attack, natural weapons", _natural_attacks, _written_blows),
    _optional(
        "spells",
        "memorized, memorised, spells memorized, memorized spells, spells memorised, memorised spells",
        _memorized,
        write_memorized,
    ),
    _optional(
        "used", "slots used, spells used, uses spent", _used, lambda who: ", ".join(map(str, who.used))
    ),
    _optional("effects", "lasting effects", _effects, written_effects),
    _optional("burns", "", _burns, lambda who: who.state.burns),
    _optional("stance", "", _stance, lambda who: who.state.stance),
)
_COLUMNS: tuple[Column[Combatant], ...] = (
    Column("name", "character, character name, pc", _figure("name", str), lambda who: who.name),
    Column("ruleset", "rules, system", _ruleset, lambda who: who.ruleset),
    Column(
        "class",
        "caste, character class, classes",
        _class,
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
    Column("gear", "", _gear, _write_gear),
    _optional("items", "things", _items, _write_items),
    _optional(
        "rank",
        "",
        _figure("rank", lambda typed: choose(typed, ("front", "back"), "rank")),
        lambda who: who.rank,
    ),
    Column("armor", "armour, armor worn, armour worn", _equip("armor")),
    Column("shield", "", _equip("shield")),
    Column("weapon", "weapons, main hand, main weapon", _equip("weapon")),
    Column("offhand", "second weapon, offhand weapon", _equip("offhand")),
    _optional("ac", "armor class, armour class", _armor_class),
)
LAYOUT = Layout(
    "characters",
    limits.CHARACTERS_PER_SERVER,
    _COLUMNS,
    required=("name", "class", "hp"),
    verbatim=("name", "level", "owner", "gear", "items", "ac", *(column.name for column in _OPTIONAL)),
)
