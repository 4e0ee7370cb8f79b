"""Single values, and the damage that spreadsheets do to them."""

import re
import unicodedata
from datetime import date, time, timedelta

from msgspec import json
from python_calamine import CellError

from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold, tidy, yes_or_no
from hauberk_rules.statblocks.memo import remembered

_BLANKS = ("-", "n/a", "nan")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+(?:, \d+)?"
    r"|\d\d?([-./])\d\d?\1(?:\d\d){1,2}|\d{4}([-./])\d\d?\2\d\d?)(?:[ T]\d\d?:.*)?",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,. '’]\d{3})+")
_ERROR = re.compile(r"#(?:[A-Z/0]{3,10}[!?]|N/A)")  # as CSV keeps one
# Where a spreadsheet would begin a formula (a semicolon ends a cell in much of Europe), a number or a date.
_LIVE = r"""(?='*(?:"?[-=+@－＝＋＠]|\d[-\d/.,: ]*$))"""
_GUARD = re.compile(rf"(?:^|(?<=;)){_LIVE}")
_GUARDED = re.compile(rf"(?:^|(?<=;))'{_LIVE}")


def text(cell: object) -> str:
    """Read any cell of a sheet, or value of JSON, as one line."""
    match cell:
        case None:
            return ""
        case str():
            return tidy(cell)
        case date() | time() | timedelta():
            raise _dated(str(cell))
        case CellError():
            raise _failed(cell.value)
        case float():
            return str(cell).removesuffix(".0")
    return json.encode(cell).decode()


@remembered
def figure(typed: str) -> str:
    """Undo a spreadsheet's way with numbers, refusing what could have meant two things."""
    apart = re.sub(r"(?<=\d)(?=[¼½¾])|[¹²³]", " ", typed).strip()  # or 1½ and 1² would gain digits
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", apart)).replace("⁄", "/")
    if _ERROR.fullmatch(plain):
        raise _failed(plain)
    if re.fullmatch(r"-?\d(?:[.,]\d+)?[Ee][+-]0\d", plain):  # a column formatted as scientific
        plain = text(float(plain.replace(",", ".")))
    if _DATE.fullmatch(plain):
        raise _dated(typed)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain):
        raise Refusal(f"“{typed}” could be thousands or a decimal. Write the number with no separator.")
    if fraction := re.fullmatch(r"0?[.,](5|25|125)0*", plain):
        return {"5": "1/2", "25": "1/4", "125": "1/8"}[fraction[1]]
    return "" if plain.lower() in _BLANKS else re.sub(r"^([+-]?\d+)[.,]0+$", r"\1", plain)


def whole(typed: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,18}", typed):
        raise Refusal(f"“{typed[:20]}” is not a whole number.")
    return int(typed)


def tally(typed: str) -> int:
    """Read a count that is never a fraction, so that 1,400 and 1.400 are both thousands."""
    return whole(re.sub(r"\D", "", typed) if _THOUSANDS.fullmatch(typed) else figure(typed))


def says_nothing(typed: str) -> bool:
    return not fold(typed) or typed.lower() in (*_BLANKS, "none", "nil", "no")


def truth(typed: str) -> bool:
    if (answer := yes_or_no(typed)) is None:
        raise Refusal(f"“{typed[:20]}” is neither yes nor no.")
    return answer


def numeral(typed: str | None) -> int | str | None:
    """Write a figure that may be dice as a number, if it is one."""
    return int(typed) if typed and typed.isdecimal() else typed


def guard(value: object) -> str:
    """Write a CSV cell, with an apostrophe wherever a spreadsheet would not leave text alone."""
    return text(value) if isinstance(value, int) else _GUARD.sub("'", text(value))


def unguard(cell: str) -> str:
    return _GUARDED.sub("", cell)


def mangled(shown: str, made: str, meant: str) -> Refusal:
    return Refusal(
        f"“{shown[:30]}” is {made}, which a spreadsheet makes of {meant}. "
        "Format the column as text and type it again."
    )


def _failed(error: str) -> Refusal:
    return Refusal(f"The cell holds the error {error}. Type its value in.")


def _dated(shown: str) -> Refusal:
    return mangled(shown, "a date", "figures like 1-8, 4/3 or 18/50")
