"""Printed text made plain, and the brackets in it."""

import re
from collections.abc import Callable, Iterator

from hauberk_rules import limits
from hauberk_rules.errors import Refusal
from hauberk_rules.names import tidy
from hauberk_rules.statblocks.memo import remembered

LONGEST = 20_000
STOP = r"(?<!\b[A-Z])(?<!\b(?:vs|ft|St|Mr|Dr|Lt|ea))(?<!\b(?:Sgt|Mrs|lvl))[.!?](?:\s|$)"  # a sentence's end

_PLAIN = str.maketrans(
    {
        **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("•◦▪■●▶►▸‣·\uf0b7", "\n"),
        **dict.fromkeys("¹²³†‡`☐□❑\u00ad\u200b", ""),
        **{"×": "x", "⁄": "/", "½": " 1/2", "¼": " 1/4", "_": " "},
    }
)
_ABILITY = r"(?i:s|i|w|d|c|in|wi|dx|cn|co|ch|chr|(?:str|int|wis|dex|con|cha)[a-z]{0,9})"
_SCORE = r"[ :-]{0,2}\d\d?(?:[/(]\d\d%?\)?)?(?![\d+-]|d\d)"
_BY_HIT_DICE = (
    r"(?<![\d,+-])(\d[\d+-]{0,6}(?: (?:to|or) \d\d?)?) ?(?:HD|Hit Dic?e) ?[:=] ?(-?\d[\d,d/+-]{0,20}\b)"
)


def _figures_first(match: re.Match[str]) -> str:
    return ", ".join(f"{figure} ({dice} HD)" for dice, figure in re.findall(_BY_HIT_DICE, match[0]))


_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?<=\d) ?\* ?(?=\d{0,3}d\d)|(?<=\d)\*(?=\d)", "x"),
    (r"(?<=\d)x(?=[A-Za-z]{2})", " x "),
    (r"\*+", ""),  # Markdown, and the stars of special abilities
    (r"(?m)^(?:[-+] |> ?|#+ (?!(?i:at|of|app)))+", ""),  # bullets, quotes and titles
    (r"(?m)^(?=.*---)[|: -]*\n|^(?:\| ?)+", ""),  # a table's rules
    (r"--", "-"),
    (r"\b[Il](?=d\d)", "1"),  # a scan's ld6
    (r"(?<=[a-z]{2}) ?-\n(?=[a-z]{2})(?!based|like|sized)", ""),  # a word that the line's end cut
    # A line that stops or starts in the middle of a figure was only wrapped.
    (r"([,/+&(-]|\b(?:or|and|by|plus))\n(?!\n)|\n(?=[/+&()]|-\d|each\b)", r"\1 "),
    # Bracket ability scores, or "D 15, C 12" would pass for damage and a cleric's level.
    (rf"\b(?=[SI]){_ABILITY}{_SCORE}(?:[,;\s]{{1,3}}{_ABILITY}{_SCORE}){{2,5}}", r"Abilities: (\g<0>)"),
    # "6 HD: 15 8 HD: 13" becomes "15 (6 HD), 13 (8 HD)", so that HD is not taken for a label.
    (rf"{_BY_HIT_DICE}(?:[,;]?\s{_BY_HIT_DICE})+", _figures_first),
)


@remembered
def clean(text: str) -> str:
    """Undo what typesetters, PDFs and phones do to text, keeping its lines."""
    if len(text) > LONGEST:
        raise Refusal(f"At most {LONGEST:,} characters are read at once; that has {len(text):,}.")
    lines = text.translate(_PLAIN).splitlines()
    # Several tabs on a line part the cells of a table.
    text = "\n".join(tidy(re.sub("\t+", " | ", line) if line.count("\t") > 1 else line) for line in lines)
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return text.strip()


def brackets(text: str) -> list[tuple[int, int]]:
    """Find where each outermost pair of brackets opens and closes."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for mark in re.finditer(r"[][(){}]", text):
        if mark[0] in "([{":
            opened.append(mark.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, mark.start()))
    return pairs


@remembered
def masked(text: str) -> str:
    """Blank out what is in brackets, so that a search passes over it and positions still hold."""
    letters = list(text)
    for start, end in brackets(text):
        letters[start + 1 : end] = "_" * (end - start - 1)
    return "".join(letters)


def split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """Split outside brackets."""
    start = 0
    for match in separator.finditer(masked(text)):
        yield text[start : match.start()]
        start = match.end()
    yield text[start:]


def cut(text: str, end: re.Pattern[str]) -> tuple[str, str]:
    """Part the text where an end first comes outside brackets."""
    at = found.start() if (found := end.search(masked(text))) else len(text)
    return text[:at], text[at:]


def bare(text: str) -> str:
    """Take off brackets that hold the whole text."""
    return text[1:-1] if brackets(text) == [(0, len(text) - 1)] else text


@remembered
def trim(text: str) -> str:
    """Make one line with no stray punctuation at either end."""
    return tidy(text).strip(" ;,|:.")


def clipped(note: str) -> str:
    return note if len(note) <= limits.NOTE_LENGTH else note[: limits.NOTE_LENGTH - 1].rstrip() + "…"


def quote(text: str) -> str:
    """Show a little of the text in a message."""
    text = trim(text)
    return f"“{text[:40]}…”" if len(text) > 41 else f"“{text}”"
