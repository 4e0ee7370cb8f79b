"""Short ways to say who, and the words that stand in for a monster's numbers."""

from collections.abc import Iterable
from itertools import groupby

from hauberk.markup import escape
from hauberk.viewer.glimpse import Glimpse, quarters
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece

_HEALTH = {4: "unhurt", 3: "hurt", 2: "bloodied", 1: "near death"}
_SOUNDNESS = {2: "sound", 1: "worn", 0: "ruined"}


def health(combatant: Combatant) -> str:
    return _HEALTH[quarters(combatant)] if combatant.status == "up" else combatant.status


def soundness(outline: Piece) -> str:
    return _SOUNDNESS[outline.points]


def label(who: Combatant) -> str:
    """A choice in autocomplete, which `lookup` reads back."""
    return f"{who.name} ({health(who) if isinstance(who, Glimpse) else f'{who.hp}/{who.max_hp} hp'})"


def choice(who: Combatant) -> str:
    """A button in a list of targets: what anyone can see of them."""
    return f"{who.name} ({', '.join([health(who), *(effect.name for effect in who.bout.effects)])})"


def ranged(names: Iterable[str], most: int = 12) -> str:
    """`Orc 1–3, 7, Troll`. A list that is cut says so."""
    numbers: dict[str, list[int]] = {}
    for name in names:
        stem, _, last = name.rpartition(" ")
        if stem and last.isascii() and last.isdecimal() and last == str(int(last)):
            numbers.setdefault(f"{stem} ", []).append(int(last))
        else:
            numbers[name] = []
    kinds = [_kind(escape(stem), sorted(set(each))) for stem, each in numbers.items()]
    rest = sum(len(set(each)) or 1 for each in list(numbers.values())[most:])
    return ", ".join(kinds[:most]) + f" and {rest} more" * bool(rest)


def _kind(stem: str, numbers: list[int]) -> str:
    if len(numbers) == 2:
        return ", ".join(f"{stem}{number}" for number in numbers)
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return stem + ", ".join(
        f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )
