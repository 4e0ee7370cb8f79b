"""Classes and levels. Whatever changes a level does it through `with_levels`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.classes import (
    FOLLOWERS,
    LEAST_HIT_DIE,
    WAR_DOG,
    experience_for,
    hit_die,
    hit_point_bonus,
)
from hauberk_rules.data.spellings import choose_class
from hauberk_rules.data.weapons import natural
from hauberk_rules.dice import Dice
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


def written_level(who: Combatant) -> str:
    return "/".join(map(str, who.levels or [who.level]))


def total_levels(who: Combatant) -> int:
    return sum(who.levels) or who.level


# The experience that levels take


def xp_for(rules: Ruleset, who: Combatant, name: str, level: int) -> int:
    """The total at which one of their classes reaches a level. Several classes split a total evenly."""
    return experience_for(name, rules.classes.get(name, "warrior"), level) * len(who.class_levels)


def with_least_xp(rules: Ruleset, who: Combatant) -> Combatant:
    least = max((xp_for(rules, who, *each) for each in _careers(who).items()), default=0)
    return replace(who, xp=least or None)


def next_level(rules: Ruleset, who: Combatant) -> tuple[str, int] | None:
    """The class that will rise first, and at what total. None for one who gains no levels by experience."""
    rising = {
        name: xp_for(rules, who, name, level + 1)
        for name, level in _careers(who).items()
        if 0 < level < limits.LEVEL[1]
    }
    return min(rising.items(), key=lambda each: each[1], default=None)


def is_due(rules: Ruleset, who: Combatant) -> bool:
    coming = next_level(rules, who)
    return coming is not None and not who.dead and (who.xp or 0) >= coming[1]


def _careers(who: Combatant) -> dict[str, int]:
    return {} if who.monster or who.character_class == WAR_DOG else who.class_levels


# Gaining and losing


class Advance(Struct, frozen=True):
    after: Combatant
    character_class: str
    sides: int  # 0 once the class gains no more dice
    rolled: int
    bonus: int  # for Constitution


def gain_level(rules: Ruleset, dice: Dice, who: Combatant, *, by_gm: bool) -> Advance:
    """Raise the class that is next, and roll its hit points. Only the GM gives a level that is not due."""
    coming, levels = next_level(rules, who), who.class_levels
    if who.dead:
        raise Refusal(f"{who.name} is dead.")
    if not (by_gm or is_due(rules, who)):
        why = f"has {who.xp or 0:,} XP, and needs {coming[1]:,}" if coming else "gains no level by experience"
        raise Refusal(f"{who.name} {why}. Only the GM gives a level that is not due.")
    name = coming[0] if coming else next(iter(levels))
    levels[name] = within("Level", levels[name] + 1, limits.LEVEL)
    sides, rolled = hit_die(rules.classes.get(name, "warrior"), levels[name])
    bonus = 0
    if sides:
        rolled = max(dice(sides), LEAST_HIT_DIE[who.constitution])
        warrior = "warrior" in dict(rules.groups(who))
        bonus = int(hit_point_bonus(who.constitution, warrior=warrior) / len(levels))
    gain = min(max(max(rolled // len(levels), 1) + bonus, 1), limits.HIT_POINTS[1] - who.max_hp)
    after = with_levels(who, [max(level, 1) for level in levels.values()], gain)
    return Advance(after if who.hp > 0 else replace(after, hp=who.hp), name, sides, rolled, bonus)


def lose_level(rules: Ruleset, who: Combatant) -> Combatant:
    """It comes from the highest class, or the dearer of equals, with its hit points and its experience."""
    levels = who.class_levels or {"": who.level}
    name = max(levels, key=lambda name: (levels[name], xp_for(rules, who, name, max(levels[name], 2))))
    levels[name] -= 1
    if who.xp and name in _careers(who):
        halfway = (xp_for(rules, who, name, levels[name]) + xp_for(rules, who, name, who.level)) // 2
        who = replace(who, xp=min(who.xp, halfway))
    if who.level == 1:
        return with_levels(who, [0] * len(levels), hp=-(who.max_hp // 2))
    return with_levels(who, list(levels.values()), hp=-min(who.max_hp // who.level, who.max_hp - 1))


# Reading them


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
