"""What a kind of file holds: its columns, and how each is read and written."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from hauberk.spreadsheets.armory import Armory
from hauberk_rules.data.monsters import Monster
from hauberk_rules.house import House
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import fold
from hauberk_rules.statblocks.memo import remembered

T = TypeVar("T", bound=Combatant | Monster)

VERSION = 2
STAMP = ("format", "version")  # the keys of an export in JSON, and its last columns in CSV
_MOVEMENT = re.compile(r"(?![+-]|[0-5]$)")  # anything but a signed number, or a small one


@dataclass
class Findings:
    """What there is to say about a file, and what its reading depends on."""

    house: House
    exported: bool = False  # whether Hauberk wrote it
    faults: list[str] = field(default_factory=list)
    doubts: dict[str, list[str]] = field(default_factory=dict)  # each with the names that it concerns
    ignored: dict[str, None] = field(default_factory=dict)
    remarks: dict[str, None] = field(default_factory=dict)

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


@remembered
def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, fold(heading[:100])))
