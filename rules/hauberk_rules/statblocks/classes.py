"""Classes and levels as they are printed: `F4`, `MU 7`, `F4/T3` or `4th-level thief`."""

import re
from itertools import chain
from typing import NamedTuple

from hauberk_rules.data.classes import CLASSES
from hauberk_rules.data.spellings import CLASS_WORDS, KINDRED_CLASSES

_CLASSES = {name: name for name in CLASSES} | CLASS_WORDS | KINDRED_CLASSES
LONG_CLASS = "(?:{})".format("|".join(filter(str.islower, _CLASSES)))  # thief
_CLASS = "(?:{})(?![A-Za-z-])".format("|".join(_CLASSES))  # thief or T
_SEVERAL = rf"{_CLASS}(?:/{_CLASS}){{0,2}}"  # F/T
_NTH = r"\d\d?(?:st|[nr]?d|th|ST|[NR]D|TH)?"
_LEVELS = rf"{_NTH}(?:/{_NTH}){{0,2}}"  # 4th/3rd
_LEVEL = r"(?i:level|lvl|lv)\b\.?:?"
_AT_LEVEL = rf"(?:{_LEVELS}[ -]{_LEVEL}(?!\ spell)|(?:{_LEVEL}\ ?|L){_LEVELS})"  # 4th-level, level 4 or L4
_CLASS_FORMS = re.compile(
    rf"""(?<![\w'’+-]) (?=\w) (?:
        {_AT_LEVEL} ,?\  (?:[\w-]+\ ){{0,3}}? {LONG_CLASS} (?:/{LONG_CLASS}){{0,2}}  # 4th-level elf thief
      | {_AT_LEVEL} \  {_CLASS}                                       # Level 4 MU
      | {_SEVERAL} [,;:]?\ \(? (?:of\ (?:the\ )?)? {_AT_LEVEL} (?!\ {LONG_CLASS})  # thief, level 4
      | (?: {_SEVERAL} :?\ ? {_LEVELS} (?:/(?=[A-Za-z]))? ){{1,3}}   # F4/T3 or F/T 4/3
    ) (?![\w%+-])""",
    re.VERBOSE,
)
_OTHER_CLASS = r"(?<=;\s)(?!S[tp]|De?x|Co|In|Wi|Ch|Fl|Sw|Br|Jp|Wb|Ag)[A-Z][a-z]{1,2}\ ?\d\d?(?=;)"  # Psi 9
_BARE_LEVEL = re.compile(  # in no known class
    rf"\b(?:{_AT_LEVEL}|[DE] \d\d?(?=, hp)|(?:[EG]|Monk |Dwarf |Elf |Halfling )\d\d?|{_OTHER_CLASS})(?!\w)"
)
_NOT_ITS_OWN = re.compile(
    r"(?i)\b(?:as|by|room|area|page|see|module)(?: an?)? $"
)  # "casts as a 5th-level mage"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_LEVEL_WORD = re.compile(rf"(?i)\b(?:({_ORDINALS.replace(' ', ')|(')}))(?=[ -]level)")  # a group for each
_CLASS_WORD = re.compile(rf"(?i)\b({LONG_CLASS})s?\b")
# What every form has. Most text has none, and this is quicker to learn.
_HINT = re.compile(
    rf"\b(?:(?i:level|lv|{LONG_CLASS}|thie|magic|fighting|monk|dwarf|elf|halfling)|[EGL]\d|[DE] \d|"
    rf"N[MH]|{_CLASS})|\d{_CLASS}"
    rf"|{_OTHER_CLASS}"
)


class PrintedClass(NamedTuple):
    printed: str
    classes: list[str]  # as CLASSES names them; none if only a level is known
    levels: list[int]


def find_class(text: str) -> PrintedClass | None:
    if not _HINT.search(text):
        return None
    text = _plain_classes(text)
    forms = chain(_CLASS_FORMS.finditer(text), _BARE_LEVEL.finditer(text))
    own = (it for it in forms if not _NOT_ITS_OWN.search(text, max(0, it.start() - 12), it.start()))
    if not (form := next(own, None)):
        return None
    words = re.findall(rf"(?<![A-Za-z]){_CLASS}", form[0])
    levels = [int(level) for level in re.findall(r"\d+", form[0])]
    if len(words) < len(levels) and re.search(_AT_LEVEL, form[0]):  # "Thief; AC 7; level 4"
        named = re.compile(rf"(?<![\w'’-]){LONG_CLASS}\b")
        words = named.findall(text, max(0, form.start() - 30), form.end())[-len(levels) :] or words
        words = words or named.findall(text)[:1]
    classes = [_CLASSES[word] for word in words]
    return PrintedClass(form[0], classes, levels)


def _plain_classes(text: str) -> str:
    """Spell `Magic Users` as the list does, and drop a specialist's school from `W(N)10`."""
    text = re.sub(r"Abilities: \([^()]*\)", "", text)  # where I9 is no illusionist
    text = re.sub(r"(?i)(magic|fighting) ?(user|man)", r"\1-\2", text.replace("hieves", "hief"))
    text = re.sub(r"\bN[MH]\b", "level 0", text)  # a normal man
    text = re.sub(r"(?i)(?<=\d)/level ", "/", text)
    text = _CLASS_WORD.sub(lambda word: word[1].lower(), text)
    text = _LEVEL_WORD.sub(lambda word: f"{word.lastindex}th", text)
    return re.sub(r"(?<=\b[MWP])\(\w{1,4}\)", "", text)
