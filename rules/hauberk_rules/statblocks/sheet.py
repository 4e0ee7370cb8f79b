"""One block's values, with a record of what was done about the doubtful ones."""

import re

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import specials
from hauberk_rules.statblocks.blocks import BREAK, Block, Field
from hauberk_rules.statblocks.labels import COMBAT, VITAL
from hauberk_rules.statblocks.specials import Rider, Specials
from hauberk_rules.statblocks.text import clipped, masked, quote, trim

_MORE_OF_IT = re.compile(r"(?:[a-z]+ )?[+-]?\d(?![a-z]{2}\b|[ -]level)")  # the end of "AC 2; belly 4"


class Sheet:
    def __init__(self, block: Block) -> None:
        keys = [field.key for field in block.fields]
        if len(twice := [key for key in sorted(VITAL) if keys.count(key) > 1]) > 1:
            raise Refusal(f"{' and '.join(twice)} are given twice. Put a name and colon before each monster.")
        self.block = block
        self.values: dict[str, str] = {}
        self.riders: list[Rider] = []
        # Dictionaries, to keep order and drop repeats.
        self.assumed = dict.fromkeys(block.doubts)
        self._notes = {trim(block.heading.about): None}
        for field in block.fields:
            self._add(field)
        self.note(block.prose)
        # In "AC - 5, HD - 2" the dash is a colon and no minus sign.
        if (self.get("HD") or self.get("hp")).startswith("-"):
            self.values = {key: value.removeprefix("-").strip() for key, value in self.values.items()}

    def _add(self, field: Field) -> None:
        value, rest = field.parts
        if field.key not in COMBAT:
            self.note(field.printed)
            end = BREAK.search(masked(field.text))  # a list of powers may hold semicolons
            value = trim(field.text[: end.start() if end else None])
        elif field.key in self.values:
            self._set_aside(field.printed)
        elif _MORE_OF_IT.match(rest):
            self._set_aside(rest)
        else:
            self.note(rest)
        if field.key and value:
            self.values.setdefault(field.key, value)

    def _set_aside(self, text: str) -> None:
        self.note(text)
        self.assume(f"{quote(text)} is only a note")

    def get(self, key: str) -> str:
        return self.values.get(key, "")

    def assume(self, phrase: str) -> None:
        self.assumed[phrase] = None

    def note(self, text: str) -> None:
        self._notes[trim(text)] = None

    def keep(self, *keys: str) -> None:
        """Note fields as they were printed. Those that combat does not use are noted already."""
        for key in (key for key in keys if key in COMBAT and self.get(key)):
            self._notes[f"{key} {self.values[key]}"] = None

    def doubt(self, key: str, outcome: str) -> None:
        """Say what was made of a field that could be read another way."""
        self.keep(key)
        self.assume(f"{key} {quote(self.get(key))}: {outcome}")

    def leave(self, key: str, rest: str) -> None:
        """Note the unused part of a field. Words are a remark, but a bare number may have been meant."""
        if trim(rest):
            self.keep(key)
        if re.search(r"\d", rest) and not re.search(r"[^\W\d]{3}|[A-Z]", rest):
            self.assume(f"{quote(rest)} in {key} is only a note")

    @property
    def notes(self) -> str:
        return clipped("; ".join(filter(None, self._notes)))

    @property
    def text(self) -> str:
        """Everything after the heading, with its lines."""
        return "".join(field.printed for field in self.block.fields) + self.block.prose

    @property
    def specials(self) -> Specials:
        fields = {key: self.values[key] for key in specials.FIELDS if self.get(key)}
        return Specials(fields, tuple(self.riders), specials.traits(self.text))
