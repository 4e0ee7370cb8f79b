"""Encounters written ahead of play: stat blocks, and lines such as `2d4 Goblin` that name known monsters."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hauberk_rules import limits, statblocks
from hauberk_rules.dice import parse
from hauberk_rules.dice.tree import bounds
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model.encounter import Band, Line, Prepared
from hauberk_rules.names import fold, tidy
from hauberk_rules.statblocks.blocks import find_blocks
from hauberk_rules.statblocks.text import NUMBERS, ROLL, clean, plain_dice, quote


def read_room(
    name: str, text: str, random: bool, weapons: Collection[str], known: Callable[[str], bool]
) -> tuple[Prepared, list[str]]:
    """A room or a wandering table, and the doubts about it. `known` tells a monster's name from prose."""
    reader = _Reader(weapons, cache(known))
    text = "\n".join(text.translate(_DASHES).splitlines())
    # A table's cells are parted by tabs or by bars.
    cells = "\n".join(tidy(re.sub(r"\t+", " | ", line.strip())) for line in text.split("\n")).strip()
    if not random and _is_table(cells, reader.holds_monsters):
        raise Refusal("That looks like a wandering table. Add random:True, or write counts as 3 x Troll.")
    if random and (table := _numbered(cells, reader.holds_monsters)):
        die, rows = table
        lines = [tuple(band for line in reader.lines(row.text) for band in line) for row in rows]
        faces = tuple((row.first, row.last) for row in rows)
        prepared = Prepared(name, tuple(lines), random, die, faces)
    else:
        prepared = Prepared(name, tuple(line for line in reader.lines(text) if line or random), random)
    within("The number of lines and stat blocks", len(prepared.lines), (1, limits.COMBATANTS))
    return prepared, reader.doubts


# A room's treasure

_TREASURE = re.compile(
    r"(?:^|(?<=[;.]))[ *•-]{0,4}(?i:treasure)\*{0,2}:[ *]*(?P<things>[^;\n]+);?", re.MULTILINE
)
# What a stat block prints under the same label: a type's letter, or the chances of a lair's.
_TREASURE_TYPE = re.compile(
    r"(?:A(?! [a-z]{3})|[B-Z])(?:\b|x\d)|.*%|\W*$"
    r"|(?i:nil|none|no|type|see|special|incidental|var(?:ies|iable)|individuals?|(?:in )?lair|standard)\b"
)


def split_treasure(text: str) -> tuple[str, list[str]]:
    """The text without its `Treasure:` lines, and what each of those lists."""
    listed = []

    def cut_out(match: re.Match[str]) -> str:
        if _TREASURE_TYPE.match(match["things"]):
            return match[0]
        listed.append(tidy(match["things"]).rstrip(". "))
        return ""

    return _TREASURE.sub(cut_out, text), listed


# Lines of names, and the stat blocks between them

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
        return name == self._counted(line)[0][0] or not find_blocks(clean(rest))[0].heading.name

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
    return bool(fold(text)) and any(find_blocks(clean(text)))


def _is_nothing(line: str, words: str) -> bool:
    return bool(re.fullmatch(words, _BULLET.sub("", tidy(line)).strip(" .()*|-"), re.IGNORECASE))


def _count(part: str) -> tuple[str, str]:
    match = _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part)
    return (match["name"], match["count"]) if match else (part, "1")


# Wandering tables with numbered rows

_USUAL = (4, 6, 8, 10, 12, 20, 100)
_DIE = r"\d{0,2}d(?:00|[1-9]\d{0,2}|%)"
_DICE = re.compile(rf"(?<!\w){_DIE}(?: ?\+ ?(?:{_DIE}|\d\d?))?(?!\w)", re.IGNORECASE)
_HEADING = re.compile(r"\b(?:die|dice|roll|encounters?|wandering|monsters?|results?|table)\b", re.IGNORECASE)
# What stands before the first row when the two share a line.
_LEAD = re.compile(rf"(?:roll |)\(?{_DICE.pattern}\)?:? (?=\d)|[^\d;:\n]*{_DICE.pattern}\)?: (?=\d)", re.I)
_ROW = re.compile(
    r"""[ |*]* (?P<first>\d{1,3}) (?: \ ?(?:-|to)\ ? (?P<last>\d{1,3}) )? %? \**
    (?: (?P<mark> \ ?[.):|] (?!\d) | \ -(?=\ ) ) | (?=\ ) (?!\ [x×]\ ) ) (?P<text>.*)""",
    re.VERBOSE,
)
_LABEL = re.compile(r"\b(?:AC|HD|hp|Armou?r Class|Hit Dice)\b:? ?-?\d", re.IGNORECASE)  # of a stat block
_WAYS = (
    "For a die, number every face, with “no encounter” where need be, under a heading such as d6. "
    "For counts, write 3 x Troll."
)


class _Row(NamedTuple):
    first: int
    last: int
    text: str
    marked: bool  # its number cannot be a count


def _numbered(text: str, holds_monsters: Callable[[str], bool]) -> tuple[str, list[_Row]] | None:
    """The die and its rows, or None if the numbers are counts. Refuse what could be either."""
    heading, rows = _cut(text, holds_monsters)
    if not rows:
        return None
    dice = ["".join(die.lower().split()).replace("d00", "d100") for die in _DICE.findall(heading)]
    if not (heading or _covers_a_die(rows) or any(row.marked for row in rows)):
        if _rises(rows):
            raise Refusal(f"I cannot tell whether those numbers are a die's or counts of monsters. {_WAYS}")
        return None
    rows.sort()
    _check_faces(rows)
    return _die(dice, rows[0].first, rows[-1].last), rows


def _is_table(text: str, holds_monsters: Callable[[str], bool]) -> bool:
    """Whether it is too like a table to be the list of a room."""
    heading, rows = _cut(text, holds_monsters)
    ranged = any(row.first != row.last for row in rows)
    return bool(len(rows) > 1 and _DICE.search(heading)) or (ranged and len(rows) > 2 and _covers_a_die(rows))


def _cut(text: str, holds_monsters: Callable[[str], bool]) -> tuple[str, list[_Row]]:
    """The heading and the rows; no rows unless all that follows the heading is numbered."""
    heading = [lead[0]] if (lead := _LEAD.match(text)) else []
    lines = text[lead.end() if lead else 0 :].split("\n")
    joint = "\n" if sum(bool(_ROW.match(line)) for line in lines) > 1 else ";"
    rows: list[_Row] = []
    block = False  # the last row holds a stat block, whose own lines may begin with numbers
    for piece in lines if joint == "\n" else ";".join(lines).split(";"):
        if not piece.strip(" |:-"):
            continue
        row = _row(piece)
        if row and (not block or row.first > rows[-1].last):
            rows.append(row)
            block = False
        elif rows and (block or _LABEL.search(piece)):
            rows[-1] = rows[-1]._replace(text=rows[-1].text + joint + piece)
        elif not (rows or holds_monsters(piece)):
            heading.append(piece)
            continue
        else:
            return "", []
        block = block or bool(_LABEL.search(piece))
    title = " ".join(heading)
    if title and (not (_DICE.search(title) or _HEADING.search(title)) or holds_monsters("\n".join(heading))):
        return "", []
    return title, rows


def _row(piece: str) -> _Row | None:
    if not (match := _ROW.match(piece)):
        return None
    first, last = (_face(match[end] or match["first"]) for end in ("first", "last"))
    text = match["text"].strip(" |")
    padded = match["first"].startswith("0")
    return _Row(first, last, text, bool(match["mark"]) or padded or text[:1].isdigit())


def _face(digits: str) -> int:
    """A d10's 0 is 10, and percentile dice show 100 as 00."""
    return int(digits) or 10 ** len(digits)


def _covers_a_die(rows: list[_Row]) -> bool:
    """Whether the numbers run on without a gap, for longer than counts would by chance."""
    unbroken = all(after.first == before.last + 1 for before, after in pairwise(rows))
    first, last = rows[0].first, rows[-1].last
    one_each = first == 1 and len(rows) == last >= 4
    return unbroken and len(rows) > 1 and (one_each or last / first in _USUAL)


def _rises(rows: list[_Row]) -> bool:
    """Whether the numbers look like a die's, though with a slip or too few to be sure."""
    steps = [after.first - before.last for before, after in pairwise(rows)]
    if not steps or any(after.first <= before.first for before, after in pairwise(rows)):
        return False
    gapped = min(steps) > 0 and any(row.first != row.last for row in rows)
    return (rows[0].first == 1 or len(rows) > 3) and (gapped or 2 * steps.count(1) >= len(steps))


def _check_faces(rows: list[_Row]) -> None:
    for row in rows:
        if row.last < row.first:
            raise Refusal(f"The numbers of {quote(row.text)} run backwards, from {row.first} to {row.last}.")
    for before, after in pairwise(rows):
        if after.first <= before.last:
            raise Refusal(f"Both {quote(before.text)} and {quote(after.text)} are at {after.first}. {_WAYS}")
        if after.first > before.last + 1:
            raise Refusal(f"The table has no row for {before.last + 1}. {_WAYS}")


def _die(headed: list[str], least: int, most: int) -> str:
    """A heading may also name the die for whether anything comes at all, so any that fits will do."""
    if fitting := [die for die in headed if bounds(parse(die).tree) == (least, most)]:
        return fitting[-1]
    if headed:
        raise Refusal(f"The heading says {headed[-1]}, but the rows run from {least} to {most}.")
    if (least, most) == (2, 20):
        raise Refusal("A table from 2 to 20 may be for 2d10 or for d8+d12. Put one of them above its rows.")
    if least == 1:
        return f"d{most}"
    if most / least in _USUAL:
        return f"{least}d{most // least}"
    raise Refusal(f"No usual dice run from {least} to {most}. Put the die above the rows, as in d6+1.")
