"""Which of the starters a name stands for."""

import re

from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import Monster
from hauberk_rules.names import fold, keys_for, kind_key

_OTHER_NAMES = {  # in other editions
    "Groaning Spirit": "Banshee", "Grey Ooze": "Gray Ooze", "Specter": "Spectre", "Anhkheg": "Ankheg",
    "Doppleganger": "Doppelganger", "Lizardfolk": "Lizard Man", "Efreet": "Efreeti",
    "Will-o-the-Wisp": "Will-o'-Wisp",
}  # fmt: skip
_WELL_KNOWN = {fold(monster.name): monster for monster in STARTERS}
_WELL_KNOWN |= {fold(other): _WELL_KNOWN[fold(name)] for other, name in _OTHER_NAMES.items()}
_OF_RANK = re.compile(
    r"(?i)(?<=\w) (?:leader|chief|chieftain|captain|lord|king|queen|guard|warrior|archer|familiar)s?$"
)
# The last words of the names that are most met.
KINDS = {kind_key(monster.name.split()[-1]) for monster in STARTERS} | {
    "leader", "chief", "chieftain", "captain", "sergeant", "lieutenant", "servant", "soldier", "priest",
    "corporal", "fighter", "cleric", "adept", "crossbowman", "manatarms", "menatarms",
    "snake", "golem", "demon", "devil",
}  # fmt: skip


def well_known(name: str) -> Monster | None:
    return next(filter(None, map(_WELL_KNOWN.get, keys_for(name))), None)


def kin(name: str) -> Monster | None:
    """The starter that it is one of, or a kind of: `Barrow Wight`, `Orl (wight)` or `Wight Lord`."""
    for part in reversed(re.split(r" ?[()]", name)):
        words = _OF_RANK.sub("", " ".join(reversed(part.split(", ")))).split()
        if known := next(filter(None, (well_known(" ".join(words[at:])) for at in range(len(words)))), None):
            return known
    return None
