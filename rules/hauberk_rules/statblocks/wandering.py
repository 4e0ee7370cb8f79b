"""A wandering table with numbered rows: its die, and the faces of each row."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from hauberk_rules.dice import parse
from hauberk_rules.dice.tree import bounds
from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks.text import quote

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


def numbered(text: str, holds_monsters: Callable[[str], bool]) -> tuple[str, list[_Row]] | None:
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


def is_table(text: str, holds_monsters: Callable[[str], bool]) -> bool:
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
