"""From bytes to rows of cells."""

import csv
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from zipfile import BadZipFile, ZipFile

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from hauberk.spreadsheets.cells import unguard
from hauberk_rules.errors import Refusal

Grid = Iterable[Sequence[object]]

MB = 1024**2
LARGEST = 5 * MB
LARGEST_UNPACKED = 50 * MB
MOST_CELLS = 2_000_000
NOT_TEXT = "That is not a plain text file. Save it as .txt; a spreadsheet goes to /bestiary import."
UNREADABLE = (
    "That is not a CSV, XLSX or Hauberk JSON file, or it is damaged. Save it again as XLSX or CSV UTF-8."
)

# With any other code page on offer, a few accented names are often taken for it.
_ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "ascii"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    "cp1252": "Windows-1252",
}
# Any bytes are 1252 of a kind. These are what the letters of other code pages turn into, and no Western word.
_NOT_WESTERN = re.compile(
    r"""(?<!\w) \w{0,20}?
    (?: [£¥¯ª][a-zà-ÿ]{2} | [a-zà-ÿ]{2}[³¯] | [a-zà-ÿ][ŠŽŒŸ] | [A-Za-zÀ-ÿ][³¹¾¿º][a-zà-ÿ] ) \w{0,20}
    | (?<!\w) (?=[À-Þ]{0,20}[ß-ÿ]) [À-ÿ]{3,20} (?![A-Za-z])""",
    re.VERBOSE,
)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*\s)?r=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")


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


def delimited(text: str, score: Callable[[Grid], int]) -> Iterator[list[str]]:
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


def workbook(data: bytes) -> dict[str, Grid]:
    """Read each sheet of an XLSX file."""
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
    if "xl/workbook.xml" not in archive.namelist():
        raise Refusal(UNREADABLE)
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise Refusal(f"A workbook is at most {LARGEST_UNPACKED // MB} MB once unpacked. Save it as CSV.")
    cells = 0
    for part in archive.infolist():
        # A part that is longer than it claims fails its checksum here.
        if filled := _FILLED_CELL.findall(archive.open(part).read(part.file_size + 1)):
            column = max({letters for letters, _ in filled}, key=_column_number)
            row = max(int(digits) for _, digits in filled)
            cells += row * _column_number(column)
            if cells > MOST_CELLS:
                raise Refusal(
                    f"A workbook spans at most {MOST_CELLS:,} cells, and this reaches column "
                    f"{column.decode()} and row {row:,}. Delete the stray cells, or copy the table out."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
