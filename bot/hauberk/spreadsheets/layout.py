"""What a kind of file holds: its columns, and how each is read and written."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from hauberk_rules.characters.create import for_ruleset, new_monster
from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import fold
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks.text import cache_short

T = TypeVar("T", bound=Combatant | Monster)
VERSION = 3
STAMP = ("format", "version")  # the keys of an export in JSON, and its last columns in CSV
_MOVEMENT = re.compile(r"(?![+-]|[0-5]$)")  # anything but a signed number, or a small one


class Armory:
    """One campaign's rulesets, and the names of their gear."""

    def __init__(self, house: House) -> None:
        self.rulesets = {name: ruleset(house) for name, ruleset in RULESETS.items()}
        every = self.rulesets.values()
        self.weapons = frozenset(name for rules in every for name in rules.weapons())
        self.gear = self.weapons.union(*(rules.armors() | rules.armors(shields=True) for rules in every))
        self._tried: dict[tuple[str | None, ...], Weapon | None] = {}

    def combatant(self, monster: Monster) -> Combatant:
        """Make it as /encounter add would, under the first ruleset that can."""
        refusals = {}
        for rules in self.rulesets.values():
            try:
                return new_monster(rules, for_ruleset(rules, monster))
            except Refusal as refusal:
                refusals[str(refusal)] = rules.title
        named = (f"{title}: {why}" for why, title in refusals.items())
        raise Refusal(" ".join(named if len(refusals) > 1 else refusals))

    def try_on(
        self, weapon: str | None, armor: str | None = None, shield: str | None = None
    ) -> Weapon | None:
        """Refuse an outfit that no ruleset has, or else give its weapon. Each is tried only once."""
        if (outfit := (weapon, armor, shield)) not in self._tried:
            wearer = Monster(name="Monster", weapon=weapon, armor=armor, shield=shield)
            self._tried[outfit] = self.combatant(wearer).holding()
        return self._tried[outfit]


@dataclass
class Findings:
    """What there is to say about a file, and what its reading depends on."""

    house: House
    version: int = 0  # of an export
    faults: list[str] = field(default_factory=list)
    doubts: dict[str, list[str]] = field(default_factory=dict)  # each with the names that it concerns
    ignored: dict[str, None] = field(default_factory=dict)
    remarks: dict[str, None] = field(default_factory=dict)

    @property
    def exported(self) -> bool:
        """Whether Hauberk wrote it."""
        return self.version > 0

    @cached_property
    def armory(self) -> Armory:
        return Armory(self.house)

    def doubt(self, name: str, what: str) -> None:
        self.doubts.setdefault(what, []).append(name)


ReadCell = Callable[[Findings, T, str], T]  # the record so far, with one more cell read into it


@dataclass(frozen=True)
class Column(Generic[T]):
    name: str
    synonyms: str
    read: ReadCell[T] | None = None  # none if it is only read together with others
    write: Callable[[T], object] | None = None


@dataclass(frozen=True)
class Layout(Generic[T]):
    """Columns are read in this order, so one may depend on those before it."""

    kind: str
    most: int
    columns: tuple[Column[T], ...]
    required: tuple[str, ...]
    verbatim: tuple[str, ...]  # free text, which may look like a number or a date
    begin: Callable[[Findings, Mapping[str, str]], T] | None = None  # from the cells that are read together

    @property
    def format(self) -> str:
        return f"hauberk-{self.kind}"

    def meaning(self, heading: object) -> str | None:
        """Find the column that a heading stands for."""
        return self._headings.get(_key(heading)) if isinstance(heading, str) else None

    @cached_property
    def _headings(self) -> dict[str, str]:
        headings = {name: name for name in STAMP}
        for column in self.columns:
            spellings = filter(None, (column.name, *column.synonyms.split(",")))
            headings |= dict.fromkeys(map(_key, spellings), column.name)
        return headings


def speed_columns(read: ReadCell[T]) -> tuple[Column[T], Column[T]]:
    """Hauberk's speed is an initiative modifier, but under that heading most sheets have movement."""

    def unless_movement(findings: Findings, record: T, typed: str) -> T:
        if findings.exported or not _MOVEMENT.match(typed):
            return read(findings, record, typed)
        findings.faults.append(
            "The Speed column seems to hold movement rates, and speed here is an initiative modifier. "
            "Head it Move if it is movement, or Initiative if it is not."
        )
        return record

    return Column("speed", "", unless_movement, lambda it: it.speed), Column("initiative", "init", read)


@cache_short
def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, fold(heading[:100])))
