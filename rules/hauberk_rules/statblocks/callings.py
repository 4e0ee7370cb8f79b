"""A character's class and level, wherever the block prints them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.errors import within
from hauberk_rules.statblocks.labels import VITAL
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import STOP
from hauberk_rules.tables import classes

_SPELLINGS = {
    "fighter": "F Ftr Fgt warrior fighting-man barbarian cavalier",
    "paladin": "Pal Pa",
    "ranger": "R Rgr Rng Ra",
    "cleric": "C P Cl Clr Pr priest priestess shaman",
    "druid": "D Dr Drd Dru",
    "thief": "T Th Thf Rog rogue A assassin",
    "bard": "B Brd",
    "mage": "M MU M-U W Wiz wizard magic-user magician necromancer enchanter conjurer invoker transmuter "
    "abjurer diviner sorcerer sorceress",
    "illusionist": "I Ill",
}
_CLASSES = {word: name for name, words in _SPELLINGS.items() for word in (name, *words.split())}
_LONG = "(?:{})".format("|".join(filter(str.islower, _CLASSES)))
_CLASS = "(?:{})(?![A-Za-z-])".format("|".join(_CLASSES))
_LEVELS = r"\d\d?(?:st|[nr]?d|th)?(?:/\d\d?(?:st|[nr]?d|th)?){0,2}"
_LEVEL = r"(?i:level|lvl|lv)\b\.?:?"
_RANK = rf"(?:{_LEVELS}[ -]{_LEVEL}(?! spell)|(?:{_LEVEL} ?|L){_LEVELS})"
_FORMS = re.compile(
    r"(?<![\w'’+-])(?:"
    rf"{_RANK},? (?:[\w-]+ ){{0,3}}?{_LONG}(?:/{_LONG}){{0,2}}"  # "4th-level half-elf thief"
    rf"|{_RANK} {_CLASS}"  # "Level 4 MU"
    rf"|{_CLASS}(?:/{_CLASS}){{0,2}}[,;:]? \(?(?:of (?:the )?)?{_RANK}"  # "thief, level 4"
    rf"|(?:{_CLASS}(?:/{_CLASS}){{0,2}}:? ?{_LEVELS}(?:/(?=[A-Za-z]))?){{1,3}}"  # "F4/T3" or "F/T 4/3"
    r")(?![\w%+-])"
)
_BARE_LEVEL = re.compile(rf"\b{_RANK}(?!\w)")
_NOT_ITS_OWN = re.compile(r"(?i)\b(?:as|by|room|area|page|see)(?: an?)? $")  # "casts as a 5th-level mage"
_HIT_DIE = {"warrior": (10, 9, 3), "priest": (8, 9, 2), "rogue": (6, 10, 2), "wizard": (4, 10, 1)}


class Calling(NamedTuple):
    name: str
    level: int

    @property
    def thac0(self) -> int:
        return classes.thac0(classes.CLASSES[self.name], self.level)

    @property
    def hit_points(self) -> str:
        sides, most, each = _HIT_DIE[classes.CLASSES[self.name]]  # a die a level, and then a flat gain
        dice = min(self.level, most)
        return f"{dice}d{sides}+{(self.level - dice) * each}".removesuffix("+0")


def read_calling(sheet: Sheet) -> Calling | None:
    """Find the class, and let its level stand for hit dice where none are printed."""
    printed = re.match(r"\d+(?![\d/]|st|[nr]?d|th|[ -]l)", sheet.get("HD"))
    text = _plain("; ".join(_places(sheet, anywhere=not printed)))
    forms = (form for form in _FORMS.finditer(text) if not _NOT_ITS_OWN.search(text[: form.start()][-12:]))
    if not (form := next(forms, None) or _BARE_LEVEL.search(text)):
        return None
    levels = [int(level) for level in re.findall(r"\d+", form[0])]
    names = [_CLASSES[word] for word in re.findall(rf"(?<![A-Za-z]){_CLASS}", form[0])]
    callings = [Calling(name, levels[min(at, len(levels) - 1)]) for at, name in enumerate(names)]
    best = min(callings, key=lambda calling: calling.thac0, default=None)
    if not printed:
        sheet.keep("HD")
        sheet.values["HD"] = str(best.level if best else max(levels))
    if not all(levels) or (printed and int(printed[0]) not in levels):
        return None  # a normal man, or a monster, whatever else it has learned
    if best:
        within("A level", best.level, limits.LEVEL)
    elif not printed:
        sheet.assume(f"level {max(levels)} in no class that I know, so a monster's HD and THAC0")
    if best and callings[1:]:
        sheet.assume(f"“{form[0]}” has several classes; read as a level {best.level} {best.name}")
    return best


def _plain(text: str) -> str:
    """Spell `Magic Users` as the list does, and drop a specialist's school from `W(N)10`."""
    text = re.sub(r"(?i)(magic|fighting) ?(user|man)", r"\1-\2", text.replace("hieves", "hief"))
    text = re.sub(rf"(?i)\b({_LONG})s?\b", lambda word: word[1].lower(), text)
    return re.sub(r"(?<=\b[MWP])\(\w{1,4}\)", "", text)


def _places(sheet: Sheet, *, anywhere: bool) -> Iterator[str]:
    """Yield the text in which a class may stand, which leaves out `Save F4` and the description."""
    yield sheet.get("HD")
    yield sheet.get("Class") + (sheet.get("Level") and f" level {sheet.get('Level')}")
    for field in sheet.block.fields:
        value, _ = field.parts
        sentence = re.split(rf"{STOP}|\n\n", field.text)[0]
        if field.key not in ("SA", "SD", "Special"):
            yield sentence[len(value) :]
        if anywhere and field.key in {*VITAL, "THAC0", None} and field.word != "Abilities":
            yield "".join(re.split("[,(]", value, maxsplit=1)[1:])
    yield sheet.block.heading.name + sheet.block.heading.about
