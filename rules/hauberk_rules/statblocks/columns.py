"""A manual's table, with a column for each monster."""

import re
from collections import Counter
from itertools import pairwise
from textwrap import shorten

from hauberk_rules import limits
from hauberk_rules.errors import Refusal, within
from hauberk_rules.statblocks.blocks import Block, PrintedField
from hauberk_rules.statblocks.headings import Heading
from hauberk_rules.statblocks.labels import COMBAT
from hauberk_rules.statblocks.text import STOP, cut, masked, quote, trim

_MOST_COLUMNS = 20
_ROW_END = re.compile(rf"{STOP}|\n\n|\n[A-Z][\w /]{{2,20}}:|$")
# A space may part two cells if no word or sign carries the first on, and the second starts afresh.
_GAP = r"(?<![,;:/+&x-])(?<!\b(?:or|to|by))(?<!\band)(?<!\bplus)\s(?!HD|(?i:hp|hit)\b)(?=-?\d|[A-Z])"
_SEPARATORS = (r"\|", _GAP, rf"(?=\n){_GAP}", rf"{_GAP}(?=\d+ )")  # surest first
_COUNTABLE = {"AC", "HD", "THAC0", "SZ", "Frequency"}  # rows whose cells are short enough to count


def split_columns(block: Block) -> list[Block]:
    """Give a block for each column. Most blocks have only the one."""
    rows = [(field, _row(field)) for field in block.fields]
    widths = {field.key: len(next(filter(None, _cuts(row)), [])) for field, row in rows}
    votes = Counter(width for key, width in widths.items() if key in _COUNTABLE and width)
    width, agreeing = max(votes.items(), key=lambda vote: vote[::-1], default=(1, 0))
    if agreeing < 2 or width not in (widths.get("AC"), widths.get("HD")):
        return [block]
    if not any("\n" in field.text for field in block.fields):
        raise Refusal(
            "That has a column for each monster, but its line breaks are lost. "
            "Leave out text, and paste it into the box that opens."
        )
    found = [
        Block(heading, [])
        for heading in _column_headings(block, within("Columns", width, (2, _MOST_COLUMNS)))
    ]
    for field, row in rows:
        cuts = [*filter(None, _cuts(row))] or [[row] * width]  # one cell may span the table
        cells = next((cells for cells in cuts if len(cells) == width), None)
        for at, column in enumerate(found):
            if cells:
                column.fields.append(field._replace(text=trim(cells[at])))
            else:
                column.fields.append(PrintedField(None, field.word, row))
            if field.key in COMBAT and not cells:
                column.doubts.append(f"{field.key} {quote(row)}: its columns run together, so only a note")
            elif field.key in COMBAT and "/ " in row and "|" not in row:
                column.doubts.append(f"{field.key} {quote(row)}: its cells wrap, so they may be mixed up")
    prose = "".join(field.text[len(row) :] for field, row in rows) + block.prose
    for column in found:
        column.prose = prose
    return found


def _row(field: PrintedField) -> str:
    return cut(field.text, _ROW_END)[0]


def _cuts(row: str) -> list[list[str]]:
    """Cut a row by each kind of separator, giving no cells where there is none of that kind."""
    row = row.rstrip(" ;,|\n")
    found = ([match.end() for match in re.finditer(separator, masked(row))] for separator in _SEPARATORS)
    return [[row[start:end] for start, end in pairwise([0, *cuts, len(row)]) if cuts] for cuts in found]


def _column_headings(block: Block, width: int) -> list[Heading]:
    """Name the columns from the line over them, and from any title over that."""
    lines = [*filter(None, map(trim, block.above.splitlines()))]
    if sum(_row(field).strip().count("\n") == width - 1 for field in block.fields) * 2 > len(block.fields):
        lines[-width:] = [" | ".join(lines[-width:])]  # a web page gives each cell a line
    *_, title, header = ["", "", *lines]
    names = [trim(name) for name in header.split("|")][-width:]
    words = re.findall(r"[^\s|]+(?: \([^()]*\)| HD\b)?", header)
    sure = width in (len(names), len(words))
    if len(names) != width:
        each, spare = divmod(len(words), width)
        if each and not spare:
            names = [" ".join(words[at : at + each]) for at in range(0, len(words), each)]
        else:
            names = [f"{header[:40] or 'Monster'} {chr(ord('A') + at)}" for at in range(width)]
    if title and len(title.split()) <= 3 and not re.search(r"[\d:]", title):  # "Bear" over "Black Brown"
        names = [name if " " in name or name in title else f"{name} ({title})" for name in names]
    counted = (re.fullmatch(r"(?:(\d+) (?=[A-Z][a-z].*s$))?(.*)", name, re.DOTALL) for name in names)
    return [
        Heading(shorten(it[2], limits.NAME_LENGTH, placeholder=""), it[1], not sure) for it in counted if it
    ]
