"""The words for health, and reading a name that autocomplete has labelled with one."""

import re
from typing import get_args

from hauberk_rules.combatants.combatant import Status

HEALTH = {4: "unhurt", 3: "hurt", 2: "bloodied", 1: "near death"}  # by quarters

_WORDS = "|".join((*HEALTH.values(), *(status for status in get_args(Status) if status != "up")))
_STATE = re.compile(rf"(?<=\S)\s*\((?:-?\d+/\d+ hp|{_WORDS})\)\s*$")


def unlabelled(typed: str) -> str:
    """`Orc 1 (hurt)` is `Orc 1`. Discord's clients often send a choice's label in place of its value."""
    return _STATE.sub("", typed)
