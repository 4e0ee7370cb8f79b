"""The trail of changes made by hand between fights, which the next GM is shown."""

from hauberk_rules.combatants.combatant import Combatant, Edit

_NEW = Edit("new", "", "")


def note_edit(character: Combatant, what: str, was: str, now: str) -> Combatant:
    """Note a change made between fights, for the GM to see at the next. With no `was`, it adds to a list."""
    if character.bout.channel is not None or was == now:
        return character
    edits = {edit.what: edit for edit in character.downtime.edits}
    if earlier := edits.get(what):
        was, now = (earlier.was, now) if was else ("", f"{earlier.now}, {now}")
    edits[what] = Edit(what, was, now if len(now) <= 300 else f"…{now[-300:]}")
    return character.with_downtime(edits=tuple(edits.values()))


def as_new(character: Combatant) -> Combatant:
    """Mark it for its first GM, or deleting and making it again would hide any change."""
    return character.with_downtime(edits=(_NEW,))


def past_of(character: Combatant) -> tuple[bool, Combatant]:
    """Whether it has yet to fight, and the character with only its other edits."""
    edits = character.downtime.edits
    return _NEW in edits, character.with_downtime(edits=tuple(edit for edit in edits if edit != _NEW))
