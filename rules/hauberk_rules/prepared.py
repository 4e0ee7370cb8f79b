"""Encounters written ahead of play: stat blocks, and lines such as `2d4 Goblin` that name known monsters."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache

from msgspec import Struct

from hauberk_rules import limits, statblocks, wandering
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import fold, tidy
from hauberk_rules.statblocks.blocks import blocks
from hauberk_rules.statblocks.ranges import NUMBERS, ROLL, plain_dice
from hauberk_rules.statblocks.text import clean, quote
from hauberk_rules.tables.monsters import Monster

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_COUNT = rf"{ROLL}|\d{{1,6}}"
_BULLET = re.compile(r"^(?:\d{1,3}[.):]|[-*•]) ")
_COUNT_FIRST = re.compile(rf"(?P<count>{_COUNT})(?: ?[x×]| \|)? (?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(
    rf"(?P<name>.+?)(?: \(| [x×] ?| ?[,:|] | (?={ROLL}))(?P<count>{_COUNT})\)?", re.IGNORECASE
)
_WORDS = {"a": "1", "an": "1", **NUMBERS}
_AND = r"(?:,? and|,| \+| &) "
_NO_ENCOUNTER = r"nothing (?:happens|appears)|no (?:encounter|monster|result|event)s?"
_NOTHING = rf"{_NO_ENCOUNTER}|nothing|none|empty"  # in a stat block, these may be a field's value
_NAME_ALONE = re.compile(
    r"(?m)(?<!:\n)^(?:[-*•] )?((?:\d[\dd+-]{0,7} [A-Za-z]|[A-Z])[a-z'’-]+(?: [A-Za-z'’-]+){0,2})$"
)
_PIECE = re.compile(r"[^;\n]+")
_LONGEST_LINE = 300


class Band(Struct, frozen=True, omit_defaults=True):
    """So many of one kind."""

    monster: Monster | str  # a name is looked up on loading, so it follows the bestiary
    count: str = "1"  # a number or dice
    hit_points: tuple[int, ...] = ()


Line = tuple[Band, ...]  # empty, in a wandering table, for no encounter


class Prepared(Struct, frozen=True, omit_defaults=True):
    name: str
    lines: tuple[Line, ...]
    random: bool = False  # one line is picked
    die: str = ""  # a printed table's own; without one, each line is as likely as the next
    faces: tuple[tuple[int, int], ...] = ()  # each line's first and last on that die

    @property
    def dice(self) -> str:
        return self.die or f"d{len(self.lines)}"

    @property
    def rows(self) -> list[tuple[int, int, Line]]:
        """Each line, after the least and the most of the rolls that pick it."""
        faces = self.faces or [(face, face) for face in range(1, len(self.lines) + 1)]
        return [(*span, line) for span, line in zip(faces, self.lines, strict=True)]

    @property
    def named(self) -> set[str]:
        """The folded names of the bestiary entries that it needs."""
        return {fold(band.monster) for line in self.lines for band in line if isinstance(band.monster, str)}


def read(
    name: str, text: str, random: bool, weapons: Collection[str], known: Callable[[str], bool]
) -> tuple[Prepared, list[str]]:
    """A room or a wandering table, and the doubts about it. `known` tells a monster's name from prose."""
    reader = _Reader(weapons, cache(known))
    text = "\n".join(text.translate(_DASHES).splitlines())
    # A table's cells are parted by tabs or by bars.
    cells = "\n".join(tidy(re.sub(r"\t+", " | ", line.strip())) for line in text.split("\n")).strip()
    if not random and wandering.is_table(cells, reader.holds_monsters):
        raise Refusal("That looks like a wandering table. Add random:True, or write counts as 3 x Troll.")
    if random and (table := wandering.numbered(cells, reader.holds_monsters)):
        die, rows = table
        lines = [tuple(band for line in reader.lines(row.text) for band in line) for row in rows]
        faces = tuple((row.first, row.last) for row in rows)
        prepared = Prepared(name, tuple(lines), random, die, faces)
    else:
        prepared = Prepared(name, tuple(line for line in reader.lines(text) if line or random), random)
    within("The number of lines and stat blocks", len(prepared.lines), (1, limits.COMBATANTS))
    return prepared, reader.doubts


class _Reader:
    def __init__(self, weapons: Collection[str], known: Callable[[str], bool]) -> None:
        self.weapons, self.known = weapons, known
        self.doubts: list[str] = []

    def lines(self, text: str) -> Iterator[Line]:
        """Each stat block and each line of names, in order."""
        for line, rest in self._sections(text):
            if not _has_block(rest):
                yield from (self._bands(piece) for piece in _PIECE.findall(line + rest) if fold(piece))
            elif line and not self._heads(line, rest):
                yield self._bands(line)
                yield from self._blocks(rest.lstrip("; \n"))
            else:
                yield from self._blocks(line + rest)

    def holds_monsters(self, text: str) -> bool:
        return self._is_list(text) or _has_block(text)

    def _sections(self, text: str) -> Iterator[tuple[str, str]]:
        """Cut the text before each line of known monsters. Yield that line, and what follows it."""
        line, start = "", 0
        for piece in self._lists(text):
            yield line, text[start : piece.start()]
            line, start = piece[0], piece.end()
        yield line, text[start:]

    def _lists(self, text: str) -> Iterator[re.Match[str]]:
        """Leave out a name in small letters that is part of a sentence or a field: `SA bite; constrict`."""
        one_line = "\n" not in text
        for line in re.finditer(r".+", text):
            pieces = [piece for piece in _PIECE.finditer(text, *line.span()) if fold(piece[0])]
            others = [at for at, piece in enumerate(pieces) if not self._is_list(piece[0])]
            if one_line:
                amid = range(others[0], others[-1]) if others else range(0)
            else:
                amid = range(len(pieces) if others or line[0].endswith(".") else 0)
            for at, piece in enumerate(pieces):
                if self._is_list(piece[0]) and not (at in amid and piece[0].lstrip()[0].islower()):
                    yield piece

    def _is_list(self, line: str) -> bool:
        return len(line) < _LONGEST_LINE and (
            _is_nothing(line, _NO_ENCOUNTER) or all(self.known(name) for name, _ in self._counted(line))
        )

    def _heads(self, line: str, rest: str) -> bool:
        """Whether the line is the heading of the block below it."""
        name = statblocks.read(line + rest, self.weapons)[0].monster.name
        return name == self._counted(line)[0][0] or not blocks(clean(rest))[0].heading.name

    def _blocks(self, text: str) -> Iterator[Line]:
        readings = statblocks.read(text, self.weapons)
        for each in readings:
            if each.assumed:
                self.doubts.append(f"{each.monster.name}: {'; '.join(each.assumed)}")
            yield (Band(each.monster, each.count, each.hit_points),)
        names = {fold(each.monster.name) for each in readings}
        self.doubts += (
            f"{quote(alone)} is not in the bestiary and has no stat block, so it brings nobody"
            for alone in _NAME_ALONE.findall(text)
            if fold(_count(alone)[0]) not in names
        )

    def _bands(self, line: str) -> Line:
        if _is_nothing(line, _NOTHING):
            return ()
        return tuple(Band(name, plain_dice(count)) for name, count in self._counted(line))

    def _counted(self, line: str) -> list[tuple[str, str]]:
        """Each name and its count. A name may itself hold a comma, so a list of bare ones must be known."""
        plain = _BULLET.sub("", tidy(line)[:_LONGEST_LINE]).rstrip(".")
        for joint in (rf"{_AND}(?=\D|\S+ )", rf"{_AND}(?=\d\S* )"):
            parts = [self._in_words(*_count(part)) for part in re.split(joint, plain)]
            if len(parts) == 1 or all(self.known(name) for name, _ in parts):
                break
        return parts

    def _in_words(self, name: str, count: str) -> tuple[str, str]:
        word, _, rest = name.partition(" ")
        if count == "1" and word.lower() in _WORDS and rest and self.known(rest):
            return rest, _WORDS[word.lower()]
        return name, count


def _has_block(text: str) -> bool:
    return bool(fold(text)) and any(blocks(clean(text)))


def _is_nothing(line: str, words: str) -> bool:
    return bool(re.fullmatch(words, _BULLET.sub("", tidy(line)).strip(" .()*|-"), re.IGNORECASE))


def _count(part: str) -> tuple[str, str]:
    match = _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part)
    return (match["name"], match["count"]) if match else (part, "1")
