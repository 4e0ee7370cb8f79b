"""Names that stand for several: a side, `all`, `Orcs` and `Orc 1-3`."""

import re
from collections.abc import Sequence

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.names import fold
from hauberk_rules.plurals import plural, singular

# The hidden have letters in place of numbers.
_RANGE = re.compile(r"(.*\S) (?:(\d{1,6}) ?[-–—] ?(\d{1,6})|([a-z]{1,2})[-–—]([a-z]{1,2}))", re.IGNORECASE)


def members(typed: str, among: Sequence[Combatant]) -> list[Combatant]:
    """Those whom it names as a group, dead or alive. Nobody, if it is one combatant's name."""
    name, key = " ".join(typed.split()), fold(typed)
    if (span := _RANGE.fullmatch(name)) and all(one.name.casefold() != name.casefold() for one in among):
        return _between(among, *filter(None, span.groups()))
    if any(fold(one.name) == key for one in among):
        return []
    if side := [one for one in among if key in ("all", fold(one.bout.side))]:
        return side
    return [one for one in among if one.kind and _is_plural(name, one.kind)]


def _is_plural(name: str, kind: str) -> bool:
    return fold(name) == fold(plural(kind)) or fold(name) != fold(kind) == fold(singular(name))


def _between(among: Sequence[Combatant], kind: str, *ends: str) -> list[Combatant]:
    def place(mark: str) -> tuple[bool, int, str]:
        return mark.isdecimal(), len(mark), mark.casefold()

    kinds, (first, last) = (fold(kind), fold(singular(kind))), sorted(map(place, ends))
    marked = ((one, *one.name.rpartition(" ")) for one in among)
    return [one for one, stem, _, mark in marked if fold(stem) in kinds and first <= place(mark) <= last]
