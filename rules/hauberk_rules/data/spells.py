"""Spells and spell slots. The figures are the Player's Handbook's, and the words are ours."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from hauberk_rules.data import RangeTable
from hauberk_rules.data.spell_names import HANDBOOK

SpellList = Literal["wizard", "priest"]
Priesthood = Literal["cleric", "druid"]


class Progression(NamedTuple):
    spell_list: SpellList
    first_level: int
    rows: str  # a word for each level, with a digit for the slots of each spell level
    highest_casting_level: int | None = None  # for those who cast as beginners from their first level
    priesthood: Priesthood | None = None  # whose spells they have, beside those of every priest
    extra: int = 0  # slots of each level, for a specialist
    by_wisdom: bool = False  # whether Wisdom adds slots

    def slots(self, level: int) -> list[int]:
        rows = self.rows.split()[: max(level - self.first_level + 1, 0)]
        return [int(count) + self.extra for count in rows[-1]] if rows else []

    def casting_level(self, level: int) -> int:
        highest = self.highest_casting_level
        return min(level - self.first_level + 1, highest) if highest else level


_WIZARD = Progression("wizard", 1, """
    1 2 21 32 421 422 4321 4332 43321 44322 44433 444441 555442 5554421 5555521 55555321 55555332
    555553321 555553331 555554332
""")  # fmt: skip
_PRIEST = Progression("priest", 1, """
    1 2 21 32 331 332 3321 3332 44321 44332 544321 655322 666422 6665321 6666421 7776431 7777532
    8888642 9988642 9998752
""", by_wisdom=True)  # fmt: skip
_BARD = Progression("wizard", 2, """
    1 2 21 31 32 321 331 332 3321 3331 3332 33321 33331 33332 433321 443331 444332 444432 444443
""")  # fmt: skip

PROGRESSIONS = {
    "mage": _WIZARD,
    "illusionist": _WIZARD._replace(extra=1),
    "cleric": _PRIEST._replace(priesthood="cleric"),
    "druid": _PRIEST._replace(priesthood="druid"),
    "bard": _BARD,
    "paladin": Progression("priest", 9, "1 2 21 22 221 321 3211 3321 3331 3331 3332 3333", 9, "cleric"),
    "ranger": Progression("priest", 8, "1 2 21 22 221 321 322 332 333", 9, "druid"),
}

# The levels of the slots that each point of Wisdom adds for a priest.
_WISDOM = {
    13: (1,), 14: (1,), 15: (2,), 16: (2,), 17: (3,), 18: (4,), 19: (1, 3), 20: (2, 4), 21: (3, 5),
    22: (4, 5), 23: (1, 6), 24: (5, 6), 25: (6, 7),
}  # fmt: skip
_HIGHEST_BY_WISDOM = RangeTable({1: 5, 17: 6, 18: 7})


def with_wisdom(slots: list[int], wisdom: int) -> list[int]:
    added = [level for score, levels in _WISDOM.items() if score <= wisdom for level in levels]
    return [count + added.count(level) for level, count in enumerate(slots[: _HIGHEST_BY_WISDOM[wisdom]], 1)]


A_ROUND = 10  # a casting time


class Spell(Struct, frozen=True, omit_defaults=True):
    name: str
    spell_list: SpellList
    level: int
    time: int
    does: str  # in the ability language; with nothing, the spell is announced for the GM to apply
    left: str = ""  # to the GM
    priesthood: Priesthood | None = None  # the only priests who have it


# The spells that are played: list, level, casting time, and the spell as a power, under its name in
# `spell_names.py`. Beneath it, anything that is left to the GM.
_TABLE = """
wizard 1 10 armor (range touch): armored (ac 6, ends after 9 plus 1 per level damage) lasting
wizard 1 1 burning hands (range touch, area 10 feet): \
1d3 plus 2 per level (at most 10) fire, save spell for half
    what catches fire
wizard 1 1 charm person (range 120 yards, mind): save spell or charmed except large
    whether the target is a person, and how long the friendship lasts
wizard 1 1 magic missile (range 60 yards plus 10 per level): 1d4+1 per 2 levels or part (at most 5), split
wizard 1 1 protection from evil (range touch): protected (+2 defense, +2 saves) 2 rounds per level
    it counts against evil foes only, and keeps summoned ones off
wizard 1 1 shocking grasp (range touch, attack roll): 1d8 plus 1 per level lightning
    keeping the charge after a miss
wizard 1 1 sleep (range 30 yards, area 30 feet, 2d4 hit dice, up to 4+2 hit dice): asleep 5 rounds per level
    waking a sleeper with a slap
wizard 2 2 acid arrow (range 180 yards, fighter's attack roll): \
2d4 acid each round for 1 round plus 1 per 3 levels
    what the acid does to gear, and washing it off
wizard 2 2 blur (self): blurred (+2 defense, +1 saves) 3 rounds plus 1 per level
    a further -2 on each foe's first attack
wizard 2 2 ray of enfeeblement (range 10 yards plus 5 per level): \
save spell or enfeebled (-2 hit, -1 damage) 1 round per level
    feats of strength
wizard 2 2 stinking cloud (range 30 yards, area 20 feet): save poison or nauseated (no attacks) 1d4+1 rounds
    saving again for those who stay in the cloud
wizard 2 2 web (range 5 yards per level, area 20 feet): save spell -2 or entangled 20 rounds per level
    breaking free by strength, and burning the web
wizard 3 3 dispel magic (range 120 yards, area 30 feet): dispel
    magic items, and spells that the bot does not play
wizard 3 3 fireball (range 10 yards plus 10 per level, area 40 feet): \
1d6 per level (at most 10) fire, save spell for half
    what catches fire
wizard 3 3 haste (range 60 yards, 1 target per level): hasted 3 rounds plus 1 per level
    movement, and the year that each ages
wizard 3 3 hold person (range 120 yards, 4 targets, mind): \
save spell -3/-1/+0 or held 2 rounds per level except large
    whether each target is a person
wizard 3 3 lightning bolt (range 40 yards plus 10 per level, line 40 feet): \
1d6 per level (at most 10) lightning, save spell for half
    any rebound
wizard 3 3 slow (range 90 yards plus 10 per level, 1 target per level): \
save spell -4 or slowed (no dexterity) 3 rounds plus 1 per level
    movement
wizard 4 4 fear (cone 60 feet, mind): save spell or afraid 1 round per level
    where they run, and what they drop
wizard 4 4 ice storm (range 10 yards per level, area 40 feet): 3d10
    sleet in place of hail
wizard 5 5 cone of cold (cone 5 feet per level): 1d4+1 per level cold, save spell for half
    what freezes
wizard 5 5 hold monster (range 5 yards per level, 4 targets, mind): \
save spell -3/-1/+0 or held 1 round per level
    whether the targets are within 40 feet of each other
priest 1 10 bless (range 60 yards, area 50 feet): blessed (+1 hit) 6 rounds
    the +1 to morale and against fear, and leaving out those already in melee
priest 1 1 command (range 30 yards, mind): \
save spell from 6 hit dice or commanded (no turns) 1 round except undead
    what the word makes them do, and a save for Intelligence 13 or more
priest 1 5 cure light wounds (range touch): heal 1d8
priest 1 4 entangle (range 80 yards, area 40 feet): save spell or entangled 10 rounds
    whether there are plants, and the slow going of those who save
priest 1 4 faerie fire (range 80 yards, area 10 feet): outlined (-1 defense) 4 rounds per level
    a further +1 to hit them in the dark
priest 1 4 protection from evil (range touch): protected (+2 defense, +2 saves) 3 rounds per level
    it counts against evil foes only, and keeps summoned ones off
priest 2 5 aid (range touch): aided (+1 hit, +1 saves, absorbs 1d8) 1 round plus 1 per level
priest 2 5 hold person (range 120 yards, 4 targets, mind): \
save spell -2/-1/+0 or held 2 rounds per level except large
    whether each target is a person, and the d4 for how many
priest 2 5 resist fire (range touch): fireproof (+3 saves against fire, half from fire) 1 round per level
priest 2 5 silence (range 120 yards, area 30 feet): save spell or silenced 2 rounds per level
    casting it on a place, which allows no save
priest 3 6 prayer (range 60 feet, everyone): \
favored (+1 hit, +1 damage, +1 saves) 1 round per level except foes and \
daunted (-1 hit, -1 damage, -1 saves) 1 round per level except friends
priest 3 6 remove paralysis (range 10 yards per level): cure paralysis
    casting it on several, who only save again
priest 4 7 cure serious wounds (range touch): heal 2d8+1
priest 5 8 cure critical wounds (range touch): heal 3d8+3
priest 5 8 flame strike (range 60 yards, area 10 feet): 6d8 fire, save spell for half
"""


def _spell(entry: str) -> Spell:
    line, _, left = entry.partition("\n")
    spell_list, level, time, power = line.split(maxsplit=3)
    name, does = re.split(r": | (?=\()", power, maxsplit=1)
    return Spell(name, cast(SpellList, spell_list), int(level), int(time), does, left.strip())


PLAYED = tuple(map(_spell, re.split(r"\n(?! )", _TABLE.strip())))


def _handbook() -> Iterator[Spell]:
    """One that is not played takes its level for its casting time."""
    played = {(one.spell_list, one.level, one.name): one for one in PLAYED}
    for whose, level, name in HANDBOOK:
        spell_list: SpellList = "wizard" if whose == "wizard" else "priest"
        spell = played.get((spell_list, level, name)) or Spell(name, spell_list, level, level, "")
        yield spell if whose == spell_list else replace(spell, priesthood=cast(Priesthood, whose))


SPELLS = tuple(_handbook())

# What casters reach for most, and so what a menu offers first.
STAPLES = (
    "cure light wounds", "magic missile", "sleep", "fireball", "hold person", "cure serious wounds", "web",
    "lightning bolt", "bless", "haste", "entangle", "silence", "prayer", "flame strike", "cone of cold",
    "cure critical wounds", "dispel magic", "mirror image", "ice storm", "command", "faerie fire",
    "charm person", "stinking cloud", "burning hands", "protection from evil", "slow", "hold monster",
)  # fmt: skip
