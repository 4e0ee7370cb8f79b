"""One block's fields by their labels, with its note and a record of what was done about each doubt."""

import re
from functools import cached_property
from typing import NamedTuple

from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold
from hauberk_rules.statblocks.blocks import BREAK, Block, PrintedField
from hauberk_rules.statblocks.labels import COMBAT, VITAL, is_movement
from hauberk_rules.statblocks.text import cut, quote, split, trim

# The end of "AC 2; belly 4".
_MORE_OF_IT = re.compile(
    r"(?!regen|needs|fly|swim)(?:[a-z]+ )?[+-]?\d(?!\d*%|[a-z]{2}\b|[ -]level| or better| weapon)"
)
_TWO_SENTENCES = re.compile(r"[^.\n]*\. +\S")
LISTS = ("SA", "Special", "SD", "SW", "MR")  # of powers, so they may hold semicolons
_OWN_LISTS = (*LISTS, "Weapon")
_AMONG_BLOWS, _COMMA = re.compile(r";|, (?=[A-Z]{1,4} \d+(?:,|$))"), re.compile(r";|, (?!\d|or |and )")
_GEAR = ("equipment", "possessions", "gear", "armor", "armour")
_CARRIES = re.compile(r"\b(?:wears?|wearing|wields?|armed with|equipped with) ([^.;]+)")
_APPLIED = (*LISTS, "ML", "XP")
_READ = {*COMBAT, *_APPLIED, "SV", "NA"} - {"Weapon"}  # whose values are no part of the description


class PrintedRider(NamedTuple):
    """Words printed with the damage, such as `+ poison`."""

    text: str
    blows: tuple[int, ...] = ()  # places in the routine, from 0; none if it goes with no damaging blow
    key: str = "Dmg"


class Fields:
    def __init__(self, block: Block) -> None:
        keys = [field.key for field in block.fields]
        if len(twice := [key for key in sorted(VITAL) if keys.count(key) > 1]) > 1:
            raise Refusal(f"{' and '.join(twice)} are given twice. Put a name and colon before each monster.")
        self.block = block
        self.values: dict[str, str] = {}
        self.riders: list[PrintedRider] = []
        # Dictionaries, to keep order and drop repeats.
        self.assumed = dict.fromkeys(block.doubts)
        self._notes = {trim(block.heading.about): None}
        self._unapplied: dict[str, tuple[str, str]] = {}  # the label and value, as printed
        self.passed_over: set[str] = set()  # the dice of attacks that it might have made instead
        self.unlabelled: list[str] = []  # what stands among the figures under no label that is known
        self.gear = block.heading.about  # wherever its weapons and armor may be listed
        self.description = f"{block.heading.about}\n\n"  # all but the values, with its lines
        for field in block.fields:
            self._add(field)
        self.description += block.prose
        self.note(block.prose)
        # In "AC - 5, HD - 2" the dash is a colon and no minus sign.
        if (self.get("HD") or self.get("hp")).startswith("-"):
            self.values = {key: value.removeprefix("-").strip() for key, value in self.values.items()}

    def _add(self, field: PrintedField) -> None:
        value, rest = map(trim, cut(field.text, BREAK)) if field.key in LISTS else field.parts
        # In a manual's description, "Special Attacks" is a title, and what follows it the next title.
        title = field.key in LISTS and _TWO_SENTENCES.match(field.text) and self.block.in_manual
        fresh = field.key and value and not title and field.key not in self.values
        if fresh and field.key in _APPLIED:
            self._unapplied[field.key] = field.word, value
            self.note(rest)
        elif field.key not in COMBAT:
            self.note(field.printed)
        elif field.key in self.values:
            self._set_aside(field.printed)
        elif _MORE_OF_IT.match(rest):
            self._set_aside(rest)
        else:
            self.note(rest)
        if field.word.lower() in _GEAR:
            self.gear += f"; {cut(field.text, BREAK)[0]}"
        elif (rest or "," in value) and field.key not in _OWN_LISTS and not self.block.in_manual:
            joint = _AMONG_BLOWS if field.key in ("#AT", "Dmg") else _COMMA
            _, *among = map(trim, split(cut(field.text, BREAK)[0], joint))
            self.unlabelled += among
            self.gear = "; ".join((self.gear, *among, *_CARRIES.findall(field.text)))
        if fresh and field.key:
            self.values[field.key] = value
        read = (fresh and field.key in _READ) or is_movement(field.word)
        self.description += f"\n\n{field.after(value)}" if read else field.printed

    def _set_aside(self, text: str) -> None:
        self.note(text)
        self.assume(f"{quote(text)} is only a note")

    def get(self, key: str) -> str:
        return self.values.get(key, "")

    def assume(self, phrase: str) -> None:
        self.assumed[phrase] = None

    def note(self, text: str) -> None:
        if text:
            self._notes[trim(text).replace(". ,", ",")] = None  # where a block's bracket closed

    def keep(self, *keys: str) -> None:
        """Note fields as they were printed. Those that combat does not use are noted already."""
        for key in (key for key in keys if key in COMBAT and self.get(key)):
            self._notes[f"{key} {self.values[key]}"] = None

    def doubt(self, key: str, outcome: str) -> None:
        """Say what was made of a field that could be read another way."""
        self.keep(key)
        self.assume(f"{key} {quote(self.get(key))}: {outcome}")

    def leave(self, key: str, rest: str) -> None:
        """Note the unused part of a field, and own up to any figure in it."""
        if trim(rest):
            self.keep(key)
        if re.search(r"\d|^\w|^ ?[+/-] ?\w{1,2}\b|^, ?\w{1,2}\b(?! [a-z])", rest):  # or a garbled one: 1+S
            self.assume(f"{quote(rest)} in {key} is only a note")

    def query(self, key: str, rest: str) -> None:
        """Unused words are a remark, but a bare number may have been meant."""
        if re.search(r"\d", rest) and not re.search(r"[^\W\d]{3}|[A-Z]", rest):
            self.assume(f"{quote(rest)} in {key} is only a note")

    def applied(self, key: str, but: str = "") -> None:
        """Take a field out of the note, unless only one of its choices was read."""
        word, printed = self._unapplied.get(key, ("", ""))
        if printed == self.get(key):
            self._unapplied[key] = word, but

    def drop_sentence(self, sentence: str) -> None:
        """Take a sentence of the description out of the note."""
        whole = re.compile(rf"(?:^|(?<=[.,;|!?] )|(?<=[A-Z\d)] )){re.escape(sentence)}(?:[.,;] ?| \| |$)")
        self._notes = {trim(whole.sub("", note)) if sentence in note else note: None for note in self._notes}

    def drop_pieces(self, text: str) -> None:
        """Take out of the note a passage that the labels within it have cut up."""
        self._notes = {note: None for note in self._notes if fold(note) not in fold(text)}
        for doubt in [it for it in self.assumed if it.endswith("” is only a note")]:
            if fold(doubt.rpartition("”")[0]) in fold(text):
                del self.assumed[doubt]

    @property
    def notes(self) -> str:
        """Powers come first."""
        powers = (f"{word} {value}" for word, value in self._unapplied.values() if value)
        return "; ".join(filter(None, (*powers, *self._notes)))

    @cached_property
    def text(self) -> str:
        """Everything after the heading, with its lines."""
        return "".join(field.printed for field in self.block.fields) + self.block.prose
