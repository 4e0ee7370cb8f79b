"""The kinds of value that a house rule can take."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from hauberk_rules import limits
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import choose, either, fold, tidy, valid_name, yes_or_no

T = TypeVar("T")
Row = tuple[int | None, ...]

SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SPAN = re.compile(r"([0-9]{1,6}) ?(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s) ?")


class Values(ABC, Generic[T]):
    """What a rule may be set to. Settings are kept as text."""

    allowed: str
    suggestions: Sequence[str] = ()

    @abstractmethod
    def accept(self, typed: str, current: str) -> str | None:
        """The setting to keep, or None if what was typed is not allowed."""

    @abstractmethod
    def read(self, setting: str) -> T: ...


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


@lru_cache(maxsize=256)
def read_duration(text: str) -> int | None:
    """The seconds in `90m`, `1h30m` or `2 days`."""
    spans = list(_SPAN.finditer(text := text.lower()))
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
