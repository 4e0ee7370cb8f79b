"""From what happened at the table to the reply, and to the log's record of it."""

from collections.abc import Iterable

from hauberk.markup import bold, lines
from hauberk.reply import Button, Message, Record, Reply
from hauberk.table.table import Table
from hauberk.views import turn
from hauberk.views.eyes import Eyes
from hauberk.views.narration import Note, narrate
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.records import replace
from hauberk_rules.turns.encounter import Encounter, Slot


def note(table: Table, public: str, *, secret: str | None = None, about: Combatant | None = None) -> None:
    table.events.append(Note(public, secret, about))


def headline(table: Table, text: str, subjects: list[Combatant]) -> None:
    """Say what befalls several, though not to players who can see none of them."""
    note(table, text, about=min(subjects, key=lambda one: one.bout.hidden))


def note_renaming(table: Table, monster: Combatant | None) -> None:
    if monster:
        note(table, f"The monster of the same name is now {bold(monster.name)}", about=monster)


def report(
    table: Table, *, private: bool = False, compact: bool = False, buttons: Iterable[Button] = ()
) -> Reply:
    """Tell the table's events, and call the next turn if it has moved.

    Discord shows everyone the options of a public answer. So a command with secrets in them
    is answered privately, and what the others may know follows in a message of its own.
    """
    everyone, gm = Eyes.of(table.house), Eyes.of(table.house, gm=True)
    public, secret = (narrate(table.events, eyes, compact=compact) for eyes in (everyone, gm))
    messages, record = [Message(public, buttons=tuple(buttons))] if public else [], Record(public, secret)
    if slot := _new_turn(table):
        fight = table.fight
        call = turn.call(fight, slot, table.caller.member)
        messages = [replace(call, text=f"{public}\n\n{call.text}".lstrip())]
        record = Record(
            lines(public, turn.whose(fight, slot, everyone)), lines(secret, turn.whose(fight, slot, gm))
        )
        if table.is_gm and fight.combatants[slot.who].bout.hidden:
            messages.append(Message(turn.panel(fight, slot, gm), private=True))
    if private or table.named_hidden or not messages:
        messages.insert(0, Message(secret or "Done.", private=True))
    return Reply(tuple(messages), record)


def announce(table: Table, text: str, *buttons: Button) -> Reply:
    note(table, text)
    return report(table, buttons=buttons)


def confide(table: Table, text: str) -> Reply:
    """Answer privately, with a record that only the GM and the caller can read."""
    return Reply((Message(text, private=True),), Record("", text))


def _new_turn(table: Table) -> Slot | None:
    """The slot that this command has brought on, if it has."""

    def place(encounter: Encounter | None) -> object:
        return encounter and encounter.slot and (encounter.round, encounter.slot.key, encounter.slot.touch)

    before, now = table.stored.shelves["encounter"].get(table.caller.channel), table.encounter
    return now.slot if now and place(now) != place(before) else None
