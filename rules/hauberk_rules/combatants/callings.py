"""A character's classes and levels, race and specialty, as they are typed."""

import re

from hauberk_rules import limits
from hauberk_rules.abilities.races import RACES
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import choose, fold
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.tables.classes import FOLLOWERS
from hauberk_rules.tables.spellings import WEAPON_WORDS, choose_class, respelled
from hauberk_rules.tables.weapons import natural

MOST_CLASSES = 3


def with_classes(rules: Ruleset, who: Combatant, calling: str | None, level: str | None) -> Combatant:
    """Read `fighter/mage` and `4/3`. One level serves for every class."""
    if calling is None and level is None:
        return who
    names = list(who.callings) if calling is None else _classes(rules, calling)
    if level is not None:
        levels = _levels(str(level), max(len(names), 1))
    else:
        usual = FOLLOWERS[names[0]][0] if names[0] in FOLLOWERS and who.calling is None else who.level
        levels = [who.callings.get(name, usual) for name in names]
    if 0 in levels and (len(names) > 1 or (names and rules.classes.get(names[0], "warrior") != "warrior")):
        raise Refusal("Level 0 is for a hireling. Give a level from 1.")
    if calling is not None and (attack := FOLLOWERS.get(names[0], (0, None))[1]) and not who.natural_attacks:
        who = replace(who, natural_attacks=(natural(*attack),))
    return replace(
        who,
        calling="/".join(names) or None,
        level=max(levels),
        levels=tuple(levels) if len(levels) > 1 else (),
        specialty=who.specialty if "fighter" in names else None,
    )


def with_training(rules: Ruleset, who: Combatant, race: str | None, specialty: str | None) -> Combatant:
    if (race or specialty) and not rules.has_class_powers:
        raise Refusal(
            f"{rules.title} has castes, and no {'races' if race else 'specialists'}. Use abilities."
        )
    if race is not None:
        who = replace(who, race=choose(race, RACES, "race"))
    if specialty is None or fold(specialty) == "none":
        return who if specialty is None else replace(who, specialty=None)
    if "fighter" not in who.callings:
        raise Refusal("Only a fighter has a specialty.")
    return replace(
        who, specialty=choose(respelled(specialty, WEAPON_WORDS, rules.weapons()), rules.weapons(), "weapon")
    )


def _classes(rules: Ruleset, typed: str) -> list[str]:
    if follower := next((name for name in FOLLOWERS if fold(typed) in (fold(name), name.split()[-1])), None):
        return [follower]
    names = [choose_class(name, rules.classes) for name in typed.split("/")]
    if len(names) > (MOST_CLASSES if rules.has_class_powers else 1):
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
