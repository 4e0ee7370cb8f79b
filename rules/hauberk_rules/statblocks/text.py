"""Tools for printed text: its brackets, its dice, and a cache for phrases that repeat."""

import re
from collections.abc import Callable, Iterator
from functools import reduce
from typing import TypeVar

from hauberk_rules import limits
from hauberk_rules.dice.parser import dice_for
from hauberk_rules.errors import Refusal
from hauberk_rules.names import tidy

T = TypeVar("T")
_MOST_CACHED = 4_096
_LONGEST_CACHED = 120  # longer text seldom comes again, and would fill the memory
STOP = r"(?<!\b[A-Z])(?<!\b(?:vs|ft|St|Mr|Dr|Lt|ea))(?<!\b(?:Sgt|Mrs|lvl))[.!?](?:\s|$)"  # a sentence's end
SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z\d])(?<!\b[A-Z]\. )(?<!\b(?:vs|ft|No)\. )")


class _Results(dict[str, T]):
    """A hit is one look-up, with no call into Python: an import makes half a million."""

    def __init__(self, read: Callable[[str], T]) -> None:
        self._read = read

    def __missing__(self, text: str) -> T:
        result = self._read(text)
        if len(text) <= _LONGEST_CACHED:
            if len(self) >= _MOST_CACHED:
                self.clear()
            self[text] = result
        return result


def cache_short(read: Callable[[str], T]) -> Callable[[str], T]:
    """Keep a function's latest results. Its callers share them, so none may be changed."""
    return _Results(read).__getitem__


def rewriter(
    *rules: tuple[str, str | Callable[[re.Match[str]], str]], flags: int = 0
) -> Callable[[str], str]:
    """Make a function that replaces each pattern in turn."""
    compiled = [(re.compile(pattern, flags), plain) for pattern, plain in rules]
    return lambda text: reduce(lambda text, rule: rule[0].sub(rule[1], text), compiled, text)


@cache_short
def trim(text: str) -> str:
    """Make one line with no stray punctuation at either end."""
    return tidy(text).strip(" ;,|:.")


def clipped(note: str) -> str:
    return note if len(note) <= limits.NOTE_LENGTH else note[: limits.NOTE_LENGTH - 1].rstrip() + "…"


def quote(text: str) -> str:
    """Show a little of the text in a message."""
    text = trim(text)
    return f"“{text[:40]}…”" if len(text) > 41 else f"“{text}”"


# Brackets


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


@cache_short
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


# Dice as they are printed: `2d4`, `d6+1`, or the range `2-8`

# These are built into verbose patterns, so they hold no bare space.
DICE = r"(?<!\d)(?:\d{0,3}d\d{1,3}|\d{1,3}\s?-\s?\d{1,3}(?!d\d))(?!\d)"  # 2d4 or 2-8
_RIDER_WORD = (
    r"\s(?!or\b|each\b|[Ss]tr|due\b|for\b)[a-z]{2}"  # "1d6 + 1 level" has no bonus, but "+ 1 each" is one
)
_NOT_FLAT = r"[\d%]|d\d|-\d|/r"  # nor has "1d6 + 1d4" or "1d6+1/round"
_BONUS = rf"\s?[+-](?:\d{{1,3}}|\s\d{{1,3}}(?!{_RIDER_WORD}))(?!{_NOT_FLAT})"
ROLL = rf"{DICE}(?:{_BONUS})?"  # 2d4+1
DURATION = rf"({ROLL}|\b[1-9]\d?)\s(?:melee\s)?r(?:ou)?n?ds?\b"  # 1d6+2 rounds
ROUND = (  # /round, or each combat round
    r"(?:\s?/\s?|\s(?:per|a|every|(?:at\sthe\sstart\sof\s|immediately\sand\son\s)?each)\s)"
    r"(?:(?:combat|melee|subsequent)\s)?r(?:ou)?n?d\b"
)
HP = r"(?i:hps?|hit\spoints?)\b"
BODY_PART = r"\b(?:bite|claw|talon|fist|slam|gore|sting|touch|tail|horn|beak|butt|kick|pincer|tentacle)"
_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {w: str(n) for n, w in enumerate(f"{_WORDS} seventeen eighteen nineteen twenty".split(), 1)}
_PARTS = re.compile(r"(\d*)([d-]?)(\d*)([+-]\d+)?")


@cache_short
def hyphenated(text: str) -> str:
    """Write `2 to 8` as `2-8`."""
    return re.sub(r"(?<=\d) to (?=\d)", "-", text)


def with_bonus(dice: str, bonus: int) -> str:
    """Add to plain dice."""
    base, own = re.split(r"(?=[+-]\d+$)|$", dice, maxsplit=1)
    return (
        f"{base}{int(own or 0) + bonus:+}".removesuffix("+0")
        if "d" in dice
        else plain_dice(f"{dice}{bonus:+}")
    )


def plain_roll(text: str) -> str:
    """Write a sum such as `1-6 + 1d4+1` as `1d6+1d4+1`."""
    return "+".join(map(plain_dice, re.split(rf"\+ ?(?={DICE})", text, flags=re.IGNORECASE)))


@cache_short
def plain_dice(text: str) -> str:
    """Write dice, a range or a number, with any bonus, as `2d4+1` or `3`."""
    match = _PARTS.fullmatch(text.lower().replace(" ", ""))
    assert match, "callers match ROLL first"
    first, second, bonus = int(match[1] or 1), int(match[3] or 0), int(match[4] or 0)
    if not match[2] or (match[2] == "-" and first == second):
        return str(max(0, first + bonus))
    if not (first and second if match[2] == "d" else first < second):
        raise Refusal(f"“{text}” cannot be rolled. Write dice like 2d4, or a range like 2-8.")
    if match[2] == "-":
        return dice_for(first, second, bonus)
    return f"{first}d{second}{bonus:+}".removesuffix("+0")
