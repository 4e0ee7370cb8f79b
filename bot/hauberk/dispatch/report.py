"""From what happened at the table to the reply, and to the log's record of it."""

from hauberk.cogs.turn import turn_buttons
from hauberk.commands.answers import Report
from hauberk.dispatch.reminders import for_the_gm
from hauberk.markup import lines
from hauberk.reply import Button, Message, Record, Reply
from hauberk.table.table import Table
from hauberk.viewer.viewer import THE_GM, Viewer
from hauberk.views import turn
from hauberk.views.narration import narrate
from hauberk_rules.records import replace
from hauberk_rules.turns.encounter import Encounter


def report(table: Table, asked: Report, *, to_gm: bool) -> Reply:
    """Tell the news, and whose turn it is if that has changed.

    Discord shows everyone the options of a public answer. So a command with secrets in them is answered
    privately, and what the others may know follows in a message of its own.
    """
    everyone = Viewer.everyone(table.records.house)
    known = [everyone.event(event) for event in table.news]
    public = narrate(filter(None, known), compact=asked.compact)
    secret = narrate(THE_GM.news(table.news), compact=asked.compact)
    message, record = Message(public, buttons=asked.buttons), Record(public, secret, undoes=asked.undoes)

    if moved := _turn_moved(table):
        message, whose = _with_turn(table, everyone, message)
        record = replace(record, public=lines(public, whose), secret=lines(secret, whose))
    elif public and not asked.buttons:
        message = replace(message, buttons=_fresh_buttons(table))

    messages = [message] if message.text else []
    withheld = [event for event, told in zip(table.news, known, strict=True) if told is None]
    if asked.private or not messages:
        messages.insert(0, Message(secret or "Done.", private=True))
    elif to_gm and (aside := narrate(THE_GM.news(withheld), compact=asked.compact)):
        messages.append(Message(aside, private=True))
    if table.authority.is_gm and (reminders := list(for_the_gm(table, turn_moved=moved))):
        if len(messages) > 1 and messages[-1].private:
            reminders.insert(0, messages.pop())
        buttons = tuple(button for each in reminders for button in each.buttons)
        messages.append(Message(lines(*(each.text for each in reminders)), True, buttons))
    return Reply(tuple(messages), record)


def _turn_moved(table: Table) -> bool:
    def place(encounter: Encounter | None) -> object:
        return encounter and encounter.slot and (encounter.round, encounter.slot.key, encounter.slot.intent)

    now = table.encounter
    before = table.records.stored.shelves["encounter"].get(table.caller.channel)
    return bool(now and table.fight.current and place(now) != place(before))


def _with_turn(table: Table, everyone: Viewer, news: Message) -> tuple[Message, str]:
    """Ping the player whose turn it is. A GM who is not at the keyboard is pinged for a monster."""
    fight = table.fight
    encounter, slot = fight.encounter, fight.encounter.slots[fight.encounter.turn]
    who = everyone.combatant(fight.combatants[slot.who])
    player = who.owner or next(iter(() if table.authority.is_gm else encounter.gms), None)
    text = f"{news.text}\n\n{turn.turn(fight.rules, encounter.round, who, slot, player)}".lstrip()
    return Message(text, buttons=turn_buttons(fight, slot), ping=player), turn.whose(who, slot)


def _fresh_buttons(table: Table) -> tuple[Button, ...]:
    """What is open to the one whose turn it is may have changed with them, even to nothing but ending it."""
    if not (table.encounter and (slot := table.encounter.slot) and (who := table.fight.current)):
        return ()
    changed = who is not table.records.stored.shelves["combatant"].get(who.id)
    return turn_buttons(table.fight, slot) if changed else ()
