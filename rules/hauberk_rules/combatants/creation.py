"""Making characters and monsters, and changing their figures."""

from typing import TypedDict

from hauberk_rules import limits
from hauberk_rules.combatants.combatant import FOES, PARTY, Bout, Combatant
from hauberk_rules.errors import Refusal, within
from hauberk_rules.gear.inventory import equip, wear
from hauberk_rules.names import choose, fold, valid_name
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.tables.monsters import HitDice, Monster, Size
from hauberk_rules.tables.scores import Strength


class Figures(TypedDict, total=False):
    """What is written on a character's sheet."""

    name: str
    calling: str
    hp: int
    level: int
    ep: int
    strength: str
    dexterity: int
    constitution: int
    speed: int
    size: Size
    repair: int


def new_character(rules: Ruleset, id_: str, owner: str, figures: Figures) -> Combatant:
    return amend(rules, Combatant(id=id_, name="", ruleset=rules.name, owner=owner, hp=1, max_hp=1), figures)


def amend(rules: Ruleset, old: Combatant, figures: Figures) -> Combatant:
    """Change figures. A new maximum heals no wound, though one who was whole stays so."""
    max_hp = within("Hit points", figures.get("hp", old.max_hp), limits.HIT_POINTS)
    max_ep = within("Evasion points", figures.get("ep", old.max_ep), limits.POINTS)
    if max_ep and not rules.has_evasion_points:
        raise Refusal(f"{rules.title} has no evasion points. Leave out ep.")
    return replace(
        old,
        name=combatant_name(figures["name"]) if "name" in figures else old.name,
        calling=choose(figures["calling"], rules.classes, "class") if "calling" in figures else old.calling,
        level=within("Level", figures["level"], limits.LEVEL) if "level" in figures else old.level,
        max_hp=max_hp,
        hp=max_hp if old.hp == old.max_hp else min(old.hp, max_hp),
        max_ep=max_ep,
        ep=max_ep if old.ep == old.max_ep else min(old.ep, max_ep),
        strength=Strength.read(figures["strength"]) if "strength" in figures else old.strength,
        dexterity=within("Dexterity", figures.get("dexterity", old.dexterity), limits.ABILITY),
        constitution=within("Constitution", figures.get("constitution", old.constitution), limits.ABILITY),
        speed=within("Speed", figures.get("speed", old.speed), limits.MODIFIER),
        size=figures.get("size", old.size),
        repair=within("Repair skill", figures.get("repair", old.repair), limits.MODIFIER),
    )


def combatant_name(text: str) -> str:
    name = valid_name(text)
    if fold(name) in ("all", PARTY, FOES):
        raise Refusal(f"“{name}” already means a whole group of targets. Choose another name.")
    return name


def hit_point_dice(monster: Monster) -> str:
    return monster.hp or HitDice.read(monster.hd or "1").hit_points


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
        level=hit_dice.dice if hit_dice else 1,
        thac0=thac0,
        hp=1,
        max_hp=1,
        natural_attacks=monster.attacks,
        swings=monster.swings,
        note=monster.note,
        bout=Bout(side=FOES),
    )
    figures = Figures(name=monster.name, ep=monster.ep, speed=monster.speed, size=monster.size)
    combatant = amend(rules, blank, figures)
    if monster.armor is None and monster.ac is not None and (hide := rules.armor_for(monster.ac)):
        for place in rules.locations:
            combatant = wear(combatant, hide, place)
    return equip(rules, combatant, armor=monster.armor, shield=monster.shield, weapon=monster.weapon)
