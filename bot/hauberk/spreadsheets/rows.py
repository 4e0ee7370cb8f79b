"""From a file of any format to its rows, each a cell for each known column."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec import DecodeError, json

from hauberk.spreadsheets import grids
from hauberk.spreadsheets.cells import figure, text, whole
from hauberk.spreadsheets.grids import Grid
from hauberk.spreadsheets.layout import STAMP, VERSION, Findings, Layout
from hauberk_rules.errors import Refusal

Row = tuple[str, dict[str, object]]  # where it is, and its cells

_HEADER_WITHIN = 50  # rows
_SERIAL = re.compile(r"#?\d+(?:[.,]0*|\))?")  # a row that holds only its number is blank


def rows(data: bytes, layout: Layout[Any], findings: Findings) -> Iterator[Row]:
    grids.check_size(len(data))
    score = partial(_score, layout)
    if data.startswith(b"PK\x03\x04"):
        sheets = grids.workbook(data)
        best = max(sheets, key=lambda name: score(sheets[name]), default="")
        if len(sheets) > 1:
            findings.remarks[f"Only the sheet “{best[:60]}” was read."] = None
        return _table(sheets.get(best, []), layout, findings)
    content, encoding = grids.decode(data)
    if encoding != "UTF-8":
        findings.remarks[f"Read as {encoding}. If letters look wrong, save it as XLSX or CSV UTF-8."] = None
    if content.lstrip().startswith(("{", "[")) and not content.lstrip(" \t\r\n[")[:1].isalpha():
        return _document(content, layout, findings)
    return _table(grids.delimited(content, score), layout, findings)


def _document(content: str, layout: Layout[Any], findings: Findings) -> Iterator[Row]:
    try:
        document = json.decode(content)
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"That file is damaged: {error}.") from None
    if not (isinstance(document, dict) and _stamped(document, layout)):
        raise Refusal("That JSON is not a Hauberk export. Import a CSV or XLSX file instead.")
    entries = document.get(layout.kind)
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise Refusal(f"That file is damaged: “{layout.kind}” is not a list of objects.")
    findings.exported = True
    for number, entry in enumerate(entries, 1):
        where = f"Entry {number:,}"
        names = _names(where, list(entry), layout, findings)
        findings.ignored |= {key: None for key, name in zip(entry, names, strict=True) if not name}
        yield where, {name: cell for name, cell in zip(names, entry.values(), strict=True) if name}


def _table(grid: Grid, layout: Layout[Any], findings: Findings) -> Iterator[Row]:
    numbered = enumerate(grid, 1)
    top = islice(numbered, _HEADER_WITHIN)
    number, header = next(((number, row) for number, row in top if _score(layout, [row])), (0, ()))
    names = _names(f"Row {number}", header, layout, findings)
    if missing := [name for name in layout.required if name not in names]:
        raise Refusal(
            f"I find no column headed {' or '.join(missing)}. A CSV or XLSX file needs a row of headings, "
            "as in the one that export gives with template:True."
        )
    for number, row in numbered:
        filled = [(at, cell) for at, cell in enumerate(row) if str(cell).strip()]
        if not filled or row == header:
            continue
        where, cells = f"Row {number:,}", {}
        if filled[-1][0] >= len(header):
            findings.faults.append(
                f"{where}: It has more cells than headings. Put text with commas in quotes."
            )
            continue
        for at, cell in filled:
            if name := names[at]:
                cells[name] = cell
            else:
                findings.ignored[str(header[at]).strip() or f"column {at + 1}"] = None
        if not cells and len(filled) == 1 and _SERIAL.fullmatch(str(filled[0][1]).strip()):
            continue
        findings.exported |= _stamped(cells, layout)
        yield where, cells
    unknown = (str(heading).strip() for heading, name in zip(header, names, strict=True) if not name)
    findings.ignored |= dict.fromkeys(filter(None, unknown))


def _score(layout: Layout[Any], grid: Grid) -> int:
    """Count the known headings of the likeliest header. One alone may be a title."""
    known = ({*map(layout.meaning, row)} - {None} for row in islice(grid, _HEADER_WITHIN))
    return max((len(names) for names in known if len(names) > 1), default=0)


def _names(where: str, header: Sequence[object], layout: Layout[Any], findings: Findings) -> list[str | None]:
    names = [layout.meaning(heading) for heading in header]
    for name in filter(None, dict.fromkeys(names)):
        if names.count(name) > 1:
            first, second, *_ = (f"“{text(one)}”" for one in header if layout.meaning(one) == name)
            findings.faults.append(f"{where}: {first} and {second} both mean {name}. Rename one.")
    return names


def _stamped(cells: dict[str, Any], layout: Layout[Any]) -> bool:
    """Tell whether Hauberk wrote this, refusing an export that is not for here."""
    format_, version = (cells.get(key) for key in STAMP)
    if not (isinstance(format_, str) and (format_ := text(format_).lower()).startswith("hauberk-")):
        return False
    if format_ != layout.format:
        raise Refusal(f"That is a {format_[:40]} file, and this command takes {layout.format}.")
    try:
        number = whole(figure(text(version)))
    except Refusal:
        number = 0
    if number < 1:
        raise Refusal("That file is damaged: its version is not a number from 1 up.")
    if number > VERSION:
        raise Refusal(
            f"That file is of format version {number}, from a newer Hauberk; this one reads up to {VERSION}. "
            "Ask whoever hosts the bot to update it."
        )
    return True
