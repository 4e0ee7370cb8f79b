"""Short ways to say who, and the words that stand in for a monster's numbers."""

import re
from collections.abc import Iterable
from itertools import groupby

from hauberk.markup import escape
from hauberk.viewer.glimpse import Glimpse, quarters
from hauberk.viewer.labels import HEALTH
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece
from hauberk_rules.turns.encounter import Encounter

_MARK = re.compile("0|[1-9][0-9]*|[A-Z]{1,2}")  # the hidden have letters
_SOUNDNESS = {2: "sound", 1: "worn", 0: "ruined"}


def health(combatant: Combatant) -> str:
    return HEALTH[quarters(combatant)] if combatant.status == "up" else combatant.status


def soundness(outline: Piece) -> str:
    return _SOUNDNESS[outline.points]


def label(who: Combatant) -> str:
    """A choice in autocomplete, which `lookup` reads back."""
    return f"{who.name} ({health(who) if isinstance(who, Glimpse) else f'{who.hp}/{who.max_hp} hp'})"


def choice(who: Combatant) -> str:
    """A button in a list of targets: what anyone can see of them."""
    return f"{who.name} ({', '.join([health(who), *(effect.name for effect in who.bout.effects)])})"


def stage(fight: Encounter) -> str:
    return f"round {fight.round}" if fight.round else "gathering"


def ranged(names: Iterable[str], most: int = 12) -> str:
    """`Orc 1–3, 7, Goblin A–H, Troll`. A list that is cut says so."""
    kinds: dict[tuple[str, bool], set[str]] = {}
    for name in names:
        stem, _, mark = name.rpartition(" ")
        if stem and _MARK.fullmatch(mark):
            kinds.setdefault((f"{stem} ", mark.isdecimal()), set()).add(mark)
        else:
            kinds[name, False] = set()
    written = [_kind(escape(stem), sorted(marks, key=_place)) for (stem, _), marks in kinds.items()]
    rest = sum(len(marks) or 1 for marks in list(kinds.values())[most:])
    return ", ".join(written[:most]) + f" and {rest} more" * bool(rest)


def _kind(stem: str, marks: list[str]) -> str:
    if len(marks) == 2:
        return ", ".join(stem + mark for mark in marks)
    unbroken = groupby(enumerate(marks), lambda at: _place(at[1]) - at[0])
    runs = ([mark for _, mark in run] for _, run in unbroken)
    return stem + ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def _place(mark: str) -> int:
    """Letters count as a spreadsheet's columns do: Z, then AA."""
    if mark.isdecimal():
        return int(mark)
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(mark)))
