"""The trail of changes made by hand between fights, which the next GM is shown."""

from hauberk_rules.combatants.combatant import Combatant, Edit

_LONGEST = 300
_NEW = Edit("new", "", "")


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
