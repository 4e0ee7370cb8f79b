"""House rules: the values that each can take, its default, and who chose that."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.armor import ArmorKind
from hauberk_rules.data.items import ItemKind
from hauberk_rules.data.spells import Spell
from hauberk_rules.data.weapons import WeaponKind
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.names import choose, either, fold, tidy, valid_name, yes_or_no

T = TypeVar("T")
Row = tuple[int | None, ...]
SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SPAN = re.compile(r"([0-9]{1,6}) ?(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s) ?")
Chooser = Literal["the source", "AD&D", "Hauberk"]


class Values(ABC, Generic[T]):
    """What a rule may be set to. Settings are kept as text."""

    allowed: str
    suggestions: Sequence[str] = ()

    @abstractmethod
    def accept(self, typed: str, current: str) -> str | None:
        """The setting to keep, or None if what was typed is not allowed."""

    @abstractmethod
    def read(self, setting: str) -> T: ...


@dataclass(frozen=True)
class Rule(Generic[T]):
    name: str
    about: str
    values: Values[T]
    default: str
    chosen_by: Chooser = "Hauberk"
    ruleset: str | None = None

    @cached_property
    def key(self) -> str:
        return f"{self.ruleset}/{self.name}" if self.ruleset else self.name

    @cached_property
    def usual(self) -> T:
        return self.values.read(self.default)


class House(Struct, frozen=True, omit_defaults=True):
    """One campaign's settings, and the gear, spells and items it has added."""

    settings: dict[str, str] = {}
    armor: dict[str, tuple[ArmorKind, ...]] = {}  # by ruleset
    weapons: tuple[WeaponKind, ...] = ()
    spells: tuple[Spell, ...] = ()
    items: tuple[ItemKind, ...] = ()

    def __getitem__(self, rule: Rule[T]) -> T:
        return rule.values.read(self.settings[rule.key]) if rule.key in self.settings else rule.usual

    def setting(self, rule: Rule[Any]) -> str:
        return self.settings.get(rule.key, rule.default)

    def set(self, rule: Rule[Any], typed: str) -> "House":
        setting = rule.values.accept(re.sub("[−–—]", "-", tidy(typed)), self.setting(rule))
        if setting is None:
            raise Refusal(f"{rule.name} takes {rule.values.allowed}, not “{typed[:60]}”.")
        return replace(self, settings=self.settings | {rule.key: setting})

    def reset(self, *rules: Rule[Any]) -> "House":
        keys = {rule.key for rule in rules}
        return replace(self, settings={key: text for key, text in self.settings.items() if key not in keys})


# The kinds of value that a rule takes


class OneOf(Values[str]):
    def __init__(self, *options: str) -> None:
        self.suggestions, self.allowed = options, either(options)

    def accept(self, typed: str, current: str) -> str | None:
        return next((option for option in self.suggestions if fold(option) == fold(typed)), None)

    def read(self, setting: str) -> str:
        return setting


class Switch(Values[bool]):
    suggestions, allowed = ("on", "off"), "on or off"

    def accept(self, typed: str, current: str) -> str | None:
        return {True: "on", False: "off", None: None}[yes_or_no(typed)]

    def read(self, setting: str) -> bool:
        return setting == "on"


class Number(Values[int]):
    def __init__(self, least: int, most: int) -> None:
        self.suggestions = [str(number) for number in range(least, most + 1)]
        self.allowed = f"{least} to {most}"

    def accept(self, typed: str, current: str) -> str | None:
        return typed if typed in self.suggestions else None

    def read(self, setting: str) -> int:
        return int(setting)


class Duration(Values[int]):
    """In seconds, of which `off` is none."""

    suggestions = ("off", "2m", "10m", "1h", "12h", "24h", "48h")
    allowed = "off, or a time from 1m to 30d, such as 10m or 24h"

    def accept(self, typed: str, current: str) -> str | None:
        if yes_or_no(typed) is False:
            return "off"
        seconds = read_duration(typed) or 0
        return typed.lower() if SECONDS["minute"] <= seconds <= 30 * SECONDS["day"] else None

    def read(self, setting: str) -> int:
        return read_duration(setting) or 0


class Rows(Values[dict[str, Row]]):
    """A small table, of which `name +3/+2` sets one row."""

    MOST = 12

    def __init__(self, example: str, figures: str, *, extensible: bool) -> None:
        self.suggestions, self.allowed = (example,), f"a row such as {example}"
        self._row = re.compile(rf"([^,]+?) ({figures})")
        self._extensible = extensible

    def accept(self, typed: str, current: str) -> str | None:
        rows = dict(self.read(current))
        for text in re.sub(r" ?/ ?", "/", typed.lower()).split(","):
            if not (match := self._row.fullmatch(tidy(text))):
                return None
            known = not self._extensible or fold(match[1]) in map(fold, rows)
            name = choose(match[1], rows, "row") if known else valid_name(match[1])
            rows[name] = _figures(match[2])
        if len(rows) > self.MOST:
            raise Refusal(f"That table holds at most {self.MOST} rows.")
        return ", ".join(f"{name} {write_row(row)}" for name, row in rows.items())

    def read(self, setting: str) -> dict[str, Row]:
        return _rows(setting)


class _Role(Values[str | None]):
    """A role's id. Only the caller can tell which roles there are."""

    allowed = "a role, or none"

    def accept(self, typed: str, current: str) -> str | None:
        return typed

    def read(self, setting: str) -> str | None:
        return None if setting == "none" else setting


@lru_cache(maxsize=256)
def read_duration(text: str) -> int | None:
    """The seconds in `90m`, `1h30m` or `2 days`."""
    text = text.lower()
    spans = list(_SPAN.finditer(text))
    if not spans or "".join(span[0] for span in spans) != text:
        return None
    units = {name[0]: seconds for name, seconds in SECONDS.items()}
    return sum(int(span[1]) * units[span[2][0]] for span in spans)


def write_row(row: Row) -> str:
    return "/".join("none" if figure is None else f"{figure:+}" for figure in row)


@lru_cache(maxsize=256)
def _rows(setting: str) -> dict[str, Row]:
    return {name: _figures(row) for name, row in (text.rsplit(" ", 1) for text in setting.split(", "))}


def _figures(text: str) -> Row:
    return tuple(
        None if figure == "none" else within("A modifier", int(figure), limits.MODIFIER)
        for figure in text.split("/")
    )


# The rules that every ruleset has

TURN_ORDER = Rule(
    "turn-order",
    "Whether players wait for their turn, or spend the round's slots at any time",
    OneOf("strict", "open"),
    "strict",
)
TURN_TIMER = Rule(
    "turn-timer",
    "How long a player has before their turn is passed; they are reminded at half time",
    Duration(),
    "off",
)
REROLL_INITIATIVE = Rule("reroll-initiative", "Roll initiative again each round", Switch(), "on")
TYPED_ROLLS = Rule("typed-rolls", "Let players type in rolls made with real dice", Switch(), "off")
OPEN_MONSTERS = Rule("open-monsters", "Show monsters' numbers to everyone", Switch(), "off")
PVP = Rule("pvp", "Let players attack each other's characters", Switch(), "off")
GROUND = Rule("ground", "Work out who can reach whom, and from what side and range", Switch(), "on")
DEATH_AT = Rule(
    "death-at",
    "The hit points at which a character dies; con is minus their Constitution",
    OneOf("-10", "0", "con", "half-con"),
    "-10",
)
SMITH_WAGE = Rule("smith-wage", "The gold pieces that a hired smith costs a day", Number(0, 100), "0")
COMMON_RULES: tuple[Rule[Any], ...] = (
    TURN_ORDER, TURN_TIMER, REROLL_INITIATIVE, TYPED_ROLLS, OPEN_MONSTERS, PVP, GROUND, DEATH_AT, SMITH_WAGE,
)  # fmt: skip
GM_ROLE = Rule("gm-role", "Who is a server GM, besides those with Manage Server", _Role(), "none")


def fumbles_to_break(ruleset: str, default: int, chosen_by: Chooser) -> Rule[int]:
    about = "The fumble on which a weapon rolls for damage to itself; 0 is never"
    return Rule("fumbles-to-break", about, Number(0, 100), str(default), chosen_by, ruleset)


def repair_rate(ruleset: str, default: int, chosen_by: Chooser) -> Rule[int]:
    about = "Armor points mended in an hour"
    return Rule("repair-rate", about, Number(1, 100), str(default), chosen_by, ruleset)
