"""From a CSV, XLSX, ODS or JSON file to records, noting every fault on the way."""

import csv
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, Generic
from zipfile import BadZipFile, ZipFile

import chardet
from msgspec import DecodeError, json
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from hauberk.spreadsheets.cells import figure, text, unguard, whole
from hauberk.spreadsheets.layout import STAMP, VERSION, Findings, Layout, T
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.names import fold

MB = 1024**2
LARGEST = 5 * MB
LARGEST_UNPACKED = 50 * MB
MOST_CELLS = 2_000_000
NOT_TEXT = "That is not a plain text file. Save it as .txt; a spreadsheet goes to /bestiary import."
UNREADABLE = (
    "That is not a CSV, XLSX, ODS or Hauberk JSON file, or it is damaged. Save it again as XLSX or CSV UTF-8."
)
_Row = tuple[str, dict[str, object]]  # where it is, and its cells
_HEADER_WITHIN = 50  # rows
_SERIAL = re.compile(r"#?\d+(?:[.,]0*|\))?")  # a row that holds only its number is blank
_Grid = Iterable[Sequence[object]]
# With any other code page on offer, a few accented names are often taken for it.
_ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "ascii"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    "cp1252": "Windows-1252",
}
# Any bytes are 1252 of a kind. These are what the letters of other code pages turn into, and no Western word.
_NOT_WESTERN = re.compile(
    r"""(?<!\w) \w{0,20}?
    (?: [£¥¯ª][a-zà-ÿ]{2} | [a-zà-ÿ]{2}[³¯] | [a-zà-ÿ][ŠŽŒŸ] | \d[ÐÑ]\d | ø[áíý]
      | [A-Za-zÀ-ÿ][³¹¾¿º][a-zà-ÿ] ) \w{0,20}
    | (?<!\w) (?=[À-Þ]{0,20}[ß-ÿ]) [À-ÿ]{3,20} (?![A-Za-z])""",
    re.VERBOSE,
)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*\s)?r=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"""-repeated\s*=\s*["']\+?(\d{1,20})""")


@dataclass(frozen=True)
class Imported(Generic[T]):
    records: list[T]  # none if there are faults
    findings: Findings


def read_records(data: bytes, layout: Layout[T], house: House, blank: T) -> Imported[T]:
    findings = Findings(house)
    found = list(islice(_rows(data, layout, findings), layout.most + 1))
    if len(found) > layout.most:
        raise Refusal(f"A server holds at most {layout.most:,} {layout.kind}, and that file has more.")
    if not (found or findings.faults):
        raise Refusal(f"That file has no {layout.kind} in it.")
    records, seen = [], dict[str, str]()
    for row in found:
        record, where = _record(row, layout, findings, blank), row[0]
        if record.name and (first := seen.setdefault(fold(record.name), where)) != where:
            findings.faults.append(f"{where}, name: {first.lower()} is called {record.name} too. Rename one.")
        records.append(record)
    findings.faults = list(dict.fromkeys(findings.faults))  # that of a whole column is told once
    return Imported([] if findings.faults else records, findings)


def check_size(size: int) -> None:
    if size > LARGEST:
        raise Refusal(f"A file is at most {LARGEST // MB} MB; that one has {size:,} bytes. Split it up.")


def decode_text(data: bytes) -> tuple[str, str]:
    """A plain text file's text, and its encoding."""
    text, encoding = decode(data, NOT_TEXT)
    return "\n".join(text.splitlines()), encoding  # so that Windows' line ends count once


def decode(data: bytes, unreadable: str = UNREADABLE) -> tuple[str, str]:
    """Give the text, and the name of the encoding that it was read in."""
    found = chardet.detect(data, max_bytes=LARGEST, include_encodings=_ENCODINGS, compat_names=False)
    encoding = found["encoding"] or "none"  # as for a picture
    try:
        text, name = data.decode(encoding), _ENCODINGS[encoding]
    except (LookupError, UnicodeError):
        raise Refusal(unreadable) from None
    if encoding == "cp1252" and (odd := _NOT_WESTERN.search(text)):
        line = text.count("\n", 0, odd.start()) + 1
        raise Refusal(
            f"That file is not UTF-8, and I cannot be sure of its letters: line {line:,} has “{odd[0]}”. "
            "Use Save As, and choose CSV UTF-8 or XLSX in a spreadsheet, or the encoding UTF-8 in an editor."
        )
    return text, name


def _record(row: _Row, layout: Layout[T], findings: Findings, record: T) -> T:
    where, cells = row
    if cells.keys() <= {"name", *STAMP}:
        findings.faults.append(f"{where}: It has no figures. If it is a heading or a footnote, delete it.")
        return record
    if not findings.exported and fold(str(cells.get("name"))).rstrip(":") in ("total", "totals"):
        findings.faults.append(f"{where}: It looks like a row of totals. Delete it.")
        return record
    columns = [column for column in layout.columns if column.name in cells or column.name in layout.required]
    typed: dict[str, str] = {}
    for column in columns:
        try:
            cell = text(cells.get(column.name))
            if cell and column.name not in layout.verbatim:
                cell = figure(cell)
            if cell:
                typed[column.name] = cell
            elif column.name in layout.required:
                raise Refusal("This cannot be empty.")
        except Refusal as refusal:
            findings.faults.append(f"{where}, {column.name}: {refusal}")
    if layout.begin:
        try:
            record = layout.begin(findings, typed)
        except Refusal as refusal:
            findings.faults.append(f"{where}: {refusal}")
    for column in columns:
        if column.read and column.name in typed:
            try:
                record = column.read(findings, record, typed[column.name])
            except Refusal as refusal:
                findings.faults.append(f"{where}, {column.name}: {refusal}")
    return record


# From a file of any format to its rows, each a cell for each known column


def _rows(data: bytes, layout: Layout[Any], findings: Findings) -> Iterator[_Row]:
    check_size(len(data))
    score = partial(_score, layout)
    if data.startswith(b"PK\x03\x04"):
        sheets = _workbook(data)
        best = max(sheets, key=lambda name: score(sheets[name]), default="")
        if len(sheets) > 1:
            findings.remarks[f"Only the sheet “{best[:60]}” was read."] = None
        return _table(sheets.get(best, []), layout, findings)
    content, encoding = decode(data)
    if encoding != "UTF-8":
        findings.remarks[f"Read as {encoding}. If letters look wrong, save it as XLSX or CSV UTF-8."] = None
    if content.lstrip().startswith(("{", "[")) and not content.lstrip(" \t\r\n[")[:1].isalpha():
        return _document(content, layout, findings)
    return _table(_delimited(content, score), layout, findings)


def _document(content: str, layout: Layout[Any], findings: Findings) -> Iterator[_Row]:
    try:
        document = json.decode(content)
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"That file is damaged: {error}.") from None
    findings.version = _version(document, layout) if isinstance(document, dict) else 0
    if not findings.exported:
        raise Refusal("That JSON is not a Hauberk export. Import a CSV or XLSX file instead.")
    entries = document.get(layout.kind)
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise Refusal(f"That file is damaged: “{layout.kind}” is not a list of objects.")
    for number, entry in enumerate(entries, 1):
        where = f"Entry {number:,}"
        names = _names(where, list(entry), layout, findings)
        findings.ignored |= {key: None for key, name in zip(entry, names, strict=True) if not name}
        yield where, {name: cell for name, cell in zip(names, entry.values(), strict=True) if name}


def _table(grid: _Grid, layout: Layout[Any], findings: Findings) -> Iterator[_Row]:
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
        findings.version = _version(cells, layout) or findings.version
        yield where, cells
    unknown = (str(heading).strip() for heading, name in zip(header, names, strict=True) if not name)
    findings.ignored |= dict.fromkeys(filter(None, unknown))


def _score(layout: Layout[Any], grid: _Grid) -> int:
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


def _version(cells: dict[str, Any], layout: Layout[Any]) -> int:
    """Give 0 unless Hauberk wrote this, refusing an export that is not for here."""
    format_, version = (cells.get(key) for key in STAMP)
    format_ = text(format_).lower() if isinstance(format_, str) else ""
    if not format_.startswith("hauberk-"):
        return 0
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
    return number


# From bytes to a grid of cells


def _delimited(text: str, score: Callable[[_Grid], int]) -> Iterator[list[str]]:
    """Read CSV, split at whichever mark makes the most sense of its beginning."""
    head = text[: csv.field_size_limit()]
    mark = max(",;\t|", key=lambda mark: score(csv.reader(StringIO(head, newline=""), delimiter=mark)))
    number = 0
    try:
        for row in csv.reader(StringIO(text, newline=""), delimiter=mark, skipinitialspace=True, strict=True):
            number += 1
            yield [unguard(cell) for cell in row]
    except csv.Error as error:
        raise Refusal(f"Row {number + 1:,} is not CSV ({error}). Check its quotation marks.") from None


def _workbook(data: bytes) -> dict[str, _Grid]:
    """Read each sheet of an XLSX or ODS file."""
    try:
        _check_unpacked(ZipFile(BytesIO(data)))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        return {sheet.name: sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in sheets}
    except (BadZipFile, CalamineError, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise Refusal(UNREADABLE) from None


def _check_unpacked(archive: ZipFile) -> None:
    """Measure the sheets first, as calamine fills in every empty cell up to the farthest."""
    if not {"xl/workbook.xml", "content.xml"}.intersection(archive.namelist()):
        raise Refusal(UNREADABLE)
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise Refusal(f"A workbook is at most {LARGEST_UNPACKED // MB} MB once unpacked. Save it as CSV.")
    cells = 0
    for part in archive.infolist():
        # A part that is longer than it claims fails its checksum here.
        xml = archive.open(part).read(part.file_size + 1)
        for row, column in _ods_extents(xml) if part.filename == "content.xml" else _xlsx_extent(xml):
            cells += row * column
            if cells > MOST_CELLS:
                raise Refusal(
                    f"A workbook spans at most {MOST_CELLS:,} cells, and this reaches column "
                    f"{_column_letters(column)} and row {row:,}. "
                    "Delete the stray cells, or copy the table out."
                )


def _xlsx_extent(xml: bytes) -> Iterator[tuple[int, int]]:
    if filled := _FILLED_CELL.findall(xml):
        columns = map(_column_number, {letters for letters, _ in filled})
        yield max(int(digits) for _, digits in filled), max(columns)


def _ods_extents(xml: bytes) -> Iterator[tuple[int, int]]:
    """The last filled row and column of each sheet. ODS gives no addresses, only how often each repeats."""
    rows = columns = last_row = last_column = 0
    for kind, attributes in _ODS_TAG.findall(xml):
        times = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if not kind:
            yield last_row, last_column
            rows = last_row = last_column = 0
        elif kind == b"-row":
            rows, columns = rows + times, 0
        else:
            columns += times
            if b"value" in attributes or b"formula" in attributes or not attributes.endswith(b"/"):
                last_row, last_column = rows, max(last_column, columns)
    yield last_row, last_column


def _column_letters(number: int) -> str:
    return _column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
