"""The labels of fields, and how to tell one from the same word in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hauberk_rules.statblocks.text import cache_short, masked

# Keyed by the label that messages use. Capitals and colons must be printed; dots and spaces need not be.
# "# " also stands for "No. of", and where one spelling begins another the longer comes first.
_SPELLINGS = {
    # These are known only so that the field before them ends in the right place.
    None: "movement rate, movement, move, mov, mv, alignment, intelligence, int, diet, organization, "
    "organisation, climate/terrain, climate, terrain, activity cycle, % in lair, lair chance, SENSES, LOOT, "
    "treasure type, treasure, hoard class, attack bonus, psionic ability, attack/defense modes, abilities:, "
    "lair probability, AL, TT, PSPs, att modes:, attack modes:, equipment:, possessions:, gear:, "
    "armor:, armour:",
    "Frequency": "frequency, rarity:",
    "NA": "# appearing, # app, # encountered, # enc, # e, number:, NA",
    "SV": "saving throws, saving throw, save as, saves, save, sv",
    "SA": "special attacks, special attack, SA",
    "SD": "special defenses, special defences, special defense, special defence, SD",
    "SW": "special weaknesses, SW",
    "Special": "special abilities:, special:, (?-i:Spec(?:ial)?(?=\\s[a-z]))",
    "MR": "magic resistance, MR",
    "ML": "morale, ml",
    "XP": "(?:challenge )?level/x.p. value, (?:challenge )?level/x.p., cl/xp, hde/xp, x.p. value, x.p., XPV, "
    "experience",
    "Level": "level:, lvl:",
    "Class": "class:",
    "AAC": "AAC",
    "AC": r"armor class, armour class, a.c., (?<![a-z]\s)armou?r(?=\s\d|\sas\s)",
    "HD": "hit dice, hit die, h.d.",
    "hp": "hit points, hit point, hps, h.p., htk",
    "THAC0": "thac0, thaco, thacø, TH, to hit ac 0, attack ac 0, to hit(?= 1\\d\\b)",
    "#AT": "melee attacks, # attacks, # attack, # atts, # att, # atks, # atk, # at, at#, # a, attacks/round, "
    "attack forms, attack form, attacks, attack, atts, att, atks, atk, AT, at(?=[1-9]\\b), "
    "(?<=[;,]\\s)(?-i:At)(?=\\s\\d[;,])",
    "Dmg": "damage / attacks, damage / attack, damage per attack, damage / att, dmg / attack, dmg / att, "
    "damage, dmge, dmg, dam, DM, D/A, DG, DA, D",
    "SZ": "size, sz",
    "Weapon": "weapons:, weapon:, melee:",
}
VITAL = {"AC", "HD", "hp"}
ATTACK = {"#AT", "Dmg"}
MANUAL = {"Frequency", "NA"}  # printed for a kind of monster, and not for an encounter
COMBAT = {*VITAL, *ATTACK, "THAC0", "SZ", "Weapon"}


def _label_pattern(spellings: str) -> str:
    """Turn one field's spellings into a regular expression."""
    words = re.sub(":(?=,|$)", "(?= :)", spellings).replace(".", r"\.?").split(", ")
    either = "|".join(f"(?-i:{word})" if word.isupper() else word for word in words)
    return f"({either})".replace("# ", r"(?:no\.?|number|#) (?:of )?").replace(" ", r"\s?")


_ANY = "|".join(map(_label_pattern, _SPELLINGS.values()))
_LABEL = re.compile(
    rf"(?<![\w/'’-])(?:{_ANY})(?!-?[^\W\d]|['’/])\.?(?P<colon> ?[:=])?[\s|]{{0,4}}", re.IGNORECASE
)
_FIGURE = re.compile(r"-? ?\d|d\d|by weapon|nil\b|none\b", re.IGNORECASE)
_MENTION = re.compile(
    r"\b(?:an?|the|has|have|with|of|on|is|are|as|to|at|or|for|vs\.?|than|their|its|[Bb]y|per) $"
)
_OTHER_D = re.compile(
    r"D(?:[,;]| \d\d?, hp|\d+\b(?![-/]\d))|D in |D \d+[,;]? [CW]\w{0,2} ?\d"
)  # a die, a dwarf, a treasure, Dexterity, or a save
_COUNTED = re.compile(r"\bwith \d+ $")  # "with 12 hit points"
_MONSTER_NAME = re.compile(r"[A-Z][a-z][A-Za-z ]{0,30}(?:\(_+\))?:(?! ?\d+[d-]\d)")


class Label(NamedTuple):
    key: str | None  # None for a field that is only ever a note
    word: str
    start: int
    end: int  # where the value starts


@cache_short
def key_of(word: str) -> str | None:
    """Find the field that a label standing alone names."""
    match = _LABEL.fullmatch(f"{word.upper()}:")
    return _named(match)[0] if match else None


@cache_short
def is_movement(label: str) -> bool:
    return " ".join(label.lower().split()) in ("mv", "mov", "move", "movement", "movement rate")


def find_labels(text: str) -> Iterator[Label]:
    """Find the labels outside brackets."""
    text = masked(text)
    last = Label(None, "", -1, -1)
    for match in _LABEL.finditer(text):
        label = Label(*_named(match), *match.span())
        if text.endswith(" by ", 0, label.start):  # "XP: varies by HD:"
            continue
        if label.key == "hp" and _COUNTED.search(text, max(0, label.start - 9), label.start):
            continue
        if label.key == "SW" and last.start < 0:  # "Exits: SW door"
            continue
        if match["colon"] or _is_label(label, last, text):
            yield (last := label)


def _named(match: re.Match[str]) -> tuple[str | None, str]:
    return next(pair for pair in zip(_SPELLINGS, match.groups(), strict=False) if pair[1])


def _is_label(label: Label, last: Label, text: str) -> bool:
    """Judge a word that has no colon after it."""
    before = text[max(0, label.start - 10) : label.start]
    mark = before.rstrip(" ")[-1:] or "\n"
    figure = bool(_FIGURE.match(text, label.end))
    if label.start == last.end or _MENTION.search(before):  # "Saves: D 12", "hits as HD 4"
        return False
    if label.key == "#AT" and re.match(r"(?:as|like) (?:an? )?\d|roll", text[label.end : label.end + 9]):
        return False  # "attacks as a 4 HD monster"
    if label.key == "hp" and mark.isdigit() and (not figure or last.word.lower() == "hit dice"):
        return figure and not label.word.islower()  # "1 Hit Point" is a value
    if label.key == "MR" and mark == "%" and not figure and last.key in ("SA", "SD", "Special"):  # "25% MR"
        return False
    if label.word == "D":
        valued = figure or (mark == "," and text[label.end : label.end + 1].islower())  # ", D paralysis"
        placed = last.key == "#AT" or mark in ";|" or (valued and (last.key in COMBAT or mark == ","))
        return placed and not _OTHER_D.match(text, label.start)
    if figure:
        return mark in ";,|:.\n" or not label.word.islower() or label.key in ("AC", "HD", "hp", "THAC0")
    if label.word == "DM":  # who may be the one who runs the game
        return last.key == "#AT"
    if label.word.isupper():
        return not (label.key == "HD" and mark.isdigit())  # "a 6 HD monster"
    if mark in ".\n" and _MONSTER_NAME.match(text, label.end):  # "Attack Dog:"
        return False
    if re.match(r"(?:is|are|was|lies) ", text[label.end : label.end + 5]):  # "Treasure is in the chest."
        return False
    if mark == "." and label.key in ATTACK:  # "Attack by night."
        return False
    return mark in ";|" or label.word[0].isupper()
