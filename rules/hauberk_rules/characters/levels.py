"""Classes and levels. Whatever changes a level does it through `with_levels`."""

import re
from collections.abc import Sequence

from hauberk_rules import limits
from hauberk_rules.data.classes import FOLLOWERS
from hauberk_rules.data.spellings import choose_class
from hauberk_rules.data.weapons import natural
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Ruleset

_MOST_CLASSES = 3


def with_levels(who: Combatant, levels: Sequence[int], hp: int = 0) -> Combatant:
    """Set the level of each class, or a monster's hit dice, with the hit points that are gained or lost."""
    several = tuple(levels) if len(levels) > 1 else ()
    return replace(who, level=max(levels), levels=several, hp=who.hp + hp, max_hp=who.max_hp + hp)


def lose_level(who: Combatant) -> Combatant:
    """It comes from the highest class, and takes its share of the hit points with it."""
    levels = list(who.levels or [who.level])
    levels[levels.index(who.level)] -= 1
    return with_levels(who, levels, hp=-min(who.max_hp // who.level, who.max_hp - 1))


def with_classes(rules: Ruleset, who: Combatant, character_class: str | None, level: str | None) -> Combatant:
    """Read `fighter/mage` and `4/3`. One level serves for every class."""
    if character_class is None and level is None:
        return who
    names = list(who.class_levels) if character_class is None else _classes(rules, character_class)
    if level is not None:
        levels = _levels(str(level), max(len(names), 1))
    else:
        usual = FOLLOWERS[names[0]][0] if names[0] in FOLLOWERS and who.character_class is None else who.level
        levels = [who.class_levels.get(name, usual) for name in names]
    if 0 in levels and (len(names) > 1 or (names and rules.classes.get(names[0], "warrior") != "warrior")):
        raise Refusal("Level 0 is for a hireling. Give a level from 1.")
    if character_class is not None and names[0] in FOLLOWERS and not who.natural_attacks:
        _, attack = FOLLOWERS[names[0]]
        who = replace(who, natural_attacks=(natural(*attack),) if attack else ())
    specialty = who.specialty if "fighter" in names else None
    return with_levels(replace(who, character_class="/".join(names) or None, specialty=specialty), levels)


def _classes(rules: Ruleset, typed: str) -> list[str]:
    if follower := next((name for name in FOLLOWERS if fold(typed) in (fold(name), name.split()[-1])), None):
        return [follower]
    names = [choose_class(name, rules.classes) for name in typed.split("/")]
    if len(names) > (_MOST_CLASSES if rules.has_class_powers else 1):
        raise Refusal(f"That is too many classes for {rules.title}.")
    if len({rules.classes[name] for name in names}) < len(names):
        raise Refusal("Each class of several is of a different group: warrior, priest, rogue or wizard.")
    return names


def _levels(typed: str, classes: int) -> list[int]:
    if not re.fullmatch(r"\s*\d{1,4}(\s*/\s*\d{1,4})*\s*", typed):
        raise Refusal(f"A level is a number, or one for each class, such as 4/3; not “{typed[:20]}”.")
    levels = [within("Level", int(level), (0, limits.LEVEL[1])) for level in typed.split("/")]
    if len(levels) not in (1, classes):
        raise Refusal(f"Give one level, or one for each class: that is {len(levels)} for {classes}.")
    return levels * (classes // len(levels))
