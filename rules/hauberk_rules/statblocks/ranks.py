"""Classes and levels as they are printed: `F4`, `MU 7`, `F4/T3` or `4th-level thief`."""

import re
from typing import NamedTuple

from hauberk_rules.data.classes import CLASSES
from hauberk_rules.data.spellings import CLASS_WORDS, KINDRED_CLASSES

_CLASSES = {name: name for name in CLASSES} | CLASS_WORDS | KINDRED_CLASSES
_LONG = "(?:{})".format("|".join(filter(str.islower, _CLASSES)))  # thief
_CLASS = "(?:{})(?![A-Za-z-])".format("|".join(_CLASSES))  # thief or T
_SEVERAL = rf"{_CLASS}(?:/{_CLASS}){{0,2}}"  # F/T
_NTH = r"\d\d?(?:st|[nr]?d|th)?"
_LEVELS = rf"{_NTH}(?:/{_NTH}){{0,2}}"  # 4th/3rd
_LEVEL = r"(?i:level|lvl|lv)\b\.?:?"
_RANK = rf"(?:{_LEVELS}[ -]{_LEVEL}(?!\ spell)|(?:{_LEVEL}\ ?|L){_LEVELS})"  # 4th-level, level 4 or L4
_FORMS = re.compile(
    rf"""(?<![\w'’+-]) (?=\w) (?:
        {_RANK} ,?\  (?:[\w-]+\ ){{0,3}}? {_LONG} (?:/{_LONG}){{0,2}}  # 4th-level half-elf thief
      | {_RANK} \  {_CLASS}                                       # Level 4 MU
      | {_SEVERAL} [,;:]?\ \(? (?:of\ (?:the\ )?)? {_RANK}          # thief, level 4
      | (?: {_SEVERAL} :?\ ? {_LEVELS} (?:/(?=[A-Za-z]))? ){{1,3}}   # F4/T3 or F/T 4/3
    ) (?![\w%+-])""",
    re.VERBOSE,
)
_BARE_LEVEL = re.compile(rf"\b(?:{_RANK}|(?:Monk|Dwarf|Elf|Halfling) \d\d?)(?!\w)")  # in no known class
_NOT_ITS_OWN = re.compile(r"(?i)\b(?:as|by|room|area|page|see)(?: an?)? $")  # "casts as a 5th-level mage"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_LEVEL_WORD = re.compile(rf"(?i)\b(?:({_ORDINALS.replace(' ', ')|(')}))(?=[ -]level)")  # a group for each
_CLASS_WORD = re.compile(rf"(?i)\b({_LONG})s?\b")


class Rank(NamedTuple):
    printed: str
    classes: list[str]  # as CLASSES names them; none if only a level is known
    levels: list[int]


def find_rank(text: str) -> Rank | None:
    text = _plain(text)
    forms = (it for it in _FORMS.finditer(text) if not _NOT_ITS_OWN.search(text, it.start() - 12, it.start()))
    if not (form := next(forms, None) or _BARE_LEVEL.search(text)):
        return None
    classes = [_CLASSES[word] for word in re.findall(rf"(?<![A-Za-z]){_CLASS}", form[0])]
    return Rank(form[0], classes, [int(level) for level in re.findall(r"\d+", form[0])])


def _plain(text: str) -> str:
    """Spell `Magic Users` as the list does, and drop a specialist's school from `W(N)10`."""
    text = re.sub(r"(?i)(magic|fighting) ?(user|man)", r"\1-\2", text.replace("hieves", "hief"))
    text = _CLASS_WORD.sub(lambda word: word[1].lower(), text)
    text = _LEVEL_WORD.sub(lambda word: f"{word.lastindex}th", text)
    return re.sub(r"(?<=\b[MWP])\(\w{1,4}\)", "", text)
