"""Figures changed by hand, and the trail that this leaves between fights, which the next GM is shown."""

import re

from hauberk_rules.combatants.combatant import Combatant, Edit
from hauberk_rules.errors import Refusal, within

_LONGEST = 300
_NEW = Edit("new", "", "")
_SIGNS = str.maketrans({**dict.fromkeys("−–—－", "-"), "＋": "+"})
_FIGURE = re.compile(r"[+-]?(?:\d{1,18}|\d{1,3}(?:,\d{3}){1,5})")


def with_plain_sign(typed: str) -> str:
    """Undo what a phone's keyboard makes of `-7`."""
    return re.sub(r"^([+-]) +", r"\1", typed.strip().translate(_SIGNS))


def adjusted(what: str, old: int, typed: str, bounds: tuple[int, int]) -> int:
    """A number replaces the figure, and a signed one adds to it. Where it can be below 0, -2 is a number."""
    plain = with_plain_sign(typed)
    if not _FIGURE.fullmatch(plain):
        raise Refusal(f"{what} is a whole number, or one to add such as +5, not “{typed[:20]}”.")
    number = int(plain.replace(",", ""))
    if plain[0] == "+" or (plain[0] == "-" and bounds[0] >= 0):
        return within(f"{what} is {old:,}, and after {number:+,} it", old + number, bounds)
    return within(what, number, bounds)


def note_edit(character: Combatant, what: str, was: str, now: str) -> Combatant:
    """Note a change made between fights, for the GM to see at the next. With no `was`, it adds to a list."""
    if character.bout.channel is not None or was == now:
        return character
    edits = {edit.what: edit for edit in character.downtime.edits}
    if earlier := edits.get(what):
        was, now = (earlier.was, now) if was else ("", f"{earlier.now}, {now}")
    edits[what] = Edit(what, _end_of(was), _end_of(now))
    return character.with_downtime(edits=tuple(edits.values()))


def _end_of(text: str) -> str:
    return text if len(text) <= _LONGEST else f"…{text[-_LONGEST:]}"


def as_new(character: Combatant) -> Combatant:
    """Mark it for its first GM, or deleting and making it again would hide any change."""
    return character.with_downtime(edits=(_NEW,))


def past_of(character: Combatant) -> tuple[bool, Combatant]:
    """Whether it has yet to fight, and the character with only its other edits."""
    edits = character.downtime.edits
    return _NEW in edits, character.with_downtime(edits=tuple(edit for edit in edits if edit != _NEW))
