"""Making characters and monsters, and changing their figures."""

import re
from typing import TypedDict

from hauberk_rules import limits
from hauberk_rules.characters.inventory import equip, wear
from hauberk_rules.characters.levels import with_classes, with_least_xp
from hauberk_rules.data.armor import SHIELD, SUIT_AC, UNARMORED, Deflecting
from hauberk_rules.data.classes import CLASSES, Share, average_hp, warrior_rate
from hauberk_rules.data.monsters import HitDice, Monster, Size
from hauberk_rules.data.scores import RACES, Strength
from hauberk_rules.data.spellings import WEAPON_WORDS, respelled
from hauberk_rules.data.weapons import WeaponKind
from hauberk_rules.dice import parse
from hauberk_rules.errors import Refusal, within
from hauberk_rules.language.parse import read_abilities, read_line
from hauberk_rules.model import replace
from hauberk_rules.model.abilities import Power
from hauberk_rules.model.combatant import FOES, PARTY, Combatant, Edit, FightState, Rank
from hauberk_rules.names import choose, either, fold, valid_name
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.statblocks import read_routine

_LONGEST_EDIT = 300
_NEW = Edit("new", "", "")
_SIGNS = str.maketrans({**dict.fromkeys("−–—－", "-"), "＋": "+"})
_FIGURE = re.compile(r"[+-]?(?:\d{1,18}|\d{1,3}(?:,\d{3}){1,5})")


class Figures(TypedDict, total=False):
    """What is written on a character's sheet."""

    name: str
    character_class: str
    hp: int
    level: str  # several classes have / between
    ep: int
    strength: str
    dexterity: int
    constitution: int
    speed: int
    size: Size
    repair: int
    rank: Rank
    race: str
    wisdom: int
    specialty: str
    abilities: str
    damage: str
    xp: int
    share: Share


def new_character(rules: Ruleset, id_: str, owner: str, figures: Figures) -> Combatant:
    """Given no hit points, they have the average for their classes and levels."""
    who = amend(rules, Combatant(id=id_, name="", ruleset=rules.name, owner=owner, hp=1, max_hp=1), figures)
    if "hp" not in figures and (levels := who.class_levels):
        each = [average_hp(rules.classes.get(name, "warrior"), level) for name, level in levels.items()]
        who = amend(rules, who, Figures(hp=sum(each) // len(each)))
    return who if "xp" in figures else with_least_xp(rules, who)


def amend(rules: Ruleset, old: Combatant, figures: Figures) -> Combatant:
    """Change figures. A new maximum keeps the wound, though it fells nobody and raises nobody."""
    max_hp = within("Hit points", figures.get("hp", old.max_hp), limits.HIT_POINTS)
    max_ep = within("Evasion points", figures.get("ep", old.max_ep), limits.POINTS)
    if max_ep and not rules.has_evasion_points:
        raise Refusal(f"{rules.title} has no evasion points. Leave out ep.")
    old = with_classes(rules, old, figures.get("character_class"), figures.get("level"))
    old = _with_training(rules, old, figures.get("race"), figures.get("specialty"))
    return replace(
        old,
        name=combatant_name(figures["name"]) if "name" in figures else old.name,
        max_hp=max_hp,
        hp=max(old.hp + max_hp - old.max_hp, 1) if old.hp > 0 else old.hp,
        max_ep=max_ep,
        ep=max(old.ep + max_ep - old.max_ep, 0),
        strength=Strength.read(figures["strength"]) if "strength" in figures else old.strength,
        dexterity=within("Dexterity", figures.get("dexterity", old.dexterity), limits.ABILITY),
        constitution=within("Constitution", figures.get("constitution", old.constitution), limits.ABILITY),
        wisdom=within("Wisdom", figures.get("wisdom", old.wisdom), limits.ABILITY),
        speed=within("Speed", figures.get("speed", old.speed), limits.MODIFIER),
        size=figures.get("size", old.size),
        rank=figures.get("rank", old.rank),
        repair=within("Repair skill", figures.get("repair", old.repair), limits.MODIFIER),
        abilities=abilities_for(rules, figures["abilities"]) if "abilities" in figures else old.abilities,
        natural_attacks=_natural_attacks(figures["damage"]) if "damage" in figures else old.natural_attacks,
        xp=within("Experience", figures["xp"], limits.EXPERIENCE) if "xp" in figures else old.xp,
        share=figures.get("share", old.share),
    )


def abilities_for(rules: Ruleset, typed: str) -> tuple[str, ...]:
    """Read lines, and check what in them is the ruleset's to define."""
    lines = read_abilities(typed)
    uses = rules.touches()
    for ability in map(read_line, lines) if uses else ():
        if isinstance(ability, Power) and ability.touch and ability.touch not in uses:
            raise Refusal(f"No use of a Touch is called {ability.touch}. Choose {either(uses)}.")
    return lines


def _with_training(rules: Ruleset, who: Combatant, race: str | None, specialty: str | None) -> Combatant:
    if (race or specialty) and not rules.has_class_powers:
        raise Refusal(
            f"{rules.title} has castes, and no {'races' if race else 'specialists'}. Use abilities."
        )
    if race is not None:
        who = replace(who, race=choose(race, RACES, "race"))
    if specialty is None or fold(specialty) == "none":
        return who if specialty is None else replace(who, specialty=None)
    if "fighter" not in who.class_levels:
        raise Refusal("Only a fighter has a specialty.")
    weapons = rules.weapons()
    return replace(who, specialty=choose(respelled(specialty, WEAPON_WORDS, weapons), weapons, "weapon"))


def _natural_attacks(typed: str) -> tuple[WeaponKind, ...]:
    return () if fold(typed) == "none" else read_routine(typed)


def combatant_name(text: str) -> str:
    name = valid_name(text)
    if fold(name) in ("all", PARTY, FOES):
        raise Refusal(f"“{name}” already means a whole group of targets. Choose another name.")
    return name


# Monsters


def hit_point_dice(monster: Monster) -> str:
    notation = monster.hp or HitDice.read(monster.hd or "1").hit_points
    expression = parse(notation)
    if expression.label:
        raise Refusal("hp is a number or dice, with no words after it.")
    within("The number of dice for hit points", expression.dice, (0, limits.HIT_POINT_DICE))
    return notation


def for_ruleset(rules: Ruleset, entry: Monster) -> Monster:
    """A bestiary entry serves every ruleset, so leave out what this one has no use for."""
    return entry if rules.has_evasion_points else replace(entry, ep=0)


def new_monster(rules: Ruleset, monster: Monster) -> Combatant:
    """Give a printed monster a ruleset's armor. It has yet to be given an id and hit points."""
    hit_dice = HitDice.read(monster.hd) if monster.hd else None
    thac0 = monster.thac0 if monster.thac0 is not None else hit_dice.thac0 if hit_dice else 20
    blank = Combatant(
        id="",
        name="",
        ruleset=rules.name,
        kind=combatant_name(monster.name),
        character_class=monster.character_class,
        level=monster.level or (hit_dice.dice if hit_dice else 1),
        hit_die_bonus=hit_dice.might[1] if hit_dice else 0,
        abilities=monster.abilities,
        morale=monster.morale,
        xp=monster.xp,
        thac0=thac0,
        hp=1,
        max_hp=1,
        natural_attacks=monster.attacks,
        swings=monster.swings,
        note=monster.note,
        suggestions=monster.suggestions,
        state=FightState(side=FOES),
    )
    figures = Figures(name=monster.name, ep=monster.ep, speed=monster.speed, size=monster.size)
    combatant = amend(rules, _with_rate(blank, monster) if rules.has_class_powers else blank, figures)
    if monster.second_weapon:
        combatant = equip(rules, equip(rules, combatant, weapon=monster.second_weapon), weapon="none")
    if monster.armor is None and monster.ac is not None:
        combatant = _armored(rules, combatant, monster, monster.ac)
    return equip(rules, combatant, armor=monster.armor, shield=monster.shield, weapon=monster.weapon)


def _armored(rules: Ruleset, combatant: Combatant, monster: Monster, ac: int) -> Combatant:
    """It wears what is printed beside its AC. The rest of that AC is its hide, or under a suit a bonus."""
    suit, suit_plus = None, 0
    for printed in monster.printed_armor:
        plus = printed.plus if rules.has_magic_armor else 0
        if printed.name in SUIT_AC:
            suit, suit_plus = printed.name, plus
            continue
        ac += 1 + plus
        if monster.shield is None:
            shields = rules.armors(shields=True)
            combatant = wear(combatant, shields.get(printed.name, shields[rules.usual_shield]), SHIELD, plus)
    if suit:
        kind = rules.armors().get(suit) or rules.armor_for(SUIT_AC[suit])
        given = UNARMORED - kind.bonus if isinstance(kind, Deflecting) else SUIT_AC[suit]
    else:
        given = min(ac, UNARMORED)
        kind = rules.armor_for(given)
    if kind:
        for place in rules.locations:
            combatant = wear(combatant, kind, place, suit_plus)
    if rest := given - suit_plus - ac:
        combatant = replace(combatant, abilities=(*combatant.abilities, *read_abilities(f"{rest:+} defense")))
    return combatant


def _with_rate(combatant: Combatant, monster: Monster) -> Combatant:
    """A printed 3/2 is slots, as a character's is. A warrior with one blow has the rate of its level."""
    blows = monster.swings if monster.weapon else max(len(monster.attacks), 1)
    if monster.extra_blow and len(set(monster.attacks)) <= 1:
        return replace(combatant, rate=(blows, blows + 1), swings=1, natural_attacks=monster.attacks[:1])
    if blows == 1 and CLASSES.get(monster.character_class or "") == "warrior":
        return replace(combatant, rate=warrior_rate(combatant.level))
    return combatant


# Changes by hand


def with_plain_sign(typed: str) -> str:
    """Undo what a phone's keyboard makes of `-7`."""
    return re.sub(r"^([+-]) +", r"\1", typed.strip().translate(_SIGNS))


def adjusted(what: str, old: int, typed: str, bounds: tuple[int, int]) -> int:
    """A number replaces the figure, and a signed one adds to it. Where it can be below 0, -2 is a number."""
    plain = with_plain_sign(typed)
    if not _FIGURE.fullmatch(plain):
        raise Refusal(f"{what} is a whole number, or one to add such as +5, not “{typed[:20]}”.")
    number = int(plain.replace(",", ""))
    if plain[0] == "+" or (plain[0] == "-" and bounds[0] >= 0):
        return within(f"{what} is {old:,}, and after {number:+,} it", old + number, bounds)
    return within(what, number, bounds)


def note_edit(character: Combatant, what: str, was: str, now: str) -> Combatant:
    """Note a change made between fights, for the GM to see at the next. With no `was`, it adds to a list."""
    if character.state.channel is not None or was == now:
        return character
    edits = {edit.what: edit for edit in character.downtime.edits}
    if earlier := edits.get(what):
        was, now = (earlier.was, now) if was else ("", f"{earlier.now}, {now}")
    edits[what] = Edit(what, _end_of(was), _end_of(now))
    return character.with_downtime(edits=tuple(edits.values()))


def _end_of(text: str) -> str:
    return text if len(text) <= _LONGEST_EDIT else f"…{text[-_LONGEST_EDIT:]}"


def as_new(character: Combatant) -> Combatant:
    """Mark it for its first GM, or deleting and making it again would hide any change."""
    return character.with_downtime(edits=(_NEW,))


def past_of(character: Combatant) -> tuple[bool, Combatant]:
    """Whether it has yet to fight, and the character with only its other edits."""
    edits = character.downtime.edits
    return _NEW in edits, character.with_downtime(edits=tuple(edit for edit in edits if edit != _NEW))
