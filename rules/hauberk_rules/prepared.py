"""Encounters written ahead of play: stat blocks, and lines such as `2d4 Goblin` that name known monsters."""

import re
from collections.abc import Callable, Collection, Iterator

from msgspec import Struct

from hauberk_rules import statblocks
from hauberk_rules.names import fold, tidy
from hauberk_rules.statblocks import Reading
from hauberk_rules.statblocks.blocks import blocks
from hauberk_rules.statblocks.ranges import ROLL, plain_dice
from hauberk_rules.statblocks.text import clean
from hauberk_rules.tables.monsters import Monster

_COUNT = rf"{ROLL}|\d{{1,6}}"
_BULLET = re.compile(r"^(?:\d{1,3}[.):]|[-*•]) ")
_COUNT_FIRST = re.compile(rf"(?P<count>{_COUNT})(?: ?[x×])? (?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(?P<name>.+?) (?:\(|[x×] ?)(?P<count>{_COUNT})\)?", re.IGNORECASE)
_AND = re.compile(r"(?:,? and|,| \+| &) (?=\d)")
_LONGEST_LINE = 300


class Band(Struct, frozen=True, omit_defaults=True):
    """So many of one kind."""

    monster: Monster | str  # a name is looked up on loading, so it follows the bestiary
    count: str = "1"  # a number or dice
    hit_points: tuple[int, ...] = ()


class Prepared(Struct, frozen=True, omit_defaults=True):
    name: str
    lines: tuple[tuple[Band, ...], ...]
    random: bool = False  # one line is picked

    @property
    def named(self) -> set[str]:
        """The folded names of the bestiary entries that it needs."""
        return {fold(band.monster) for line in self.lines for band in line if isinstance(band.monster, str)}


def read(text: str, weapons: Collection[str], known: Callable[[str], bool]) -> list[Reading | list[Band]]:
    """Each stat block and each line of names, in order. Among stat blocks, a line counts if `known`."""
    found: list[Reading | list[Band]] = []
    for line, rest in _sections(text, known):
        if not _has_block(rest):
            found += (_bands(piece) for piece in re.split(r"[;\n]", line + rest) if fold(piece))
        elif line and not _heads(line, rest, weapons):
            found += [_bands(line), *statblocks.read(rest.lstrip("; \n"), weapons)]
        else:
            found += statblocks.read(line + rest, weapons)
    return found


def _sections(text: str, known: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Cut the text before each line that counts known monsters. Yield that line, and what follows it."""
    line, start = "", 0
    for piece in re.finditer(r"[^;\n]+", text):
        if len(piece[0]) < _LONGEST_LINE and all(
            (match := _counted(part)) and known(match["name"]) for part in _parts(piece[0])
        ):
            yield line, text[start : piece.start()]
            line, start = piece[0], piece.end()
    yield line, text[start:]


def _has_block(text: str) -> bool:
    return bool(fold(text)) and any(blocks(clean(text)))


def _heads(line: str, rest: str, weapons: Collection[str]) -> bool:
    """Whether the line is the heading of the block below it."""
    return statblocks.read(line + rest, weapons)[0].monster.name == _bands(line)[0].monster


def _parts(line: str) -> list[str]:
    return _AND.split(_BULLET.sub("", tidy(line)[:_LONGEST_LINE]).rstrip("."))


def _counted(part: str) -> re.Match[str] | None:
    return _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part)


def _bands(line: str) -> list[Band]:
    return [
        Band(match["name"], plain_dice(match["count"])) if (match := _counted(part)) else Band(part)
        for part in _parts(line)
    ]
